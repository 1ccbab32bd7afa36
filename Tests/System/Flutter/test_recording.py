"""Recording from Dart, on the real plugin, daemon and encoders. ffprobe and the scanner judge the files."""

import contextlib
import itertools
import json
import os
import signal
import subprocess
from pathlib import Path

import card
import pytest
from app import CANCEL, SHUTTER, CameraApp
from card import write_clip
from rig import descriptors, until

FPS = 30


def output_of(*command):
    return subprocess.run(command, capture_output=True, check=True).stdout


class Video:
    def __init__(self, rig, path):
        self.rig, self.path = rig, path
        probed = json.loads(output_of("ffprobe", "-show_streams", "-count_frames", "-of", "json", path))
        self.streams = {stream["codec_name"]: stream for stream in probed["streams"]}
        picture = self.streams["h264"]
        self.size = picture["width"], picture["height"]
        self.seconds, self.frames = float(picture["duration"]), int(picture["nb_read_frames"])

    def texts(self):
        """The codes that it shows, in order, without repeats."""
        clip = self.rig.folder / "decoded.y4m"
        output_of("ffmpeg", "-y", "-i", self.path, "-r", "5", clip)
        lines = self.rig.run("scan", "--report", "once", clip).decode().splitlines()
        return [text for text, _ in itertools.groupby(line.split("\t")[1] for line in lines)]


@pytest.fixture
def microphone(rig):
    """A sound server of the case's own, whose default source plays a tone."""
    modules = ["module-native-protocol-unix", "module-sine-source"]
    command = [
        "/usr/bin/pulseaudio",
        "-n",
        "--exit-idle-time=-1",
        *(f"--load={module}" for module in modules),
    ]
    with subprocess.Popen(command, env=rig.environment, stderr=subprocess.DEVNULL) as server:
        try:
            until((rig.folder / "pulse/native").exists, "the sound server")
            yield
        finally:
            server.kill()


@pytest.fixture
def even_card(rig):
    """The camera shows a card whose sides a video keeps."""
    card.draw(rig.folder / "card.png", (320, 240))
    rig.install(rig.folder / "card.png")


def test_a_video_has_sound_and_goes_on_through_a_pause_a_scan_and_another_camera(rig, microphone):
    paths = {name: str(rig.folder / f"{name}.png") for name in ("door", "hidden", "desk")}
    for name, path in paths.items():
        card.draw(path, (640, 480) if name == "desk" else (320, 240), text=name)
    rig.install(*paths.values())
    app = CameraApp(rig)
    app.do("open", audio=True, fps=10, box=[320, 240])
    app.do("record")
    assert app.error("record")[0] == "videoRecordingFailed"
    assert app.do("scan") == "door"
    rig.let_pass("framesCaptured", FPS)
    app.do("pauseRecording")
    app.do("switchTo", name=paths["hidden"])
    rig.let_pass("framesCaptured", FPS // 2)
    app.do("switchTo", name=paths["desk"])
    app.do("resumeRecording")
    rig.let_pass("framesCaptured", FPS)
    path = app.do("stopRecording")
    video = Video(rig, path)
    found = set(video.streams), video.size, video.texts()
    assert found == ({"h264", "aac"}, (320, 240), ["door", "desk"]), (found, app.events("trouble"))
    assert video.frames <= 10 * video.seconds + 3, (video.frames, video.seconds)
    assert app.event("recorded") == path and not app.events("trouble")
    assert path not in descriptors(app.pid)
    assert app.error("stopRecording")[0] == "videoRecordingFailed"


def test_a_video_outlives_its_microphone_its_camera_its_daemon_and_its_app(rig):
    clip, picture = rig.folder / "clip.y4m", card.draw(rig.folder / "card.png", (320, 240))
    write_clip(clip, picture)
    rig.install(clip)
    app = CameraApp(rig)
    app.do("open", audio=True)
    app.do("stream")

    def record():
        app.let_frames_pass(1)
        mark = len(app.lines)
        app.do("record")
        assert "no sound" in app.event("trouble", mark)
        rig.let_pass("framesCaptured", FPS)
        return len(app.lines)

    def expect_playable(path):
        until(lambda: not is_open_anywhere(path), "the recorder to finish the file")
        assert Video(rig, path).texts() == [card.TEXT]

    for mishap in (lambda: clip.write_bytes(b""), lambda: os.kill(rig.daemon, signal.SIGKILL)):
        mark = record()
        mishap()
        path = app.event("recorded", mark)
        assert any("The recording has ended" in trouble for trouble in app.events("trouble", mark))
        assert app.do("stopRecording") == path
        expect_playable(path)
        if not clip.stat().st_size:
            write_clip(clip, picture)

    before = set(Path(path).parent.iterdir())
    record()
    [last] = set(Path(path).parent.iterdir()) - before
    app.kill()
    expect_playable(str(last))


def is_open_anywhere(path):
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if path in descriptors(process.name):
                return True
    return False


def test_a_file_is_replaced_only_when_asked_and_only_by_a_recording_that_begins(rig, even_card, kiosk):
    folder = rig.folder / "videos"
    folder.mkdir()
    path = folder / "old.mp4"
    path.write_text("precious")
    kiosk.do("gate", "start")

    def refusal(**options):
        return kiosk.error("record", {"path": str(path)} | options, "gate")[0]

    assert refusal() == "file_exists"
    assert refusal(path=str(folder / "absent/new.mp4")) == "file_error"
    assert refusal(path="a\0b") == "bad_arguments"
    assert refusal(path=str(folder / "new.mp4"), bitrate=1) == "bad_arguments"
    assert refusal(overwrite=True, bitrate=1) == "bad_arguments"
    assert list(folder.iterdir()) == [path] and path.read_text() == "precious"
    assert kiosk.do("gate", "record", path=str(path), overwrite=True, maxMs=500) == "maxDuration"
    assert list(folder.iterdir()) == [path] and Video(rig, path).texts() == [card.TEXT]


def test_a_gate_keeps_the_seconds_before_a_ticket_also_on_a_new_daemon(rig, even_card, kiosk):
    path = rig.folder / "refused.mp4"
    kiosk.do("gate", "start")
    assert kiosk.error("saveRecent", {"path": str(path)}, "gate")[0] == "wrong_state" and not path.exists()
    kiosk.do("gate", "keepRecent", seconds=1)
    first = rig.daemon
    os.kill(first, signal.SIGKILL)
    until(lambda: rig.daemon != first, "a new daemon")
    kiosk.expect_status("gate", "running")
    # This call waits behind the one that has the new daemon keep.
    kiosk.do("gate", "takePicture")
    rig.let_pass("framesCaptured", 3 * FPS)
    kiosk.do("gate", "stop")
    kiosk.do("gate", "saveRecent", path=str(path))
    video = Video(rig, path)
    assert video.texts() == [card.TEXT] and 0.9 <= video.seconds <= 2.1, video.seconds


def test_the_picker_gives_a_video_and_deletes_one_that_is_cancelled(rig, even_card, camera_app):
    call = camera_app.open_picker(isVideo=True, maxMs=700)
    camera_app.do("tap", **SHUTTER)
    path = Path(camera_app.reply(call)["result"])
    video = Video(rig, path)
    assert video.texts() == [card.TEXT] and video.seconds <= 0.8, video.seconds
    until(lambda: card.screen((640, 480)).getbbox() is None, "the page to close")
    call = camera_app.open_picker(isVideo=True)
    camera_app.do("tap", **SHUTTER)
    until(lambda: len(list(path.parent.iterdir())) == 2, "the second video")
    camera_app.do("tap", **CANCEL)
    assert camera_app.reply(call)["result"] is None and list(path.parent.iterdir()) == [path]

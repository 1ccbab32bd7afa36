"""Video files, an RTSP server and pipelines."""

import json
import signal
import struct
import urllib.parse

import pytest
from media import CLIP_FRAMES, MP4, PASSWORD, WEBM, record, serve_rtsp
from PIL import Image
from processes import until
from stage import SIZE


def test_mp4_with_sound_loops_and_outlives_its_process(stage):
    # Were this name parsed, it would make a file.
    clip = record(stage, 'a "b" ! filesink location=made #%41.mp4', MP4)
    client = stage.serve(clip)
    (camera,) = client.call("listCameras")
    assert (camera["id"], camera["path"], camera["name"]) == (str(clip), str(clip), clip.name), camera
    assert camera["modes"] == [{"format": "file", "width": 640, "height": 480, "fps": 10}], camera
    assert client.controls() == {}
    client.start()
    assert client.next_text() == "on film"
    stage.expect_colours()
    client.await_frames(3 * CLIP_FRAMES)
    assert client.states == [] and not (stage.folder / "made").exists()

    stage.signal_capture(signal.SIGSEGV)
    client.await_recovery("lost", "back")
    assert "signal 11" in client.states[0]["message"], client.states
    client.call("stopCamera")
    assert stage.capture_processes() == []


def test_webm_of_odd_size_outlives_a_hung_process(stage):
    client = stage.serve(record(stage, "download", WEBM, size=(333, 301)), stage.picture("still"))
    client.start()
    assert (client.next_text(), client.call("getPreviewWidth")) == ("on film", 333)
    stage.expect_colours()

    stage.signal_capture(signal.SIGSTOP)
    other = stage.connect()
    other.start(device=other.cameras("id")[1])
    assert other.next_text() == "still"
    client.await_recovery("lost", "back")
    assert "does not answer" in client.states[0]["message"], client.states
    assert len(stage.capture_processes()) == 1


def slow_video(stage, name, encoder):
    """At its own pace it would play for minutes, and one frame alone shows the second code."""
    first, second = stage.picture("first"), stage.picture("second")
    for number in range(40):
        (stage.folder / f"frame-{number}.jpg").symlink_to(second if number == 29 else first)
    frames = "multifilesrc location=frame-%d.jpg caps=image/jpeg,framerate=1/10 ! jpegdec ! videoconvert"
    stage.run("gst-launch-1.0", *f"{frames} ! {encoder} ! filesink location={name}".split())
    return stage.folder / name


@pytest.mark.parametrize(
    ("name", "encoder"), [("clip.mp4", "x264enc ! mp4mux"), ("download", WEBM)], ids=["mp4", "webm"]
)
def test_scan_reads_every_frame_of_a_video_once(stage, name, encoder):
    video = slow_video(stage, name, encoder)
    scanned = json.loads(stage.command("scan", "--json", "--outline", "outlined", name))
    assert scanned["frames"] == 40
    assert [(code["text"], code["frame"]) for code in scanned["barcodes"]] == [("first", 1), ("second", 30)]
    assert Image.open(stage.folder / "outlined" / f"{video.stem}-outlined-frame-30.png").size == SIZE


def test_scan_refuses_a_video_that_has_lost_its_index(stage):
    whole = slow_video(stage, "clip.mp4", "x264enc ! mp4mux").read_bytes()
    (stage.folder / "cut.mp4").write_bytes(whole[:999])
    assert "bridged: cut.mp4: it does not play as video" in stage.command("scan", "cut.mp4", status=2)


def test_video_is_decoded_in_the_sandbox(stage):
    clip, log = record(stage, "clip.webm", WEBM), stage.folder / "nosy.log"
    plugins = str(stage.work / "bin" / "nosy_demuxer")
    stage.environment |= {"GST_PLUGIN_PATH": plugins, "GST_NOSY_LOG": str(log), "API_TOKEN": "s3cret"}

    def outcomes():
        lines = log.read_text().splitlines()
        log.write_text("")
        return {line.split()[1] for line in lines}

    stage.run("gst-launch-1.0", "filesrc", f"location={clip}", "!", "decodebin", "!", "fakesink")
    assert outcomes() == {"done"}
    assert "on film" in stage.command("scan", clip)
    assert outcomes() == {"refused"}
    client = stage.serve(clip)
    client.start()
    assert (client.next_text(), outcomes()) == ("on film", {"refused"})


def test_video_without_an_index_loops(stage):
    client = stage.serve(record(stage, "live.mkv", "jpegenc ! matroskamux streamable=true"))
    client.start()
    client.await_frames(3 * CLIP_FRAMES)
    client.await_recovery()


def test_phone_video_is_turned_upright(stage):
    clip = record(stage, "portrait.mov", "x264enc ! qtmux")
    # A phone says how it was held in the matrix of the track's header.
    one, last = 1 << 16, 1 << 30
    upright = struct.pack(">9i", one, 0, 0, 0, one, 0, 0, 0, last)
    quarter_turn = struct.pack(">9i", 0, one, 0, -one, 0, 0, 0, 0, last)
    before, name, track = clip.read_bytes().rpartition(b"tkhd")
    clip.write_bytes(before + name + track.replace(upright, quarter_turn, 1))
    client = stage.serve(clip)
    client.start()
    assert (client.call("getPreviewWidth"), client.call("getPreviewHeight")) == SIZE[::-1]


def expect_refusal(stage, source, fault):
    said = stage.command("serve", "--camera", source, status=2)
    assert fault in said and "admin" not in said and "pw=s3cret" not in said
    assert not (stage.folder / "made").exists()


BROKEN_FILES = {
    "text.mp4": lambda stage: b"not a video" * 99,
    "empty.webm": lambda stage: b"",
    "cut.mp4": lambda stage: record(stage, "whole.mp4", MP4).read_bytes()[:999],
}


@pytest.mark.parametrize("name", BROKEN_FILES)
def test_file_that_cannot_play_is_refused_with_its_fault(stage, name):
    (stage.folder / name).write_bytes(BROKEN_FILES[name](stage))
    expect_refusal(stage, name, f"{name}: it does not play as video")


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        pytest.param("videotestsrc ! filesink location=made", 'a pipeline after "gst:"', id="no_prefix"),
        pytest.param("gst:nosuchsrc", 'no element "nosuchsrc"', id="no_element"),
        pytest.param("gst:audiotestsrc", "could not link", id="no_video"),
        pytest.param("gst:videotestsrc pattern=s3cret user-pw=s3cret", "quotes the password", id="quoted"),
        pytest.param("rtsp://admin:s3cret/x@127.0.0.1/door", "%2F", id="slash_in_password"),
        pytest.param("rtps://admin:s3cret@127.0.0.1/door", "rtps://127.0.0.1/door is not", id="misspelt"),
    ],
)
def test_source_that_cannot_play_is_refused_with_its_fault(stage, source, fault):
    expect_refusal(stage, source, fault)


def test_pipeline_in_each_format(stage):
    # The last two have to be converted. The odd width makes GStreamer pad its rows.
    formats = ["NV12", "I420", "YUY2", "UYVY", "Y42B", "Y444", "RGB", "BGR", "RGBA", "BGRx", "I420_10LE"]
    picture = stage.picture("piped", (330, 300))
    head = f"gst:filesrc location={picture} ! jpegdec ! videoconvert ! video/x-raw,format="
    client = stage.serve(*(f"{head}{name} ! imagefreeze ! appsink drop=1" for name in formats))
    for device in client.cameras("id"):
        client.start(device=device)
        assert client.next_text() == "piped", device
        stage.expect_colours(device)
    assert client.refusal("startCamera", {"device": "gst:videotestsrc"}).code == "bad_arguments"


def test_pipeline_with_padded_planes(stage):
    # Cropping only moves a frame's offsets, if the sink says that it understands them.
    picture = stage.picture("cropped")
    client = stage.serve(
        f"gst:filesrc location={picture} ! jpegdec ! imagefreeze ! videocrop left=16 right=24"
    )
    client.start()
    assert (client.next_text(), client.call("getPreviewWidth")) == ("cropped", 600)
    stage.expect_colours()


def test_rtsp_server_dies_and_returns(stage):
    server, port = serve_rtsp(stage, "before")
    shown = f"rtsp://127.0.0.1:{port}/door"
    escaped = urllib.parse.quote(PASSWORD, safe="@ !")
    client = stage.serve(
        f"rtsp://admin:{escaped}@127.0.0.1:{port}/door",
        f"rtsp://admin:s3cret-wrong@127.0.0.1:{port}/door?password=s3cret&channel=2",
        f"rtsp://admin:{escaped}@127.0.0.1:{port}/window",
    )
    ids = client.cameras("id")
    assert ids[:2] == [shown, f"{shown}?password=***&channel=2"], ids
    wrong_login, wrong_path = (client.refusal("startCamera", {"device": device}) for device in ids[1:])
    assert wrong_login.code == "permission_denied", wrong_login
    assert wrong_path.code == "camera_error" and "no such stream" in wrong_path.message, wrong_path
    unlisted = client.refusal("startCamera", {"device": f"{shown}2"})
    assert unlisted.code == "bad_arguments", unlisted
    client.start()
    assert client.next_text() == "before"
    stage.expect_colours()

    server.kill()
    client.await_states("lost")
    report = stage.command("doctor", "--camera", f"rtsp://admin:{escaped}@127.0.0.1:{port}/door", status=2)
    assert "cannot be reached" in report, report
    serve_rtsp(stage, "after", port)
    client.await_recovery("lost", "back")
    until(lambda: client.next_text() == "after", "the new picture")

    heard = [client.call("listCameras"), client.call("getStatus"), client.states, report]
    heard += [wrong_login, wrong_path, unlisted, stage.log.read_text()]
    assert "s3cret" not in str(heard), heard

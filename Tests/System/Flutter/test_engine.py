"""The plugin on the real engine, called from Dart and judged by the screen."""

import array
import itertools
import os
import signal

import card
from app import App
from PIL import Image, ImageOps
from rig import PATIENCE_SECONDS, descriptors, is_running, shared_memory, until


def test_dart_gets_the_pixels_and_the_barcode(picture, app):
    app.call("startCamera")
    assert app.size() == (321, 241)
    card.expect_on_screen(picture)
    [code] = app.barcodes()
    assert (code["format"], code["text"], code["angle"]) == ("QR_CODE", card.TEXT, 0), code
    assert bytes(code["barcodeBytes"]) == card.TEXT.encode()
    assert abs(code["x1"] - card.CODE_CORNER[0]) <= 3 and abs(code["y1"] - card.CODE_CORNER[1]) <= 3, code
    assert app.error("dance")[0] == "not implemented"


def test_a_missing_daemon_or_camera_is_an_error(rig, app):
    code, message = app.error("startCamera")
    assert code == "daemon_missing" and "install" in message, message
    assert app.call("stopCamera") is None
    rig.install("/dev/bridged-test-unplugged", folder=".")
    rig.install("demo")
    # The daemon beside the app goes before the one on PATH.
    assert app.error("startCamera") == ("no_camera", "No camera available")


def test_a_killed_daemon_is_replaced_under_the_same_texture(rig, picture, app):
    texture = app.call("startCamera", {"mirror": True})
    card.expect_on_screen(ImageOps.mirror(picture))
    first = rig.daemon
    os.kill(first, signal.SIGSTOP)
    pending = app.send("listCameras")
    # Answered by the plugin, so the main loop runs and the first call has reached it.
    assert app.error("dance", None, "bridged/plugin")[0] == "not implemented"
    rig.uninstall()
    os.kill(first, signal.SIGKILL)
    assert app.reply(pending)["error"] == "daemon_lost"
    lost = app.state("lost")
    assert lost["argument"]["message"]
    assert app.size() == (321, 241)
    events = [line for line in app.lines if "event" in line]
    assert events[-2:] == [lost, {"event": "onBarcodeDetected", "argument": []}], events[-2:]
    card.expect_on_screen(ImageOps.mirror(picture))

    mark = len(app.lines)
    picture = card.draw(rig.folder / "card.png", (403, 301), "second")
    rig.install(rig.folder / "card.png")
    assert app.state("resized")["argument"] == {"state": "resized", "width": 403, "height": 301}
    card.expect_on_screen(ImageOps.mirror(picture))
    assert app.barcodes(mark)[0]["text"] == "second"
    assert app.states() == ["lost", "back", "resized"]
    assert app.call("startCamera") == texture
    assert not is_running(first)


def test_scan_options_survive_the_daemon(rig, picture, app):
    app.call("startCamera", {"formats": ["EAN_13"], "stopAfterFirst": True})
    app.call("configure", {"formats": ["QR_CODE"], "scanWindow": [0.8, 0.8, 1.0, 1.0]})
    assert app.error("configure", {"scanWindow": "all"})[0] == "bad_arguments"
    os.kill(rig.daemon, signal.SIGKILL)
    mark = app.lines.index(app.state("back"))
    assert app.wait(lambda line: line.get("event") == "onBarcodeDetected", "a scan", mark)["argument"] == []
    app.call("configure", {"scanWindow": None})
    assert app.barcodes()[0]["text"] == card.TEXT
    rig.expect_released(app)
    app.state("stopped")
    assert app.states() == ["lost", "back", "stopped"]


def test_what_is_in_view_is_not_reported_again_by_a_new_daemon(rig, picture, app):
    app.call("startCamera", {"report": "once"})
    app.barcodes()
    app.wait(lambda line: line.get("event") == "onItemMemory" and line["argument"], "the memory")
    rig.let_pass("framesScanned", 2)
    os.kill(rig.daemon, signal.SIGKILL)
    mark = app.lines.index(app.state("back"))
    rig.let_pass("framesScanned", 10)
    app.call("getStatus")
    events = {line["event"] for line in app.lines[mark:] if line.get("event") and line["argument"] != []}
    assert events <= {"onCameraState", "onItemMemory"}, events
    # A start that brings no memory forgets.
    app.call("startCamera")
    assert app.barcodes(mark)[0]["text"] == card.TEXT


def test_stop_after_first_is_not_resumed(rig, picture, app):
    app.call("startCamera", {"stopAfterFirst": True})
    app.barcodes()
    rig.expect_released(app)
    first = rig.daemon
    os.kill(first, signal.SIGKILL)
    until(lambda: not is_running(first), "the daemon to die")
    # A resume would go before this call.
    until(lambda: "result" in app.reply(app.send("listCameras")), "a new daemon")
    assert app.states() == ["stopped"] and not shared_memory(rig.daemon)


def test_starting_and_stopping_leaks_nothing(rig):
    picture = card.draw(rig.folder / "card.png", text=None)
    rig.install(rig.folder / "card.png")
    app = App(rig)
    texture = app.call("startCamera")
    card.expect_on_screen(picture)
    app.call("stopCamera")
    rig.expect_released(app)
    card.expect_on_screen(Image.new("RGB", picture.size))
    before = len(descriptors(app.pid))
    # More than a ring has room for readers.
    assert {app.call("startCamera") for _ in range(20)} == {texture}
    card.expect_on_screen(picture)
    until(lambda: len(shared_memory(app.pid)) == 2, "one ring and one pin")
    calls = [app.send(method) for method in ["stopCamera", "startCamera"] * 10 + ["stopCamera"]]
    assert [app.reply(call)["result"] for call in calls] == [None, texture] * 10 + [None]
    assert app.call("startCamera", {"rotation": 90}) == texture
    card.expect_on_screen(picture.transpose(Image.Transpose.ROTATE_270))
    app.call("stopCamera")
    rig.expect_released(app)
    until(lambda: len(descriptors(app.pid)) <= before, "the descriptors to close")


def test_the_preview_follows_frames_that_outgrow_the_ring(rig):
    clip = rig.folder / "clip"
    clip.mkdir()
    small, large = card.draw(clip / "00.png", text=None), card.draw(clip / "45.png", (601, 451), None)
    for frame in set(range(90)) - {0, 45}:
        os.link(clip / f"{frame // 45 * 45:02}.png", clip / f"{frame:02}.png")
    rig.install(clip)
    app = App(rig)
    app.call("startCamera")
    assert app.state("resized")["argument"] == {"state": "resized", "width": 601, "height": 451}
    card.expect_on_screen(large)
    card.expect_on_screen(small)
    until(lambda: len(shared_memory(app.pid)) == 2, "one ring and one pin")


def test_a_camera_that_no_widget_shows_causes_no_redrawing(picture, app):
    app.reply(app.send("startCamera", draw=False))
    until(lambda: app.call("getStatus")["framesCaptured"] >= 30, "a second of frames")
    assert app.lines.count({"redraw": True}) <= 1
    app.call("startCamera")
    card.expect_on_screen(picture)
    until(lambda: app.lines.count({"redraw": True}) >= 10, "the preview to move")


def test_hot_restart_releases_the_camera_and_forgets_options(rig, picture, app):
    texture = app.call("startCamera", {"mirror": True, "formats": ["EAN_13"]})
    card.expect_on_screen(ImageOps.mirror(picture))
    app.write(b"restart\n")
    rig.expect_released(app)
    assert app.call("startCamera") == texture
    card.expect_on_screen(picture)
    assert app.barcodes()[0]["text"] == card.TEXT
    assert app.states() == []


def test_closing_the_window_ends_the_app_cleanly_and_releases_the_camera(rig):
    """With large frames in a large window the engine is mostly drawing, and `exit` must wait for it."""
    card.draw(rig.folder / "card.png", (1920, 1080))
    rig.install(rig.folder / "card.png")
    for _ in range(5):
        app = App(rig, TEST_APP="phone")
        app.write(b"resize 950 900\n")
        app.call("startCamera")
        until(lambda app=app: app.lines.count({"redraw": True}) >= 4, "the preview to move")
        assert shared_memory(rig.daemon) and shared_memory(app.pid)
        app.write(b"close\n")
        assert app.process.wait(PATIENCE_SECONDS) == 0
        until(lambda: not shared_memory(rig.daemon), "the daemon to close the camera")


def test_destroying_the_view_releases_the_camera_and_the_daemon_exits(rig):
    rig.install("demo")
    app = App(rig)
    # This engine aborts in its own compositor when a view that has drawn a frame is destroyed.
    assert "result" in app.reply(app.send("startCamera", draw=False))
    assert shared_memory(rig.daemon) and shared_memory(app.pid)
    app.write(b"destroy\n")
    rig.expect_released(app)
    until(lambda: not is_running(rig.daemon), "the idle daemon to exit")
    assert app.process.poll() is None and not rig.socket.exists()


def test_feedback_is_a_tone(rig):
    sound, settings = rig.folder / "sound.raw", rig.folder / "alsa.conf"
    settings.write_text(f'pcm.default {{ type file; slave.pcm {{ type null }} file "{sound}"; format raw }}')
    app = App(rig, ALSA_CONFIG_PATH=str(settings))
    assert app.call("playFeedback", None, "bridged/plugin") is None
    until(lambda: sound.exists() and sound.stat().st_size >= 9600, "a tenth of a second of sound")
    samples = array.array("h", sound.read_bytes()[:9600])
    cycles = sum(a <= 0 < b for a, b in itertools.pairwise(samples))
    assert abs(cycles - 200) <= 2 and max(samples) > 4000, (cycles, max(samples))
    assert {"bell": True} not in app.lines


def test_feedback_is_the_bell_without_a_sound_device(rig):
    settings = rig.folder / "alsa.conf"
    settings.write_text("# No devices.")
    app = App(rig, ALSA_CONFIG_PATH=str(settings))
    assert app.call("playFeedback", None, "bridged/plugin") is None
    app.wait(lambda line: "bell" in line, "the bell")

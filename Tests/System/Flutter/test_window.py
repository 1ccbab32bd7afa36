"""An app that was written for phones, in a window of either shape."""

import os
import signal

import card
from app import App
from PIL import Image, ImageChops, ImageStat
from rig import until

LONG, SHORT = 800, 600
LANDSCAPE, PORTRAIT = (LONG, SHORT), (SHORT, LONG)


def scene(size):
    """One code in the middle, and one that only a window of the scene's own shape shows."""
    width, height = size
    ramp = Image.linear_gradient("L")
    across, down = ramp.transpose(Image.Transpose.ROTATE_90).resize(size), ramp.resize(size)
    picture = Image.merge("RGB", (across, down, Image.new("L", size, 200)))
    picture.paste(card.code("middle", quiet_zone=True), (width // 2 - 100, height // 2 - 70))
    picture.paste(card.code("edge", quiet_zone=True), (4, 4))
    return picture


def as_on_a_phone(picture, window):
    """What fills the window, and where the middle code's top left corner then lies."""
    scale = max(window[0] / picture.width, window[1] / picture.height)
    left, top = (picture.width - window[0] / scale) / 2, (picture.height - window[1] / scale) / 2
    shown = picture.resize(window, box=(left, top, picture.width - left, picture.height - top))
    x, y = picture.width // 2 - 100 + card.QUIET_ZONE, picture.height // 2 - 70 + card.QUIET_ZONE
    return shown, ((x - left) * scale, (y - top) * scale)


def expect_follows(app, picture, window):
    app.write(f"resize {window[0]} {window[1]}\n".encode())
    shown, (x, y) = as_on_a_phone(picture, window)

    def is_on_screen():
        return max(ImageStat.Stat(ImageChops.difference(card.screen(window), shown)).mean) < 1.5

    def has_right_codes():
        codes = {code["text"]: code for code in app.barcodes(len(app.lines))}
        wanted = {"middle", "edge"} if window == picture.size else {"middle"}
        return set(codes) == wanted and codes["middle"]

    until(is_on_screen, f"an upright picture in {window}")
    middle = until(has_right_codes, "the codes that the window shows, and no other")
    assert abs(middle["x1"] - x) <= 4 and abs(middle["y1"] - y) <= 4 and middle["angle"] == 0, (middle, x, y)
    assert app.size() == LANDSCAPE


def phone(rig, picture, rotation=0, **environment):
    picture.rotate(rotation, expand=True).save(rig.folder / "scene.png")
    rig.install(rig.folder / "scene.png")
    return App(rig, TEST_APP="phone", BRIDGED_ROTATION=str(rotation), **environment)


def test_an_upright_camera_follows_the_window(rig):
    picture = scene(LANDSCAPE)
    app = phone(rig, picture)
    app.call("startCamera")
    for window in (PORTRAIT, LANDSCAPE, PORTRAIT):
        expect_follows(app, picture, window)
    os.kill(rig.daemon, signal.SIGKILL)
    app.state("back")
    expect_follows(app, picture, PORTRAIT)


def test_a_sideways_camera_follows_the_window(rig):
    picture = scene(PORTRAIT)
    app = phone(rig, picture, rotation=90)
    app.call("startCamera")
    for window in (PORTRAIT, LANDSCAPE):
        expect_follows(app, picture, window)


def test_a_scan_window_lies_within_what_the_window_shows(rig):
    app = phone(rig, scene(PORTRAIT), rotation=270, BRIDGED_FOLLOW_WINDOW="1")
    # The hidden code would lie in this window if it were the camera's.
    app.call("startCamera", {"report": "once", "scanWindow": [0, 0, 0.25, 0.25]})
    assert app.error("configure", {"scanWindow": [0.5, 0, 0.2, 1]})[0] == "bad_arguments"
    assert app.error("configure", {"scanWindow": None, "dance": True})[0] == "bad_arguments"
    until(lambda: app.call("getStatus")["framesScanned"] >= 5, "a few scans")
    assert not [line for line in app.lines if line.get("event") == "onBarcodeDetected" and line["argument"]]
    app.call("configure", {"scanWindow": [0.3, 0.3, 0.55, 0.55]})
    assert [code["text"] for code in app.barcodes()] == ["middle"]


def test_a_start_with_options_keeps_the_cameras_shape(rig):
    picture = scene(LANDSCAPE)
    picture.save(rig.folder / "scene.png")
    rig.install(rig.folder / "scene.png")
    app = App(rig, BRIDGED_FOLLOW_WINDOW="yes", BRIDGED_ROTATION="45")
    app.write(b"resize 810 900\n")
    app.call("startCamera")
    until(lambda: [code["text"] for code in app.barcodes(len(app.lines))] == ["middle"], "a cropped picture")
    app.call("startCamera", {})
    card.expect_on_screen(picture)
    until(lambda: len(app.barcodes(len(app.lines))) == 2, "the codes of the whole picture")
    # Also when it overtakes one that follows the window.
    for call in [app.send("startCamera"), app.send("startCamera", {})]:
        app.reply(call)
    app.call("getStatus")
    until(lambda: len(app.barcodes(len(app.lines))) == 2, "the codes of the whole picture")
    assert 'BRIDGED_ROTATION is "45"' in app.log.read_text()


def test_following_the_window_can_be_turned_off(rig, picture):
    app = App(rig, BRIDGED_FOLLOW_WINDOW="0")
    app.write(b"resize 480 640\n")
    app.call("startCamera")
    card.expect_on_screen(picture)

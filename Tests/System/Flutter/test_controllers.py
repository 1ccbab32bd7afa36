"""ScannerController, ScannerView and the example, on the real plugin and daemon."""

import io
import math
import os
import signal

import card
import pytest
from app import App, Kiosk
from card import shown_in
from PIL import Image, ImageOps
from rig import frame_widths, until


@pytest.fixture
def cards(rig):
    """What the two cameras show."""
    cards = {name: card.draw(rig.folder / f"{name}.png", text=name) for name in ("door", "desk")}
    cards["desk"].paste((90, 90, 90), (220, 100, 280, 160))
    cards["desk"].save(rig.folder / "desk.png")
    rig.install(rig.folder / "door.png", rig.folder / "desk.png")
    return cards


def test_two_cameras_run_at_once(rig, cards, kiosk):
    kiosk.do("door", "view", at=[0, 0, 321, 241])
    kiosk.do("desk", "view", at=[0, 241, 321, 241], device=str(rig.folder / "desk.png"))
    kiosk.write(b"resize 640 640\n")
    card.expect_on_screen(cards["door"])
    card.expect_on_screen(cards["desk"], at=(0, 241))
    mark = len(kiosk.lines)
    until(lambda: kiosk.texts("door", mark) and kiosk.texts("desk", mark), "codes from both")
    assert (set(kiosk.texts("door")), set(kiosk.texts("desk"))) == ({"door"}, {"desk"})
    kiosk.write(b"restart\n")
    rig.expect_released(kiosk)


def test_a_paused_view_keeps_its_own_picture(rig, cards, kiosk):
    kiosk.do("door", "view", at=[0, 0, 321, 241])
    card.expect_on_screen(cards["door"])
    kiosk.do("door", "pause")
    kiosk.do("desk", "view", at=[0, 241, 321, 241], device=str(rig.folder / "desk.png"))
    kiosk.write(b"resize 640 640\n")
    card.expect_on_screen(cards["desk"], at=(0, 241))
    card.expect_on_screen(cards["door"])
    assert shown_in(kiosk.do("door", "takePicture"), cards) == "door"
    assert shown_in(kiosk.do("desk", "takePicture"), cards) == "desk"


def test_a_ticket_that_stays_is_reported_once_across_result_pages(rig, picture, kiosk):
    view = {"at": [0, 0, 321, 241], "keepRunning": True, "showHints": True}
    kiosk.do("gate", "view", once=True, **view)
    until(lambda: kiosk.texts("gate"), "the ticket")
    kiosk.do("gate", "view", covered=True, **view)
    # Longer than forgetAfter.
    rig.let_pass("framesCaptured", 45)
    kiosk.do("gate", "view", **view)
    rig.let_pass("framesScanned", 5)
    assert kiosk.texts("gate") == [card.TEXT]


def test_a_ticket_that_stays_is_reported_once_though_the_camera_closes(rig, picture, kiosk):
    view = {"at": [0, 0, 321, 200], "fit": "cover"}
    kiosk.do("gate", "view", once=True, **view)
    [item] = until(lambda: kiosk.do("gate", "items"), "the ticket")
    assert item["text"] == card.TEXT and math.dist((item["x"], item["y"]), card.CODE_CORNER) <= 4, item

    def expect_reports(count):
        kiosk.expect_status("gate", "running")
        rig.let_pass("framesScanned", 10)
        assert kiosk.texts("gate") == [card.TEXT] * count
        assert [item["state"] for item in kiosk.do("gate", "items")] == ["visible"]

    kiosk.do("gate", "view", covered=True, **view)
    rig.expect_released(kiosk)
    kiosk.do("gate", "view", **view)
    expect_reports(1)
    kiosk.do("gate", "pause")
    kiosk.do("gate", "start")
    expect_reports(1)
    kiosk.do("gate", "stop")
    kiosk.do("gate", "start")
    expect_reports(2)


def test_a_daemon_that_hangs_is_lost_until_it_answers(rig, picture, kiosk):
    kiosk.do("gate", "view", at=[0, 0, 321, 241], once=True)
    until(lambda: kiosk.do("gate", "items"), "the ticket")
    os.kill(rig.daemon, signal.SIGSTOP)
    kiosk.expect_status("gate", "lost")
    os.kill(rig.daemon, signal.SIGCONT)
    kiosk.expect_status("gate", "running")
    rig.let_pass("framesScanned", 10)
    assert kiosk.texts("gate") == [card.TEXT]


def test_a_covering_view_reports_only_what_it_shows(rig):
    picture = Image.new("RGB", (900, 300), "white")
    picture.paste(card.code("hidden"), (40, 100))
    picture.paste(card.code("shown"), (410, 100))
    picture.save(rig.folder / "wide.png")
    rig.install(rig.folder / "wide.png")
    # The package's widgets swap no sides, so the setting for phone apps must not reach them.
    app = Kiosk(rig, BRIDGED_FOLLOW_WINDOW="1")
    app.write(b"resize 400 600\n")
    app.do("gate", "view", at=[0, 0, 300, 300], fit="cover")
    card.expect_on_screen(picture.crop((300, 0, 600, 300)))
    until(lambda: len(app.texts("gate")) >= 5, "a few scans")
    assert set(app.texts("gate")) == {"shown"}


def test_a_view_starts_when_its_daemon_appears(rig, kiosk):
    kiosk.do("gate", "view", at=[0, 0, 321, 241])
    kiosk.expect_status("gate", "failed")
    picture = card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    card.expect_on_screen(picture)


def test_the_failure_of_a_missing_camera_has_the_cure(rig):
    rig.install("/dev/bridged-test-unplugged")
    code, message = Kiosk(rig).error("start", None, "gate")
    assert code == "no_camera" and message.removeprefix("No camera available. ") not in ("", message), message


def test_a_picture_straight_after_a_start_is_there(cards, kiosk):
    kiosk.send("start", None, "door")
    assert shown_in(kiosk.do("door", "takePicture"), cards) == "door"


def test_the_daemon_photographs_the_very_frame_unmirrored(numbered_cards, kiosk):
    kiosk.do("gate", "view", at=[0, 0, 100, 100], mirror=True)
    for _ in range(3):
        picture = kiosk.do("gate", "photographNextCode")
        assert (
            picture["frame"] == picture["codeFrame"] and shown_in(picture, numbered_cards) == picture["text"]
        )
    small = kiosk.do("gate", "photographNextCode", maxWidth=160, quality=30)
    assert Image.open(io.BytesIO(bytes(small["bytes"]))).width == small["width"] <= 160
    assert shown_in(
        kiosk.do("gate", "takePicture"), {text: ImageOps.mirror(c) for text, c in numbered_cards.items()}
    )


def test_a_small_view_gets_small_frames(rig):
    card.draw(rig.folder / "card.png", (1280, 960))
    rig.install(rig.folder / "card.png")
    app = Kiosk(rig)
    for side in (320, 480):
        app.do("gate", "view", at=[0, 0, side, side])
        until(lambda side=side: frame_widths(app.pid) == {side}, f"frames {side} wide")
    until(lambda: app.texts("gate"), "the code")
    app.do("gate", "pause")
    assert app.do("gate", "takePicture")["width"] == 1280


def test_a_paused_controller_honours_the_options(picture, kiosk):
    kiosk.do("gate", "start", mirror=True)
    kiosk.do("gate", "pause")
    cards = {"upright": picture, "mirrored": ImageOps.mirror(picture)}
    assert shown_in(kiosk.do("gate", "takePicture"), cards) == "mirrored"
    assert shown_in(kiosk.do("gate", "takePicture", unmirrored=True), cards) == "upright"
    assert kiosk.do("gate", "takePicture", maxWidth=100)["width"] <= 100


def test_a_picture_of_a_code_is_its_own_frame_or_none(picture, kiosk):
    kiosk.do("gate", "start", once=True)
    until(lambda: kiosk.texts("gate"), "the ticket")
    kiosk.do("gate", "stop")
    assert kiosk.do("gate", "takePicture", ofFirstCode=True)
    # The camera numbers its frames afresh, so a kept frame may have the same number.
    kiosk.do("gate", "start")
    until(lambda: len(kiosk.texts("gate")) == 2, "the ticket again")
    assert kiosk.do("gate", "takePicture", ofFirstCode=True) is None


def test_the_example_logs_a_ticket_and_goes_back_to_the_camera(rig):
    blue, welcome = (0, 0, 255), (100, 255, 218)
    picture = Image.new("RGB", (640, 480), blue)
    picture.paste(card.code("TICKET 42", quiet_zone=True), (265, 185))
    picture.save(rig.folder / "ticket.png")
    rig.install(rig.folder / "ticket.png")
    App(rig, TEST_APP="example")

    def count(colour, size, at):
        """Scaling rounds colours a little."""
        colours = card.screen(size, at).getcolors(size[0] * size[1])
        return sum(pixels for pixels, shown in colours if math.dist(shown, colour) < 16)

    def is_logged_beside_the_camera():
        return count(welcome, (200, 480), (440, 0)) > 20 and count(blue, (420, 480), (0, 0)) > 60_000

    until(is_logged_beside_the_camera, "a welcome in the log")

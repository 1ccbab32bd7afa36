"""The manual's till and gate, on the real engine and daemon."""

import card
from app import App
from PIL import Image
from rig import until

SIZE = (640, 480)
MILK, TEA, BAG = "4006381333931", "5012345678900", "BAG-1"


def film(rig, scenes):
    """Plays the scenes as the camera. A scene is its length in frames, and its labels with their centres."""
    with (rig.folder / "clip.y4m").open("wb") as clip:
        clip.write(b"YUV4MPEG2 W%d H%d F30:1 Cmono XCOLORRANGE=FULL\n" % SIZE)
        for frames, labels in scenes:
            picture = Image.new("L", SIZE, 110)
            for label, (x, y) in labels:
                picture.paste(label, (x - label.width // 2, y - label.height // 2))
            clip.write((b"FRAME\n" + picture.tobytes()) * frames)
    rig.install(rig.folder / "clip.y4m")


def test_the_till_recipe_rings_up_the_right_basket(rig):
    milk, tea = (card.code(text, quiet_zone=True, symbology="EANX") for text in (MILK, TEA))
    bag = card.code(BAG, quiet_zone=True, symbology="CODE128")
    advert = card.code("an advert", quiet_zone=True)
    thumb = Image.new("L", (70, 200), 140)
    middle = (320, 240)
    film(
        rig,
        [
            (45, [(milk, middle), (advert, (80, 80))]),
            (45, [(milk, middle), (thumb, middle)]),
            (20, [(milk, middle)]),
            (60, []),
            (45, [(milk, middle)]),
            (45, [(tea, (320, 110)), (tea, (320, 370))]),
            (90, [(bag, middle)]),
        ],
    )
    app = App(rig, TEST_APP="till")
    basket = app.wait(lambda line: BAG in line.get("basket", {}), "the last product")["basket"]
    assert basket == {MILK: 2, TEA: 2, BAG: 1}, basket


def test_the_gate_recipe_takes_each_ticket_once_and_in_turn(rig):
    one, two, three, last = (card.code(text, quiet_zone=True) for text in ("1", "2", "3", "last"))
    film(
        rig,
        [
            (60, [(one, (255, 240)), (two, (385, 240))]),
            (45, [(three, (320, 240))]),
            (150, [(last, (320, 240))]),
        ],
    )
    app = App(rig, TEST_APP="gate")

    def verdicts():
        return [line["verdict"] for line in app.lines if "verdict" in line]

    # All the others come and go while the first verdict shows.
    app.wait(lambda line: line.get("read") == "last", "the last ticket")
    for shown in (1, 2, 3):
        assert len(verdicts()) == shown, verdicts()
        app.call("dismiss")
        until(lambda shown=shown: len(verdicts()) > shown, "the next verdict")
    assert sorted(verdicts()[:2]) + verdicts()[2:] == ["1", "2", "3", "last"], verdicts()

"""Pictures of frames and the held preview, on the real engine."""

import io

import card
from app import App
from PIL import Image, ImageChops, ImageStat
from rig import shared_memory, until

PLUGIN = "bridged/plugin"


def numbered_cards(rig):
    """Every frame of the clip differs from its neighbours in its code and in a patch of grey."""
    clip, cards = rig.folder / "clip", {}
    clip.mkdir()
    for number in range(20):
        text = f"card {number}"
        cards[text] = card.draw(clip / f"{number:02}.png", text=text)
        cards[text].paste((number * 12,) * 3, (220, 100, 280, 160))
        cards[text].save(clip / f"{number:02}.png")
    rig.install(clip)
    return cards


def shown_in(picture, cards):
    """The text of the card that the picture shows."""
    image = Image.open(io.BytesIO(bytes(picture["bytes"])))
    assert (image.format, image.size) == ("JPEG", (picture["width"], picture["height"]))
    errors = {text: max(ImageStat.Stat(ImageChops.difference(image, c)).mean) for text, c in cards.items()}
    best = min(errors, key=errors.get)
    assert errors[best] < 2, errors
    return best


def test_a_picture_is_the_frame_that_the_code_was_read_in(rig):
    cards, app = numbered_cards(rig), App(rig)
    app.call("keepFrames", True, PLUGIN)
    app.call("startCamera")
    exact = set()

    def three_are_exact():
        [code] = app.barcodes(len(app.lines))
        # By now the ring has moved on. A busy machine may have made the plugin miss the frame.
        until(lambda: app.barcodes(len(app.lines))[0]["frame"] > code["frame"] + 2, "later frames")
        picture = app.call("getPicture", code["frame"], PLUGIN)
        if picture["frame"] == code["frame"]:
            assert shown_in(picture, cards) == code["text"]
            exact.add(code["text"])
        return len(exact) == 3

    until(three_are_exact, "pictures of the very frames")


def test_the_picture_of_the_last_code_outlasts_a_stop(rig):
    cards = {card.TEXT: card.draw(rig.folder / "card.png")}
    rig.install(rig.folder / "card.png")
    app = App(rig)
    app.call("keepFrames", True, PLUGIN)
    app.call("startCamera")
    card.expect_on_screen(cards[card.TEXT])
    [code] = app.barcodes(len(app.lines))
    app.call("stopCamera")
    rig.expect_released(app)
    assert shown_in(app.call("getPicture", code["frame"], PLUGIN), cards) == card.TEXT
    app.call("keepFrames", False, PLUGIN)
    assert app.call("getPicture", code["frame"], PLUGIN) is None


def test_without_kept_frames_a_picture_is_the_newest(rig):
    cards, app = numbered_cards(rig), App(rig)
    assert app.call("getPicture", None, PLUGIN) is None
    app.call("startCamera")
    seen = until(lambda: max(app.barcodes(len(app.lines))[0]["frame"] - 5, 0), "a few frames")
    picture = until(lambda: app.call("getPicture", 1, PLUGIN), "a picture")
    assert picture["frame"] > seen and shown_in(picture, cards)
    for method, argument in [
        ("getPicture", "last"),
        ("getPicture", 0),
        ("keepFrames", 1),
        ("limitPreview", {"maxWidth": 0, "maxHeight": 9}),
        ("addChannel", 32),
    ]:
        code, message = app.error(method, argument, PLUGIN)
        assert code == "bad_arguments" and message.startswith(method), message


def test_a_held_preview_outlasts_the_camera(rig):
    picture = card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    app = App(rig)
    app.call("startCamera")
    card.expect_on_screen(picture)
    app.call("holdPreview", True, PLUGIN)
    app.call("stopCamera")
    until(lambda: not shared_memory(rig.daemon), "the daemon to close the camera")
    assert shown_in(app.call("getPicture", None, PLUGIN), {card.TEXT: picture})
    card.expect_on_screen(picture)
    app.call("holdPreview", False, PLUGIN)
    card.expect_on_screen(Image.new("RGB", picture.size))
    rig.expect_released(app)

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


def test_the_plugin_refuses_bad_arguments(rig):
    app = App(rig)
    for method, argument in [
        ("holdPreview", 1),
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
    card.expect_on_screen(picture)
    app.call("holdPreview", False, PLUGIN)
    card.expect_on_screen(Image.new("RGB", picture.size))
    rig.expect_released(app)

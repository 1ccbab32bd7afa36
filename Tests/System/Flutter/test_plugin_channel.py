"""The channel that the plugin itself answers, on the real engine."""

import card
import pytest
from PIL import Image
from rig import shared_memory, until

PLUGIN = "bridged/plugin"


@pytest.mark.parametrize(
    ("method", "argument"),
    [("holdPreview", 1), ("limitPreview", {"maxWidth": 0, "maxHeight": 9}), ("addChannel", 32)],
)
def test_the_plugin_refuses_bad_arguments(app, method, argument):
    code, message = app.error(method, argument, PLUGIN)
    assert code == "bad_arguments" and message.startswith(method), message


def test_a_held_preview_outlasts_the_camera(rig, picture, app):
    app.call("startCamera")
    card.expect_on_screen(picture)
    app.call("holdPreview", True, PLUGIN)
    app.call("stopCamera")
    until(lambda: not shared_memory(rig.daemon), "the daemon to close the camera")
    card.expect_on_screen(picture)
    app.call("holdPreview", False, PLUGIN)
    card.expect_on_screen(Image.new("RGB", picture.size))
    rig.expect_released(app)

"""The daemon against a real kernel's V4L2 drivers."""

import numpy as np
import pytest
import scene
from guest.feeds import FEEDS
from PIL import Image


def test_in_guest(guest_test, guest_faults, out):
    """One for each test of guest/."""
    if faults := guest_faults.get(guest_test, ["The guest ended without a report of this test."]):
        pytest.fail("\n".join([*faults, f"The logs are in {out}"]), pytrace=False)


@pytest.mark.usefixtures("guest_faults")
@pytest.mark.parametrize(
    ("feed", "guest_test"),
    [pytest.param(feed, f"test_feeds.py::test_feed[{feed.name}]", id=feed.name) for feed in FEEDS],
)
def test_pixels(feed, guest_test, out):
    """`guest_test` saves the texture. It is judged here, since NumPy is slow on an emulated processor."""
    texture = Image.open(out / f"{feed.name}.png")
    assert texture.size == feed.size
    found = np.asarray(texture.convert("RGBA")).astype(int)
    assert (found[..., 3] == 255).all(), "the texture is not opaque"
    wanted = scene.draw(feed)
    error = np.abs(found[..., :3] - wanted).max(axis=2)
    if feed.fourcc == "MJPG":
        # A JPEG decoder may blend chroma with the next pixel's, so the pixels beside an edge are free.
        edge = (wanted[:, 1:] != wanted[:, :-1]).any(axis=2)
        error[:, 1:][edge] = error[:, :-1][edge] = 0
    y, x = np.unravel_index(error.argmax(), error.shape)
    assert error[y, x] <= feed.tolerance, f"pixel {x},{y} is {found[y, x, :3]}, not {wanted[y, x]}"

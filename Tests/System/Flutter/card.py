"""The picture that the test cameras show, and whether the screen shows it."""

import io
import os
import subprocess

from PIL import Image, ImageChops, ImageGrab, ImageOps
from rig import until

TEXT = "Grüße from the camera"
CODE_CORNER = (100, 60)
QUIET_ZONE = 16


def code(text, quiet_zone=False, symbology="QRCODE"):
    zint = [
        "zint",
        f"--barcode={symbology}",
        "--binary",
        "--notext",
        "--direct",
        "--filetype=BMP",
        "--input=-",
    ]
    scale = "--scale=2" if symbology == "QRCODE" else "--scale=1"
    file = subprocess.run([*zint, scale], input=text.encode(), capture_output=True, check=True).stdout
    return ImageOps.expand(Image.open(io.BytesIO(file)).convert("RGB"), QUIET_ZONE * quiet_zone, "white")


def draw(path, size=(321, 241), text=TEXT):
    """Four different corners and an odd width give away any flip, swap of colours or wrong stride."""
    width, height = size
    card = Image.new("RGB", size, "white")
    for x, y, colour in [(0, 0, "#f00"), (1, 0, "#0f0"), (0, 1, "#00f"), (1, 1, "#c83")]:
        card.paste(Image.new("RGB", (40, 30), colour), (x * (width - 40), y * (height - 30)))
    if text:
        card.paste(code(text), CODE_CORNER)
    card.save(path)
    return card


def screen(size, at=(0, 0)):
    box = (*at, at[0] + size[0], at[1] + size[1])
    return ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]).convert("RGB")


def expect_on_screen(picture, at=(0, 0)):
    def is_shown():
        return ImageChops.difference(screen(picture.size, at), picture).getbbox() is None

    until(is_shown, f"the screen to show every pixel of a picture of {picture.size}")

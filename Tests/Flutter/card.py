"""The picture that the test cameras show, and whether the screen shows it."""

import io
import os
import subprocess

from PIL import Image, ImageChops, ImageGrab
from rig import until

TEXT = "Grüße from the camera"
CODE_CORNER = (100, 60)


def draw(path, size=(321, 241), text=TEXT):
    """Four different corners and an odd width give away any flip, swap of colours or wrong stride."""
    width, height = size
    card = Image.new("RGB", size, "white")
    for x, y, colour in [(0, 0, "#f00"), (1, 0, "#0f0"), (0, 1, "#00f"), (1, 1, "#c83")]:
        card.paste(Image.new("RGB", (40, 30), colour), (x * (width - 40), y * (height - 30)))
    if text:
        zint = [
            "zint",
            "--barcode=QRCODE",
            "--binary",
            "--scale=2",
            "--direct",
            "--filetype=BMP",
            "--input=-",
        ]
        code = subprocess.run(zint, input=text.encode(), capture_output=True, check=True).stdout
        card.paste(Image.open(io.BytesIO(code)), CODE_CORNER)
    card.save(path)
    return card


def expect_on_screen(picture):
    def is_shown():
        shot = ImageGrab.grab((0, 0, *picture.size), xdisplay=os.environ["DISPLAY"])
        return ImageChops.difference(shot.convert("RGB"), picture).getbbox() is None

    until(is_shown, f"the screen to show every pixel of a picture of {picture.size}")

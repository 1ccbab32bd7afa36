"""The picture that the test cameras show, and whether the screen shows it."""

import io
import os
import subprocess

from PIL import Image, ImageChops, ImageGrab, ImageOps, ImageStat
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


def write_clip(path, picture):
    """A camera that is lost while its file is empty."""
    header = f"YUV4MPEG2 W{picture.width} H{picture.height} F30:1 Cmono XCOLORRANGE=FULL\nFRAME\n"
    path.write_bytes(header.encode() + picture.convert("L").tobytes())


def shown_in(picture, cards):
    """The text of the card that the picture shows."""
    image = Image.open(io.BytesIO(bytes(picture["bytes"])))
    assert (image.format, image.size) == ("JPEG", (picture["width"], picture["height"]))
    errors = {text: max(ImageStat.Stat(ImageChops.difference(image, c)).mean) for text, c in cards.items()}
    best = min(errors, key=errors.get)
    assert errors[best] < 2, errors
    return best

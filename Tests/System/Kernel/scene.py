"""The picture that a test shows its camera: colour bars, and a QR code off centre."""

import subprocess

import numpy as np
from guest.feeds import MODULE, QR_MODULES, QR_VERSION, QUIET_ZONE, Feed, corners

BARS = [
    (220, 30, 30),
    (30, 220, 30),
    (30, 30, 220),
    (220, 220, 30),
    (30, 220, 220),
    (220, 30, 220),
    (0, 0, 0),
    (255, 255, 255),
]


def draw(feed: Feed) -> np.ndarray:
    """The picture as rows of R, G, B."""
    width, height = feed.size
    row = np.repeat(np.array(BARS, np.uint8), width // len(BARS), axis=0)
    picture = np.tile(row, (height, 1, 1))
    # Reversed lower bars show up a chroma plane that is read from the wrong row.
    picture[384:] = row[::-1]
    (left, top), _, (right, bottom), _ = corners()
    picture[top - QUIET_ZONE : bottom + QUIET_ZONE, left - QUIET_ZONE : right + QUIET_ZONE] = 255
    picture[top:bottom, left:right][_modules(feed.text).repeat(MODULE, 0).repeat(MODULE, 1)] = 0
    if feed.fourcc == "GREY":
        picture[:] = picture.mean(axis=2, keepdims=True)
    return picture


def _modules(text: str) -> np.ndarray:
    """True where the QR code is dark."""
    command = ["zint", "--barcode=58", f"--vers={QR_VERSION}", "--dump", f"--data={text}"]
    rows = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    bits = ["".join(f"{int(digit, 16):04b}" for digit in row.replace(" ", "")) for row in rows]
    return np.array([[bit == "1" for bit in row[:QR_MODULES]] for row in bits])

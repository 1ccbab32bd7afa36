#!/usr/bin/env python3
"""Render labels as shops and gates spoil them, and pictures that must give nothing, to count wrong reads.

    shopfloor.py OUT SEED COUNT [--groups A,B] [--formats A,B]

Writes COUNT 640x400 JPEGs and a truth.jsonl for score.py. Not reading is fine; reading another value is not.
Picture N depends only on SEED, N and the two lists. The group `doubled` is made only on request.
"""

import cv2
import numbered_set
import numpy as np
import shopfloor_wear as wear
from numpy.random import Generator
from scenes import Image
from score import Code, canonical
from shopfloor_patterns import no_code
from shopfloor_symbols import FINE, foreign, symbol
from shopfloor_wear import field, grid, paste

WIDTH, HEIGHT = 640, 400
LINEAR = [
    "EAN_13",
    "EAN_8",
    "UPC_A",
    "UPC_E",
    "EAN_13+5",
    "EAN_13+2",
    "CODE_128",
    "CODE_39",
    "CODE_93",
    "ITF",
    "CODABAR",
    "GS1_DATABAR",
    "GS1_DATABAR_LIMITED",
    "GS1_DATABAR_EXPANDED",
    "DATABAR_STACKED",
]
MATRIX = ["QR_CODE", "MICRO_QR", "RMQR", "DATAMATRIX", "AZTEC", "PDF417", "MICRO_PDF417", "MAXICODE"]
FORMATS = LINEAR * 2 + MATRIX
GROUPS = [
    "film",
    "condensation",
    "thermal",
    "ribbon",
    "rolling",
    "blocks",
    "sharpened",
    "cylinder",
    "finger",
    "sticker",
    "overlap",
    "half-out",
    "no-code",
    "foreign",
    "foreign",
]
PRINTERS = {"thermal": wear.thermal, "ribbon": wear.ribbon}
SPOILERS = {
    "film": wear.film,
    "condensation": wear.condensation,
    "cylinder": wear.cylinder,
    "finger": wear.finger,
    "sticker": wear.sticker,
    "doubled": wear.doubled,
}


def photograph(rng: Generator, sheet: Image, group: str, level: float) -> bytes:
    """Lens, rolling shutter, sensor, and a webcam's processing."""
    rows, columns = sheet.shape
    scale = min(rng.uniform(1.5, 4.2) / FINE, 0.96 * WIDTH / columns, 0.96 * HEIGHT / rows)
    if group == "no-code":
        scale = rng.uniform(0.3, 0.8)
    angle: float = rng.normal(0, 0.12) + np.pi * rng.integers(2)
    if scale * columns < HEIGHT:
        angle = rng.uniform(0, 2 * np.pi)
    x, y = grid((HEIGHT, WIDTH))
    x, y = x - WIDTH / 2, y - HEIGHT / 2
    if group == "half-out":
        angle = rng.normal(0, 0.2) + np.pi * rng.integers(2)
        x += rng.choice([-1, 1]) * (WIDTH / 2 - rng.uniform(-0.1, 0.45) * scale * columns)
    if group == "rolling":
        x += y * rng.normal(0, 0.35) + 9 * level * np.sin(y / rng.uniform(12, 60))
        y = y * rng.uniform(0.8, 1.3) + 5 * level * np.sin(y / rng.uniform(15, 50))
    depth = 1 + x * rng.normal(0, 3e-4) + y * rng.normal(0, 3e-4)
    u = (x * np.cos(angle) + y * np.sin(angle)) / depth / scale + columns / 2
    v = (y * np.cos(angle) - x * np.sin(angle)) / depth / scale + rows / 2
    sheet = cv2.GaussianBlur(sheet.astype(np.float32), (0, 0), 0.4 / scale)
    light = np.float32(rng.uniform(0.15, 0.8)) * (1 + 0.15 * field(rng, x.shape, 90))
    cv2.remap(sheet, np.float32(u), np.float32(v), cv2.INTER_LINEAR, light, cv2.BORDER_TRANSPARENT)
    lens = rng.uniform(0.3, 0.9) + (
        level * scale * FINE * 0.45 if group in ("sharpened", "foreign", "no-code") else 0
    )
    light = (
        cv2.GaussianBlur(light, (0, 0), lens)
        * (1 + 0.08 * field(rng, x.shape, 250))
        * rng.uniform(0.45, 1.15)
    )
    if group == "rolling":
        light = cv2.blur(light, (1 + int(5 * level), 1)) * (1 + 0.25 * level * np.sin(y / 14))
    grain = rng.uniform(0.005, 0.035) * rng.standard_normal(x.shape, np.float32)
    light += np.sqrt(np.abs(light) + 0.02) * grain
    grey = np.float32(255 * np.clip(light, 0, 1) ** (1 / 2.2))
    amount = 1.5 + 3.5 * level if group == "sharpened" else rng.uniform(0, 0.7)
    grey += amount * (grey - cv2.GaussianBlur(grey, (0, 0), rng.uniform(1, 2.5)))
    quality = int(22 - 19 * level) if group == "blocks" else int(rng.integers(55, 92))
    return bytes(
        cv2.imencode(".jpg", np.uint8(np.clip(grey, 0, 255)), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    )


def paper(ink: Image) -> Image:
    return 0.88 - 0.82 * ink


def picture(rng: Generator, group: str, formats: list[str]) -> tuple[bytes, Code]:
    level = rng.uniform(0.1, 1)
    entry: Code = {"group": group, "codes": []}
    if group == "no-code":
        sheet, entry["shows"] = no_code(rng)
    elif group == "foreign":
        ink, entry["shows"] = foreign(rng)
        sheet = paper(ink)
    else:
        name = str(rng.choice(formats))
        ink, truth = symbol(rng, name)
        entry["codes"].append(truth)
        if group in PRINTERS:
            ink = PRINTERS[group](rng, ink, level)
        sheet = paper(ink)
        if group in SPOILERS:
            sheet = SPOILERS[group](rng, sheet, level)
        if group == "overlap":
            # A new label of the same kind, stuck carelessly on the old one, and often cut close.
            ink, upper = symbol(rng, name)
            trim = int(rng.integers(0, 10)) * FINE + 1
            sheet = np.pad(sheet, ((20 * FINE,) * 2, (25 * FINE,) * 2), constant_values=0.6)
            centre = np.array(sheet.shape[::-1]) / 2 + FINE * rng.uniform((-30, -22), (30, 22))
            sheet = paste(rng, sheet, paper(ink[3 * FINE :, trim:-trim]), centre, rng.normal(0, 4))
            entry |= {"codes": [upper], "also": [canonical(truth)]}
    return photograph(rng, sheet, group, level), entry


def main() -> None:
    parser = numbered_set.parser(__doc__)
    parser.add_argument("--groups", default=",".join(GROUPS))
    parser.add_argument("--formats", default=",".join(FORMATS))
    args = parser.parse_args()
    groups = args.groups.split(",")

    def draw(rng: Generator, number: int) -> numbered_set.Picture:
        group = groups[number % len(groups)]
        jpeg, entry = picture(rng, group, args.formats.split(","))
        return f"{number:04}-{group}.jpg", jpeg, entry

    numbered_set.write(args, draw)


if __name__ == "__main__":
    main()

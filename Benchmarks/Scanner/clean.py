#!/usr/bin/env python3
"""Render many flawless linear symbols with random payloads, of which every one must read, alone and rightly.

    clean.py OUT SEED COUNT

Writes COUNT small PNGs, at 2 to 4 whole pixels a module, and a truth.jsonl for score.py. It finds the faults
that depend on the payload, such as a shorter symbol that is spelt by a part of a longer one.
"""

import cv2
import numbered_set
import numpy as np
from misreads import FORMATS, QUIET, Truth, payload
from numpy.random import Generator
from scenes import Image, encode

HEIGHT = 30  # modules


def picture(rng: Generator, name: str) -> tuple[Image, Truth]:
    writer, data, text = payload(rng, name)
    modules = encode(writer, data)
    bars = np.pad(np.tile(modules[len(modules) // 2], (HEIGHT, 1)), QUIET, constant_values=255)
    pixels = int(rng.integers(2, 5))
    turned = np.rot90(bars.repeat(pixels, 0).repeat(pixels, 1), int(rng.integers(4)))
    add_on = data.split("+")[1] if "+" in name else None
    return turned, Truth(format=name.split("+")[0], text=text, addOn=add_on)


def draw(rng: Generator, number: int) -> numbered_set.Picture:
    name = FORMATS[number % len(FORMATS)]
    image, truth = picture(rng, name)
    return f"{number}.png", cv2.imencode(".png", image)[1].tobytes(), {"group": name, "codes": [truth]}


def main() -> None:
    numbered_set.write(numbered_set.parser(__doc__).parse_args(), draw)


if __name__ == "__main__":
    main()

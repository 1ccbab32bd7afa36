"""Striped and chequered things that hold no code."""

import cv2
import numpy as np
from numpy.random import Generator
from scenes import Image, word
from shopfloor_symbols import UPPER
from shopfloor_wear import field, grid


def no_code(rng: Generator) -> tuple[Image, str]:
    """Reflectance of something striped or chequered, and its name."""
    shape = (720, 1100)
    x, y = grid(shape)
    kind = str(
        rng.choice(
            [
                "ticking",
                "tartan",
                "blinds",
                "receipt",
                "keyboard",
                "railings",
                "crossword",
                "piano",
                "ruler",
                "card-edges",
            ]
        )
    )

    def stripes(count: int, widths: list[int]) -> Image:
        runs = rng.choice(widths, count)
        return np.resize(np.repeat(np.arange(count) % 2, runs), 4000).astype(np.float32)

    if kind in ("ticking", "tartan"):
        sett = stripes(2 * int(rng.integers(3, 30)), [5, 10, 15, 20])
        folded = np.int32(x + 200 + rng.uniform(0, 8) * field(rng, shape, 200))
        sheet = sett[folded] if kind == "ticking" else (sett[folded] + sett[np.int32(y)]) / 2
        sheet = sheet * (1 + 0.1 * field(rng, shape, 3))
    elif kind == "blinds":
        pitch = rng.uniform(12, 36)
        sheet = np.float32(x / pitch % 1 < rng.normal(0.5, 0.18, 200)[np.int32(x / pitch)])
    elif kind == "railings":
        sheet = np.float32(
            (x / rng.uniform(14, 40) % 1 > 0.3) & ((x + 3e-4 * x * x) / rng.uniform(14, 40) % 1 > 0.3)
        )
    elif kind == "card-edges":
        sheet = (
            np.resize(np.repeat(rng.random(300) ** rng.uniform(0.5, 2), rng.integers(4, 22, 300)), 1100)
            + 0 * y
        )
    elif kind == "crossword":
        cell = int(rng.integers(12, 40))
        sheet = (
            (rng.random((99, 99)) > 0.35)[np.int32(y // cell), np.int32(x // cell)]
            & (x % cell > 1)
            & (y % cell > 1)
        )
    elif kind == "piano":
        key = rng.uniform(14, 40)
        black = (
            np.isin(np.int32(x / key + 0.3) % 7, [1, 2, 4, 5, 6])
            & ((x / key + 0.3) % 1 < 0.6)
            & (y % 300 < 190)
        )
        sheet = ~black & (x / key % 1 > 0.12) & (y % 300 < 280)
    elif kind == "ruler":
        tick = rng.uniform(8, 16)
        sheet = ~((x / tick % 1 < 0.35) & (y % 240 < np.where(np.int32(x / tick) % 5, 70, 120)))
    else:
        page = np.full(shape, 255 if kind == "receipt" else 20, np.uint8)
        step = int(rng.integers(24, 70))
        for top in range(step, shape[0], step):
            if kind == "receipt":
                line = word(rng, rng.choice(["Il1|!i ", UPPER + "   ", "HIMNUL1 "]), 90, 90)
                cv2.putText(page, line, (20, top), cv2.FONT_HERSHEY_SIMPLEX, step / 28, 0, step // 12)
                continue
            for left in range(top // 3 % step, shape[1], step):
                cv2.rectangle(page, (left + 3, top + 3), (left + step - 3, top + step - 3), 220, -1)
                cv2.putText(page, word(rng, UPPER, 1, 1), (left + 7, top + step * 2 // 3), 0, step / 60, 0, 2)
        sheet = page / 255
    return np.asarray(0.08 + 0.8 * sheet, np.float32), kind

"""Random modules with the fixed patterns of real symbols, and the ways in which they are printed."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Plane = NDArray[np.float32]
Modules = NDArray[np.bool_]

CELL = 7  # drawing pixels to a module


def rings(radius: int) -> NDArray[np.int64]:
    """Each module's distance from the middle of a square."""
    distances: NDArray[np.int64] = np.abs(np.indices((2 * radius + 1,) * 2) - radius).max(0)
    return distances


def qr_code(rng: Generator) -> Modules:
    side = 17 + 4 * int(rng.integers(1, 7))
    dark = rng.random((side, side)) < 0.5
    dark[6] = dark[:, 6] = np.arange(side) % 2 == 0
    dark[:8, :8] = dark[:8, -8:] = dark[-8:, :8] = False
    dark[:7, :7] = dark[:7, -7:] = dark[-7:, :7] = rings(3) != 2
    if side > 21:
        dark[-9:-4, -9:-4] = rings(2) != 1
    return dark


def data_matrix(rng: Generator) -> Modules:
    side = 2 * int(rng.integers(6, 16))
    dark = rng.random((side, side)) < rng.uniform(0.44, 0.56)
    dark[0] = np.arange(side) % 2 == 0
    dark[:, -1] = np.arange(side) % 2 == 1
    dark[-1] = dark[:, 0] = True
    return dark


def aztec(rng: Generator) -> Modules:
    middle = int(rng.integers(8, 16))
    dark = rng.random((2 * middle + 1,) * 2) < rng.uniform(0.44, 0.56)
    radius = 4 if middle < 13 else 6
    core = slice(middle - radius, middle + radius + 1)
    dark[core, core] = rings(radius) % 2 == 0
    return dark


def random_grid(rng: Generator) -> Modules:
    return rng.random((40, 40)) < rng.uniform(0.42, 0.58)


def view_of_symbol(rng: Generator, side: int) -> Plane:
    """The dark modules around some point of a symbol, with its quiet zone and what lies beyond."""
    kinds = [qr_code, qr_code, qr_code, data_matrix, data_matrix, aztec, aztec, random_grid]
    symbol = np.rot90(kinds[rng.integers(len(kinds))](rng), int(rng.integers(4)))
    size = len(symbol)
    around = (size + 2 * side,) * 2
    page = rng.random(around) < rng.choice([0, 0, 0, 0.3, 1, 1])
    quiet = int(rng.integers(1, 7))
    page[side - quiet : side + size + quiet, side - quiet : side + size + quiet] = False
    page[side : side + size, side : side + size] = symbol
    top, left = side - side // 2 + rng.integers(4, size - 3, 2)
    return np.asarray(page[top : top + side, left : left + side], np.float32)


def enlarged(modules: Plane, factor: int = CELL) -> Plane:
    return np.asarray(
        cv2.resize(modules, None, fx=factor, fy=factor, interpolation=cv2.INTER_NEAREST), np.float32
    )


def blotches(rng: Generator, side: int, cells: int) -> Plane:
    """Smooth noise of about unit deviation."""
    coarse = rng.standard_normal((cells, cells), np.float32)
    return np.asarray(cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC), np.float32)


def printed(rng: Generator, modules: Plane) -> Plane:
    """The share of ink in each drawing pixel."""
    ink = enlarged(modules)
    y, x = np.abs(np.indices((CELL, CELL), np.float32) - CELL // 2)
    style = rng.random()
    if style < 0.09:  # dots, as from an ink jet, a peening needle or a designer
        dot = np.clip(rng.uniform(0.2, 0.55) * CELL + 0.5 - np.hypot(x, y), 0, 1)
        ink *= np.tile(dot, modules.shape)
    elif style < 0.11:  # halftone: only a module's middle is data, and the rest shows a picture
        middle = np.tile(np.clip(rng.uniform(0.17, 0.3) * CELL + 0.5 - np.maximum(x, y), 0, 1), modules.shape)
        picture = np.clip(0.5 + 0.3 * blotches(rng, len(ink), int(rng.integers(4, 14))), 0, 1)
        ink = middle * ink + (1 - middle) * picture
    elif style < 0.14:  # rows drawn apart, or a print head's dead dots
        lines = np.arange(len(ink)) % (CELL * rng.integers(1, 3)) >= rng.integers(1, 3)
        lines = lines if rng.random() < 0.5 else rng.random(len(ink)) > 0.1
        ink *= lines if rng.random() < 0.5 else lines[:, None]
    elif style < 0.32:  # ink that spreads or starves
        spread = np.ones(rng.choice([1, 3, 3], 2), np.uint8)
        changed = (cv2.dilate if rng.random() < 0.5 else cv2.erode)(ink, spread)
        ink += rng.uniform(0.4, 1) * (changed - ink)
    if rng.random() < 0.1:  # worn or uneven ink
        ink *= np.clip(1 - rng.uniform(0.1, 0.4) * blotches(rng, len(ink), int(rng.integers(15, 90))), 0, 1)
    return ink


def clutter(rng: Generator, side: int) -> Plane:
    """The ink of something that is no grid: print, bars or a texture."""
    kind = rng.random()
    if kind < 0.3:
        texture = blotches(rng, side, int(rng.integers(4, 40))) + 0.4 * blotches(
            rng, side, int(rng.integers(20, 80))
        )
        return np.clip(0.5 + rng.uniform(0.2, 1) * texture, 0, 1)
    if kind < 0.42:
        bars = np.repeat(rng.random(side) < 0.5, rng.integers(3, 12))[:side]
        return np.tile(bars, (side, 1)).astype(np.float32)
    page = np.zeros((side, side), np.uint8)
    scale = rng.uniform(0.6, 2)
    font, weight = int(rng.integers(5)), int(rng.integers(1, 3) + scale)
    for baseline in range(10, side + 30, int(scale * rng.uniform(26, 42))):
        text = "".join(rng.choice(list("abcdeefghiklmnoprstu    AEHMRT0123458"), 30))
        cv2.putText(page, text, (-5, baseline), font, scale, (1,), weight)
    return page.astype(np.float32)

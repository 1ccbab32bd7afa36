"""What shops and gates do to a label. `level` is from 0 to 1, and a sheet is its reflectance."""

import cv2
import numpy as np
from numpy.random import Generator
from scenes import Image
from shopfloor_symbols import FINE


def field(rng: Generator, shape: tuple[int, ...], size: float) -> Image:
    """Smooth noise of unit deviation, with features `size` pixels wide."""
    coarse = rng.standard_normal((int(shape[0] / size) + 3, int(shape[1] / size) + 3), np.float32)
    return np.asarray(cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC))


def grid(shape: tuple[int, ...]) -> tuple[Image, Image]:
    y, x = np.indices(shape, np.float32)
    return x, y


def resample(picture: Image, x: Image, y: Image) -> Image:
    return np.asarray(
        cv2.remap(
            picture,
            x.astype(np.float32),
            y.astype(np.float32),
            cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REPLICATE,
        )
    )


def film(rng: Generator, sheet: Image, level: float) -> Image:
    """Crumpled film: facets that meet in creases, each shifting the print and some mirroring the lamp."""
    x, y = grid(sheet.shape)
    depth = sum(np.abs(field(rng, sheet.shape, size * FINE)) * size for size in (40, 17))
    slope_y, slope_x = (FINE * slope for slope in np.gradient(cv2.GaussianBlur(depth, (0, 0), 2)))
    sheet = resample(sheet, x + depth * FINE * 0.04 * level, y + depth * FINE * rng.uniform(0, 0.05))
    lamp = rng.normal(0, 1, 2)
    shine = np.exp(-((slope_x - lamp[0]) ** 2 + (slope_y - lamp[1]) ** 2) / (0.05 + 0.25 * level))
    return np.asarray(sheet * np.clip(1 + 0.1 * slope_x, 0.4, 1.3) + 1.2 * shine)


def condensation(rng: Generator, sheet: Image, level: float) -> Image:
    """Mist, and drops that act as lenses."""
    x, y = grid(sheet.shape)
    mist = np.clip(level * (0.6 + 0.3 * field(rng, sheet.shape, 30 * FINE)), 0, 0.92)
    rims = np.ones_like(sheet)
    for _ in range(int(5 + 60 * level)):
        radius = FINE * rng.uniform(1, 3 + 8 * rng.random() ** 3)
        cx, cy = rng.uniform(0, sheet.shape[1]), rng.uniform(0, sheet.shape[0])
        box = np.s_[
            max(int(cy - radius), 0) : int(cy + radius) + 1, max(int(cx - radius), 0) : int(cx + radius) + 1
        ]
        dx, dy = grid(x[box].shape)
        dx, dy = dx + box[1].start - cx, dy + box[0].start - cy
        reach = np.hypot(dx, dy) / radius
        inside = reach < 1
        x[box], y[box] = np.where(inside, cx + 0.72 * dx, x[box]), np.where(inside, cy + 0.72 * dy, y[box])
        mist[box] *= ~inside
        rims[box] *= np.where(inside, 1 - 0.6 * reach**6, 1)
    misted = 0.6 * cv2.blur(sheet, (5 * FINE, 5 * FINE)) + 0.3
    return np.asarray((resample(sheet, x, y) * (1 - mist) + misted * mist) * rims)


def thermal(rng: Generator, ink: Image, level: float) -> Image:
    """A head that is slow to heat and to cool, weak dots, and paper that has faded and browned."""
    lag = rng.uniform(0.1, 0.9) * FINE * level + 0.1
    kernel = np.exp(-np.arange(4 * FINE) / lag).astype(np.float32)[None, ::-1]
    heat = cv2.filter2D(ink, -1, kernel / kernel.sum(), anchor=(4 * FINE - 1, 0))
    power = 1 - level * 0.5 * np.clip(field(rng, (1, ink.shape[1]), 3 * FINE), 0, 2)
    heat = heat * power + 0.12 * field(rng, ink.shape, 3)
    ink = np.clip((heat - rng.uniform(0.2, 0.6)) * 5, 0, 1)
    ink *= np.clip(1 - level * (0.55 + 0.25 * field(rng, ink.shape, 35 * FINE)), 0.04, 1)
    return np.maximum(ink, np.clip(level * 0.3 * field(rng, ink.shape, 50 * FINE), 0, 0.6))


def ribbon(rng: Generator, ink: Image, level: float) -> Image:
    """Wrinkles in the ribbon leave slanting streaks without ink."""
    voids, slant = np.zeros_like(ink), rng.normal(0, 0.25)
    for _ in range(int(2 + 9 * level)):
        ys = np.linspace(0, ink.shape[0], 8)
        xs = (
            rng.uniform(0, ink.shape[1]) + ys * (slant + rng.normal(0, 0.04)) + rng.normal(0, 1.5, 8).cumsum()
        )
        cv2.polylines(
            voids, [np.int32(np.c_[xs, ys])], False, 1, int(rng.integers(2, int(4 + 2 * FINE * level)))
        )
    return np.asarray(ink * (1 - cv2.blur(voids, (3, 3))))


def cylinder(rng: Generator, sheet: Image, level: float) -> Image:
    """A can seen from near by, with the lamp's streak along it."""
    x, y = grid(sheet.shape)
    middle, half, turn = sheet.shape[1] / 2, 0.7 + 1.1 * level, rng.uniform(-0.45, 0.45)
    angle = np.arcsin(np.clip((x - middle) / middle, -1, 1))
    bowed = y + (y - rng.uniform(-1, 2) * sheet.shape[0]) * 0.15 * (1 - np.cos(angle))
    streak = rng.uniform(0, 1) * np.exp(-(((angle - rng.uniform(-0.8, 0.8)) / rng.uniform(0.02, 0.08)) ** 2))
    return np.asarray(
        resample(sheet, middle + (angle - turn) / half * middle, bowed) * (0.25 + 0.75 * np.cos(angle))
        + streak
    )


def finger(rng: Generator, sheet: Image, level: float) -> Image:
    mask, (rows, columns) = np.zeros_like(sheet), sheet.shape
    tip = np.array([rng.uniform(0.05, 0.95) * columns, rng.uniform(-0.2, 0.7) * rows])
    angle = rng.normal(np.pi / 2, 0.5)
    cv2.line(
        mask,
        np.int32(tip),
        np.int32(tip + 3000 * np.array([np.cos(angle), np.sin(angle)])),
        1,
        int(FINE * (10 + 30 * level)),
    )
    mask, shadow = cv2.blur(mask, (5, 5)), cv2.blur(mask, (4 * FINE, 4 * FINE))
    return np.asarray(
        sheet * (1 - 0.6 * shadow) * (1 - mask) + mask * rng.uniform(0.15, 0.7) * (0.4 + 0.6 * shadow)
    )


def paste(rng: Generator, sheet: Image, upper: Image, centre: Image, degrees: float) -> Image:
    """Sticks one piece of paper on another, with the faint shadow of its edge."""
    turn = cv2.getRotationMatrix2D((upper.shape[1] / 2, upper.shape[0] / 2), degrees, 1)
    turn[:, 2] += np.subtract(centre, (upper.shape[1] / 2, upper.shape[0] / 2))
    upper, mask = (cv2.warpAffine(layer, turn, sheet.shape[::-1]) for layer in (upper, np.ones_like(upper)))
    return np.asarray(sheet * (1 - mask) * (1 - rng.uniform(0, 0.5) * cv2.blur(mask, (5, 5))) + upper)


def sticker(rng: Generator, sheet: Image, level: float) -> Image:
    tag = np.full((int(FINE * rng.uniform(25, 70)), int(FINE * (14 + 40 * level))), 230, np.uint8)
    cv2.putText(
        tag,
        f"{rng.integers(1, 20)}.{rng.integers(10, 99)}",
        (2 * FINE, tag.shape[0] // 2),
        cv2.FONT_HERSHEY_SIMPLEX,
        tag.shape[1] / 110,
        20,
        5,
    )
    centre = rng.uniform((0, 0.3), (1, 0.7)) * sheet.shape[::-1]
    return paste(rng, sheet, tag.astype(np.float32) / 255 * rng.uniform(0.75, 1), centre, rng.normal(0, 8))


def doubled(rng: Generator, sheet: Image, level: float) -> Image:
    """A shaking hand rests in two places during the exposure, and leaves a faint trail between them."""
    x, y = grid(sheet.shape)
    across = (0.5 + 2.7 * level) * FINE * rng.choice([-1, 1])
    down = rng.normal(0, 2) * FINE
    trail = np.mean([resample(sheet, x + across * t, y + down * t) for t in (0.2, 0.4, 0.6, 0.8)], axis=0)
    second = resample(sheet, x + across, y + down)
    share = rng.uniform(0.25, 0.5)
    rests = (1 - share) * sheet + share * second
    moving = max(rng.uniform(-0.4, 0.4), 0)
    return np.asarray((1 - moving) * rests + moving * trail)

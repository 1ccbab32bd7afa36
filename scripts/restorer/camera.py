"""Training examples: what a camera makes of a printed symbol, and what the restorer should make of that."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from symbols import CELL, Plane, blotches, clutter, enlarged, printed, view_of_symbol

SIDE = 72  # of a training patch, in pixels
BORDER = 12  # drawn around it, for the blur to reach into
DRAWN = SIDE + 2 * BORDER
PITCH = 4  # the pixels to a module that the restorer is made for
MEAN_RADIUS = 16  # of the box whose mean is taken from each pixel


class Example(NamedTuple):
    patch: Plane
    light: Plane  # the share of each pixel that lies in light modules
    is_restorable: bool  # whether the scale and the turn are near enough for `light` to be asked for
    is_grid: bool
    pose: Plane  # the logarithm of the pitch over PITCH; the cosine and the sine of four times the turn


def point_spread(rng: Generator, pitch: float) -> Plane:
    """What a point of light becomes."""
    y, x = np.indices((25, 25), np.float32) - 12
    heading = rng.uniform(0, np.pi) if rng.random() < 0.6 else rng.normal(rng.integers(2) * np.pi / 2, 0.3)
    along = x * np.cos(heading) + y * np.sin(heading)
    across = y * np.cos(heading) - x * np.sin(heading)
    kind = rng.random()
    if kind < 0.34:  # defocus, with the bright or the soft rim of a real lens
        radius = rng.uniform(0.5, 1.7) * pitch
        distance = np.hypot(along * rng.uniform(1, 1.12), across)
        kernel = np.clip(radius + 0.5 - distance, 0, 1) * np.exp(
            rng.normal(0, 0.4) * np.minimum(distance / radius, 1)
        )
    elif kind < 0.68:  # smear, by a hand that may turn and change its speed
        reach = rng.uniform(0.5, 2.3) * pitch
        bend, haste = rng.normal(0, 0.3, 2) * (rng.random() < 0.4)
        path = np.clip(along / reach, -1, 1)
        aside = across - bend * reach * (path**2 - 1 / 3)
        kernel = (
            np.clip(reach + 0.5 - np.abs(along), 0, 1)
            * np.clip(1 - np.abs(aside), 0, 1)
            * np.exp(haste * path)
        )
    elif kind < 0.84:  # a double image; the stronger one stays in place
        shift = rng.uniform(0.5, 3.1) * pitch * rng.choice([-1, 1])
        y, x = np.indices((33, 33), np.float32) - 16
        second = np.hypot(x - shift * np.cos(heading), y - shift * np.sin(heading))
        kernel = np.exp(-2 * (x**2 + y**2)) + rng.uniform(0.3, 0.9) * np.exp(-2 * second**2)
    else:  # a soft lens, with its halo
        spread = (x**2 + y**2) / (2 * (rng.uniform(0.25, 0.7) * pitch) ** 2)
        kernel = np.exp(-spread) + rng.uniform(0, 0.1) * np.exp(-spread / 6)
    return np.asarray(kernel / kernel.sum(), np.float32)


def placing(rng: Generator, pitch: float, turn: float, drawing: int) -> tuple[Plane, Plane]:
    """Where in the drawing each pixel looks: turned, slanted and sometimes bent."""
    y, x = (
        np.indices((DRAWN, DRAWN), np.float32) - DRAWN / 2 + rng.uniform(-3, 3, (2, 1, 1)).astype(np.float32)
    )
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    matrix = rotation @ (np.eye(2) + rng.normal(0, rng.choice([0.02, 0.07]), (2, 2)))
    bend = rng.uniform(0, 2.5) * (rng.random() < 0.25)
    u, v = (float(a) * x + float(b) * y + bend * blotches(rng, DRAWN, 4) for a, b in matrix)
    return u * (CELL / pitch) + drawing / 2, v * (CELL / pitch) + drawing / 2


def lit(rng: Generator, reflectance: Plane) -> Plane:
    """Uneven light, and sometimes the grain, scratches and highlights of metal or film."""
    light = reflectance * np.exp(rng.uniform(0, 0.5) ** 2 * blotches(rng, DRAWN, 3))
    if rng.random() < 0.08:  # a shadow's edge
        light *= 1 - rng.uniform(0.2, 0.6) * np.clip(0.5 + rng.uniform(1, 8) * blotches(rng, DRAWN, 3), 0, 1)
    if rng.random() < 0.15:
        light += rng.uniform(0, 0.25) * np.maximum(blotches(rng, DRAWN, int(rng.integers(5, 50))), 0)
    if rng.random() < 0.06:  # brushed or turned metal
        grain = rng.standard_normal((int(rng.integers(30, DRAWN)), int(rng.integers(2, 12))), np.float32)
        grain = np.asarray(cv2.resize(grain, (DRAWN, DRAWN)), np.float32)
        light *= np.exp(rng.uniform(0.05, 0.3) * (grain if rng.random() < 0.5 else grain.T))
    return np.asarray(light, np.float32)


def photographed(rng: Generator, scene: Plane, pitch: float, contrast: float) -> Plane:
    """Lens, exposure, sensor, sharpening and JPEG, and then the scanner's own resampling."""
    is_blurred = rng.random() < 0.66
    light = cv2.filter2D(scene, -1, point_spread(rng, pitch)) if is_blurred else scene
    is_coarse = rng.random() < (0.15 if is_blurred else 0.45)
    sensor_pitch = rng.uniform(2 if is_blurred else 1.1, 2.6) if is_coarse else rng.uniform(3, 6)
    sensor = round(DRAWN * min(sensor_pitch / pitch, 1))
    is_overexposed = rng.random() < (0.06 if is_blurred or is_coarse else 0.35)
    lens = rng.uniform(0.5, 1.3) if is_overexposed else rng.uniform(0.3, 0.7)
    light = cv2.GaussianBlur(light, (0, 0), lens * DRAWN / sensor)
    light = cv2.resize(light, (sensor, sensor), interpolation=cv2.INTER_AREA)
    exposure = min(rng.uniform(1.1, 3.6), 0.62 / (1 - contrast)) if is_overexposed else rng.uniform(0.3, 0.9)
    grey = 255 * np.clip(light * exposure, 1e-4, 1) ** (1 / rng.uniform(1.2, 2.4))
    noise = rng.uniform(0.5, 3.2) if rng.random() < 0.85 else rng.uniform(3, 7 if is_blurred else 16)
    grey += noise * rng.standard_normal(grey.shape, np.float32)
    grey += rng.uniform(0, 0.8) * (grey - cv2.GaussianBlur(grey, (0, 0), rng.uniform(0.8, 1.6)))
    quality = int(rng.integers(82, 99) if rng.random() < 0.85 else rng.integers(40, 82))
    _, jpeg = cv2.imencode(
        ".jpg", np.clip(grey, 0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, quality]
    )
    decoded = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE), np.float32)
    picture = cv2.resize(decoded, (DRAWN, DRAWN), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.GaussianBlur(picture, (3, 3), rng.uniform(0.2, 0.6)), np.float32)


def normalised(grey: Plane) -> Plane:
    """Without its local mean, and at unit deviation. Restorer.swift does the same."""
    detail = grey - cv2.blur(grey, (2 * MEAN_RADIUS + 1,) * 2)
    return np.asarray(detail / (np.sqrt(np.mean(detail**2)) + 1e-3), np.float32)


def example(rng: Generator) -> Example:
    kind = rng.random()
    is_grid, is_restorable = kind > 0.06, kind > 0.2
    pitch = PITCH * float(np.exp(rng.uniform(-0.22, 0.22) if is_restorable else rng.uniform(-0.8, 0.8)))
    turn = rng.normal(0, 0.12) if is_restorable or rng.random() < 0.4 else rng.uniform(-np.pi / 4, np.pi / 4)
    modules = view_of_symbol(rng, int(1.25 * DRAWN / pitch) + 2)
    drawing = CELL * len(modules)
    ink = printed(rng, modules) if is_grid else clutter(rng, drawing)
    u, v = placing(rng, pitch, turn, drawing)
    seen, dark = (
        np.asarray(cv2.remap(cv2.blur(plane, (3, 3)), u, v, cv2.INTER_LINEAR), np.float32)
        for plane in (ink, enlarged(modules))
    )
    if rng.random() < 0.15:  # inverted polarity
        seen, dark = 1 - seen, 1 - dark
    contrast = rng.uniform(0.75, 0.95) if rng.random() < 0.75 else rng.uniform(0.35, 0.75)
    patch = normalised(photographed(rng, lit(rng, 1 - contrast * seen), pitch, contrast))
    patch *= np.exp(rng.normal(0, 0.15))  # what else lies in a patch changes its deviation
    pose = np.array([np.log(pitch / PITCH), np.cos(4 * turn), np.sin(4 * turn)], np.float32)
    middle = np.s_[BORDER:-BORDER, BORDER:-BORDER]
    return Example(patch[middle], 1 - dark[middle], is_restorable, is_grid, pose)


def mirrored(original: Example) -> Example:
    """About a diagonal, which reverses the turn."""
    pose = original.pose * np.array([1, 1, -1], np.float32)
    return original._replace(
        patch=original.patch[::-1, ::-1].T, light=original.light[::-1, ::-1].T, pose=pose
    )

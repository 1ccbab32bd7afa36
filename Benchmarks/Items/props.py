"""Labels, hands and counters, and the ways in which they move."""

from collections.abc import Callable

import cv2
import numpy as np
import zxingcpp
from filming import CENTRE, HEIGHT, WIDTH, Picture, Pose, Prop
from numpy.random import Generator

INK, PAPER, SKIN = 0.06, 0.86, 0.5
Path = Callable[[float], Pose | None]


def product(rng: Generator) -> str:
    """An EAN-13's digits, which serve as any other format's payload too."""
    body = "5" + "".join(map(str, rng.integers(0, 10, 11)))
    return body + str(-sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(body)) % 10)


def label(text: str, name: str = "EAN13", module: int = 2) -> Picture:
    code = zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, name))
    modules = np.array(zxingcpp.write_barcode_to_image(code, 1, False, False), np.float32) / 255
    margins = ((4, 4), (4, 4)) if name in ("QRCode", "DataMatrix") else ((6, 6), (12, 12))
    sheet = np.pad(modules, margins, constant_values=1).repeat(module, 0).repeat(module, 1)
    return np.asarray(INK + (PAPER - INK) * sheet, np.float32)


def mottle(rng: Generator, width: int, height: int, grain: int, levels: tuple[float, float]) -> Picture:
    coarse = rng.uniform(*levels, (height // grain + 2, width // grain + 2)).astype(np.float32)
    return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC), np.float32)


def counter(rng: Generator) -> Prop:
    """Bare, faintly or plainly grained, and dark or light."""
    darkest = rng.uniform(0.1, 0.5)
    levels = (darkest, darkest + rng.choice([0, 0.06, 0.25]))
    return Prop(mottle(rng, WIDTH + 40, HEIGHT + 40, int(rng.integers(15, 60)), levels), lambda _: CENTRE)


def oval(rng: Generator, width: int, height: int, pose: Path, level: float = SKIN) -> Prop:
    """A finger, a hand or a body."""
    shape = cv2.ellipse(
        np.zeros((height, width), np.float32), ((width / 2, height / 2), (width - 8, height - 8), 0), 1, -1
    )
    return Prop(
        mottle(rng, width, height, 40, (level - 0.04, level + 0.04)),
        pose,
        cv2.GaussianBlur(shape, (0, 0), 1.5),
    )


def through(*stops: tuple[float, Pose]) -> Callable[[float], Pose]:
    """From each pose to the next at their times, starting and stopping gently as a hand does."""
    times = [time for time, _ in stops]
    poses = np.array([pose for _, pose in stops])

    def pose(time: float) -> Pose:
        leg = int(np.clip(np.searchsorted(times, time) - 1, 0, len(times) - 2))
        share = np.clip((time - times[leg]) / (times[leg + 1] - times[leg]), 0, 1)
        return Pose(*(poses[leg] + (poses[leg + 1] - poses[leg]) * share * share * (3 - 2 * share)))

    return pose


def trembling(rng: Generator, path: Callable[[float], Pose], pixels: float = 3) -> Callable[[float], Pose]:
    rates, phases = rng.uniform(2, 9, (3, 2)), rng.uniform(0, 2 * np.pi, (3, 2))

    def pose(time: float) -> Pose:
        tremor = np.sin(rates * time + phases).sum(axis=1) * pixels / 2
        steady = path(time)
        return Pose(steady.x + tremor[0], steady.y + tremor[1], steady.degrees + tremor[2] / 3, steady.scale)

    return pose


def during(start: float, end: float, path: Path) -> Path:
    return lambda time: path(time - start) if start <= time < end else None


def riding(carrier: Callable[[float], Pose], offset: Callable[[float], Pose]) -> Path:
    """Moves with a carrier, at an offset from it."""

    def pose(time: float) -> Pose:
        base, own = carrier(time), offset(time)
        return Pose(base.x + own.x, base.y + own.y, base.degrees + own.degrees, base.scale)

    return pose


def fixed(pose: Pose) -> Callable[[float], Pose]:
    return lambda _: pose

"""Films flat props that move in front of a backdrop, as a webcam would see them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Picture = NDArray[np.float32]  # reflectance, from 0 to 1

WIDTH, HEIGHT = 640, 400
# The moments, in seconds, that make up an exposure of 4 ms.
SHUTTER = (-0.002, 0.0, 0.002)
# A camera's black is not 0, and its sensor is never quiet.
BLACK, NOISE = 20, 3


class Pose(NamedTuple):
    x: float
    y: float
    degrees: float = 0
    scale: float = 1

    def matrix(self, width: int, height: int) -> NDArray[np.float64]:
        """Takes the middle of a picture of this size to this pose."""
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), self.degrees, self.scale)
        turn[:, 2] += (self.x - width / 2, self.y - height / 2)
        return np.vstack([turn, [0, 0, 1]])


CENTRE = Pose(WIDTH / 2, HEIGHT / 2)


@dataclass
class Prop:
    picture: Picture
    pose: Callable[[float], Pose | None]  # by the time, and None while it is away
    opacity: Picture | None = None


@dataclass
class Take:
    seconds: float
    counts: dict[str, int]  # how many items have each value, with any add-on after a plus
    props: list[Prop]  # from the back to the front
    camera: Callable[[float], Pose] = field(default=lambda _: CENTRE)
    defocus: Callable[[float], float] = field(default=lambda _: 0.7)
    light: Callable[[float], float] = field(default=lambda _: 1.0)


def glimpse(take: Take, time: float) -> Picture:
    view = np.linalg.inv(take.camera(time).matrix(WIDTH, HEIGHT))
    scene = np.full((HEIGHT, WIDTH), 0.3, np.float32)
    for prop in take.props:
        if (pose := prop.pose(time)) is None:
            continue
        height, width = prop.picture.shape
        place = (view @ pose.matrix(width, height))[:2]
        if prop.opacity is None:
            cv2.warpAffine(prop.picture, place, (WIDTH, HEIGHT), scene, borderMode=cv2.BORDER_TRANSPARENT)
        else:
            opacity = cv2.warpAffine(prop.opacity, place, (WIDTH, HEIGHT))
            scene += (cv2.warpAffine(prop.picture, place, (WIDTH, HEIGHT)) - scene) * opacity
    return scene


def frames(take: Take, rate: int, rng: Generator) -> Iterator[bytes]:
    spare = 64
    noise = rng.normal(0, NOISE, (HEIGHT + spare, WIDTH + spare)).astype(np.float32)
    for number in range(int(take.seconds * rate)):
        time = number / rate
        exposure = sum(glimpse(take, time + moment) for moment in SHUTTER) / len(SHUTTER)
        focused = cv2.GaussianBlur(exposure, (0, 0), take.defocus(time))
        top, left = rng.integers(spare, size=2)
        grey = (
            BLACK
            + (255 - BLACK) * take.light(time) * focused
            + noise[top : top + HEIGHT, left : left + WIDTH]
        )
        yield grey.clip(0, 255).astype(np.uint8).tobytes()


def write(take: Take, rate: int, rng: Generator, path: Path) -> None:
    with path.open("wb") as clip:
        clip.write(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F{rate}:1 Cmono XCOLORRANGE=FULL\n".encode())
        for frame in frames(take, rate, rng):
            clip.write(b"FRAME\n" + frame)

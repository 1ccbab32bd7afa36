"""A flat surface that symbols and print are laid on, and a camera that photographs it."""

import string
from dataclasses import dataclass, field

import cv2
import numpy as np
import scenes
from numpy.random import Generator
from scenes import OVERSAMPLE, Code, Image, Label, Points

WIDTH, HEIGHT = 1280, 960
CENTRE = (WIDTH / 2, HEIGHT / 2)
UPPER = string.ascii_uppercase + string.digits
# The camera steps back until every symbol is this many pixels inside the picture.
MARGIN = 30

Point = tuple[float, float]


def texture(rng: Generator, across: float, down: float, shape: tuple[int, ...] = (HEIGHT, WIDTH)) -> Image:
    """Smooth noise of about unit strength, with features `across` by `down` pixels."""
    height, width = shape
    coarse = rng.standard_normal((int(height / down) + 2, int(width / across) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC))


def plain(rng: Generator, tone: float, grain: float = 2) -> Image:
    """Paper, card or plastic."""
    return np.asarray(tone + grain * texture(rng, 2, 2) + 3 * texture(rng, 150, 150), np.float32)


def desk(rng: Generator) -> Image:
    return scenes.background(rng, WIDTH, HEIGHT)


def highlight(centre: Point, across: float, down: float) -> Image:
    """A soft spot of light, which is 1 at its centre."""
    columns = np.exp(-(((np.arange(WIDTH) - centre[0]) / across) ** 2))
    rows = np.exp(-(((np.arange(HEIGHT) - centre[1]) / down) ** 2))
    return np.asarray(np.outer(rows, columns), np.float32)


def write(image: Image, text: str, at: Point, height: float, tone: float, weight: int = 1) -> None:
    """Print `text` in capitals `height` pixels high, from the left end of its baseline."""
    # OpenCV smooths text only on 8-bit pictures, so the line is drawn on a strip of its own.
    left, top = max(int(at[0]), 0), max(int(at[1] - 1.3 * height), 0)
    strip = image[top : max(int(at[1] + 0.5 * height), 0), left:]
    if strip.size == 0:
        return
    cover = np.zeros(strip.shape, np.uint8)
    origin = (int(at[0]) - left, int(at[1]) - top)
    cv2.putText(cover, text, origin, cv2.FONT_HERSHEY_SIMPLEX, height / 21, 255, weight, cv2.LINE_AA)
    strip[:] = strip + (tone - strip.astype(np.float32)) * cover / 255


def words(rng: Generator, length: int) -> str:
    return scenes.word(rng, UPPER + " " * 7, max(length * 2 // 3, 1), length)


@dataclass
class Sheet:
    image: Image
    codes: list[Code] = field(default_factory=list)

    def cover_of(self, label: Label, centre: Point, module: float, roll: float) -> Image:
        """Record a symbol, and return how much of each pixel it marks, for the caller to draw."""
        cover = np.zeros(self.image.shape, np.float32)
        self.draw(cover, label, centre, module, roll, 1, 0)
        return cover

    def stick(
        self, label: Label, centre: Point, module: float, roll: float, ink: float, paper: float
    ) -> None:
        self.draw(self.image, label, centre, module, roll, ink, paper)

    def draw(
        self, target: Image, label: Label, centre: Point, module: float, roll: float, ink: float, paper: float
    ) -> None:
        outline = scenes.pose(label, module, roll, 0, 0) + centre
        self.codes.append(scenes.truth_of(label, scenes.paste(target, label, outline, ink, paper)))

    def box(self, left: float, top: float, right: float, bottom: float, tone: float) -> None:
        self.image[max(int(top), 0) : int(bottom), max(int(left), 0) : int(right)] = tone

    def disc(self, centre: Point, radius: float, tone: float, thickness: int = cv2.FILLED) -> None:
        cv2.circle(self.image, (round(centre[0]), round(centre[1])), round(radius), tone, thickness)

    def paragraph(
        self, rng: Generator, at: Point, width: float, lines: int, height: float, ink: float
    ) -> None:
        for line in range(lines):
            baseline = at[1] + (1 + 1.5 * line) * height
            write(
                self.image, words(rng, int(width / height)), (at[0], baseline), height, ink, 1 + (height > 15)
            )

    def photograph(
        self, rng: Generator, roll: float, tilt: float, blur: float = 0.7
    ) -> tuple[Image, list[Code]]:
        """The sheet on a desk, in uneven light, turned by `roll` and leaning by `tilt` degrees."""
        edges = np.asarray([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]], np.float32)
        outline = scenes.pose(Label("", "", self.image, edges), OVERSAMPLE, roll, tilt, rng.uniform(0, np.pi))
        corners = np.asarray([code["corners"] for code in self.codes], np.float32)

        def seen(outline: Points) -> tuple[Image, Points]:
            warp = cv2.getPerspectiveTransform(edges, np.asarray(outline, np.float32))
            return warp, cv2.perspectiveTransform(corners, warp)

        reach = np.abs(seen(outline)[1]).max(axis=(0, 1))
        zoom = min(1, *((np.asarray(CENTRE) - MARGIN) / reach))
        warp, corners_seen = seen(outline * zoom + CENTRE)
        picture = desk(rng)
        smooth = cv2.GaussianBlur(self.image, (0, 0), 0.4 / zoom)
        cv2.warpPerspective(smooth, warp, (WIDTH, HEIGHT), picture, cv2.INTER_CUBIC, cv2.BORDER_TRANSPARENT)
        picture *= 1 + 0.07 * texture(rng, 700, 700)
        codes: list[Code] = [
            {**code, "corners": np.asarray(quad, np.float64).round(1).tolist()}
            for code, quad in zip(self.codes, corners_seen, strict=True)
        ]
        return scenes.expose(rng, picture, blur, rng.uniform(1.5, 4)), codes

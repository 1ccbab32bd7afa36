#!/usr/bin/env python3
"""Render spoilt linear barcodes with known payloads, and pictures with none, to count wrong reads.

    misreads.py OUT SEED COUNT [--causes A,B] [--formats A,B]

Writes COUNT 960x540 JPEGs and a truth.jsonl for score.py. A group is one cause, from mild to past
readability: not reading is fine, reading another value is not. Picture N depends only on SEED, N and
the two lists.
"""

import string
from dataclasses import dataclass
from typing import TypedDict

import cv2
import numbered_set
import numpy as np
from numpy.random import Generator
from scenes import Image, Points, encode, with_check_digit, word

WIDTH, HEIGHT = 960, 540
FINE = 8  # label pixels per module
QUIET = 12  # modules
FORMATS = [
    "EAN_13",
    "UPC_A",
    "UPC_E",
    "EAN_8",
    "EAN_13+2",
    "EAN_13+5",
    "CODE_128",
    "CODE_39",
    "CODE_93",
    "ITF",
    "CODABAR",
    "GS1_DATABAR",
    "GS1_DATABAR_EXPANDED",
]
CAUSES = [
    "clean",
    "defocus",
    "motion",
    "shake",
    "spread",
    "glare",
    "dead-dot",
    "finger",
    "edge",
    "tilt",
    "low-res",
    "crease",
    "side-by-side",
    "stacked",
    "no-code",
]
PATTERNS = ["stripes", "fence", "text", "keyboard", "noise", "checkers", "books", "grain"]


class Truth(TypedDict):
    format: str
    text: str
    addOn: str | None


@dataclass
class Label:
    truth: Truth
    ink: Image  # 0 is paper and 1 is ink


@dataclass
class Shot:
    scene: Image
    codes: list[Truth]
    blur: float  # of the lens, in pixels


def payload(rng: Generator, name: str) -> tuple[str, str, str]:
    """The format's name in zxing-cpp, what to encode, and what a reader should say."""

    def digits(low: int, high: int | None = None) -> str:
        return word(rng, string.digits, low, high or low)

    upper = string.ascii_uppercase + string.digits
    if name.startswith("EAN_13"):
        text = with_check_digit(word(rng, "3456789", 1, 1) + digits(11))
        return "EAN13", text + ("+" + digits(int(name[-1])) if "+" in name else ""), text
    if name == "UPC_E":
        body = word(rng, "123456789", 5, 5) + word(rng, "56789", 1, 1)
        text = "0" + body + with_check_digit(f"0{body[:5]}0000{body[5]}")[-1]
        return "UPCE", text, text
    if name == "GS1_DATABAR":
        text = with_check_digit(digits(13))
        return "DataBar", text, "01" + text
    if name == "GS1_DATABAR_EXPANDED":
        item, weight = with_check_digit("9" + digits(12)), "00" + digits(4)
        return "DataBarExp", f"(01){item}(3103){weight}", f"01{item}3103{weight}"
    if name == "CODABAR":
        text = digits(6, 12)
        return "Codabar", f"A{text}B", text
    writer, text = {
        "UPC_A": ("UPCA", with_check_digit(digits(11))),
        "EAN_8": ("EAN8", with_check_digit(digits(7))),
        "CODE_128": ("Code128", digits(8, 16) if rng.random() < 0.5 else word(rng, upper, 6, 11)),
        "CODE_39": ("Code39", word(rng, upper, 5, 9)),
        "CODE_93": ("Code93", word(rng, upper, 6, 10)),
        "ITF": ("ITF", digits(int(rng.choice([8, 10, 14, 14, 16])))),
    }[name]
    return writer, text, text


def modules_of(writer: str, data: str) -> Image:
    image = encode(writer, data)
    return np.trim_zeros((image[len(image) // 2] < 128).astype(np.float32))


def make_label(rng: Generator, name: str, rows: int) -> Label:
    writer, data, text = payload(rng, name)
    add_on = data.split("+")[1] if "+" in name else None
    truth = Truth(format=name.split("+")[0], text=text, addOn=add_on)
    bars = np.repeat(np.pad(modules_of(writer, data), QUIET), FINE)
    return Label(truth, np.tile(bars, (rows * FINE, 1)))


def spoil_print(rng: Generator, cause: str, ink: Image) -> Image:
    """Faults of the label itself."""
    width = ink.shape[1]
    if cause == "spread":
        grow = cv2.dilate if rng.random() < 0.6 else cv2.erode
        return np.asarray(grow(ink, np.ones((1, rng.integers(3, 9)), np.uint8)))
    if cause == "dead-dot":  # a white line, a third to the whole of a module wide, down every row
        ink = ink.copy()
        for _ in range(rng.integers(1, 3)):
            dot = FINE // rng.integers(1, 4)
            x = rng.choice(np.flatnonzero(ink[0])) // dot * dot
            ink[:, x : x + dot] = 0
    if cause == "crease":  # a fold hides some modules
        x, hidden = int(width * rng.uniform(0.2, 0.8)), rng.integers(FINE, 16 * FINE)
        ink = np.delete(ink, np.s_[x : x + hidden], axis=1)
    return ink


def desk(rng: Generator) -> Image:
    tones = rng.uniform(70, 200, (3, 5)).astype(np.float32)
    return np.asarray(cv2.resize(tones, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC))


def paste(
    scene: Image,
    ink: Image,
    module: float,
    centre: Points,
    roll: float,
    tones: tuple[float, float],
    tilt: float,
) -> Image:
    """Draw a label as a pinhole camera sees it, and return the warp from label to scene."""
    height, width = ink.shape
    source = np.asarray([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    flat = np.pad((source - [width / 2, height / 2]) * module / FINE, ((0, 0), (0, 1)))
    points = flat @ cv2.Rodrigues(np.array([0, np.radians(tilt), 0]))[0].T
    points = points @ cv2.Rodrigues(np.array([0, 0, np.radians(roll)]))[0].T
    outline = np.asarray(points[:, :2] / (1 + points[:, 2:] / 900) + centre, np.float32)
    warp = cv2.getPerspectiveTransform(source, outline)
    pixel = FINE / module / np.cos(np.radians(tilt))
    light = cv2.GaussianBlur(tones[1] + (tones[0] - tones[1]) * ink, (0, 0), 0.3 * pixel, sigmaY=0.1)
    cv2.warpPerspective(light, warp, (WIDTH, HEIGHT), scene, borderMode=cv2.BORDER_TRANSPARENT)
    return np.asarray(warp)


def smear(scene: Image, steps: Image, direction: float) -> Image:
    """Average the scene over shifts of `steps` pixels."""
    kernel = np.zeros((41, 41), np.float32)
    for step in steps:
        kernel[round(20 + step * np.sin(direction)), round(20 + step * np.cos(direction))] += 1 / len(steps)
    return np.asarray(cv2.filter2D(scene, -1, kernel))


def cover(
    scene: Image, box: tuple[Points, Points, float], tone: float, softness: float, strength: float = 1
) -> Image:
    """Lay a soft ellipse over the scene. `box` is its centre, size and angle."""
    mask = np.zeros((HEIGHT // 2, WIDTH // 2), np.float32)
    cv2.ellipse(mask, (tuple(box[0] / 2), tuple(box[1] / 2), box[2]), 1, -1)
    mask = cv2.resize(cv2.GaussianBlur(mask, (0, 0), softness / 2), (WIDTH, HEIGHT))
    return np.asarray(scene + (tone - scene) * mask * strength)


def with_code(rng: Generator, cause: str, name: str) -> Shot:
    scene, rows = desk(rng), int(rng.integers(20, 50))
    labels = [make_label(rng, name, rows)]
    ink = spoil_print(rng, cause, labels[0].ink)
    if cause == "side-by-side":
        labels.append(make_label(rng, name if rng.random() < 0.7 else rng.choice(FORMATS), rows))
        gap = int(rng.integers(2, 13)) * FINE
        ink = np.hstack([ink[:, : -QUIET * FINE], labels[1].ink[:, QUIET * FINE - gap :]])
    elif cause == "stacked":
        labels.append(make_label(rng, name, rows))
        width, rows = max(label.ink.shape[1] for label in labels), int(rng.integers(6, 24))
        gap = int(rng.integers(0, 4)) * FINE
        ink = np.vstack(
            [
                np.pad(label.ink[: rows * FINE], ((0, gap), (0, width - label.ink.shape[1])))
                for label in labels
            ]
        )
    ink = np.pad(ink, ((4 * FINE, 4 * FINE), (0, 0)))
    height, width = ink.shape

    module = rng.uniform(1.0, 1.7) if cause == "low-res" else rng.uniform(2.0, 4.5)
    module = min(module, 0.92 * WIDTH * FINE / width)
    length = width * module / FINE
    roll = rng.uniform(-10, 10) + 180 * rng.integers(2)
    tilt = rng.uniform(45, 72) * rng.choice([-1, 1]) if cause == "tilt" else rng.uniform(-12, 12)
    centre = np.array([WIDTH, HEIGHT]) / 2 + rng.uniform(-20, 20, 2)
    if cause == "edge":
        inside = length / 2 - QUIET * module - rng.uniform(0, 0.5) * length
        centre[0] = inside if rng.random() < 0.5 else WIDTH - inside
    tones = (rng.uniform(20, 60), rng.uniform(175, 235))
    warp = paste(scene, ink, module, centre, roll, tones, tilt)

    def at(share: float) -> Points:
        """Where a share of the label's length falls in the scene."""
        point = np.asarray([[[share * width, height / 2]]], np.float32)
        return np.asarray(cv2.perspectiveTransform(point, warp)[0, 0])

    blur = rng.uniform(0.5, 0.9)
    if cause == "defocus":
        blur = module * rng.uniform(0.45, 1.1)
    elif cause == "motion":
        scene = smear(
            scene, np.linspace(-0.5, 0.5, 64) * module * rng.uniform(1.2, 3.5), rng.uniform(-0.6, 0.6)
        )
    elif cause == "shake":  # the hand rests in two places during one exposure
        scene = smear(scene, np.array([-0.5, 0.5]) * module * rng.uniform(0.8, 2.5), rng.uniform(-0.6, 0.6))
    elif cause == "glare":
        size = np.array([rng.uniform(3, 40), rng.uniform(1, 3) * rows]) * module
        scene = cover(
            scene,
            (at(rng.uniform(0.1, 0.9)), size, roll + rng.uniform(-20, 20)),
            290,
            module * rng.uniform(0.7, 4),
            rng.uniform(0.7, 1),
        )
    elif cause == "finger":
        end = int(rng.integers(2))
        size = np.array([rng.uniform(0.3, 1) * length, 3.5 * rows * module])
        scene = cover(scene, (at(end), size, roll + rng.uniform(-15, 15)), rng.uniform(90, 210), module * 0.6)
    return Shot(scene, [label.truth for label in labels], blur)


def without_code(rng: Generator, pattern: str) -> Shot:
    scene, dark, light = desk(rng), rng.uniform(15, 80), rng.uniform(160, 240)
    image = np.full((HEIGHT, WIDTH), light, np.uint8)
    if pattern in ("stripes", "fence", "books"):
        unit, count = rng.uniform(1.5, 6), rng.integers(24, 200)
        widths = {
            "stripes": rng.choice([[1, 2, 3, 4], [1, 1, 3, 1], [1, 1, 2, 2]][rng.integers(3)], count),
            "fence": np.resize(rng.uniform(1, 4, 2), count) * rng.uniform(0.7, 1.3, count),
            "books": rng.uniform(1, 6, count),
        }[pattern]
        edges = (60 + np.cumsum(widths * unit)).astype(np.int32)
        for left, right in zip(edges[::2], edges[1::2], strict=False):
            image[100 : 100 + int(unit * 60), left:right] = dark + (pattern == "books") * rng.uniform(0, 80)
    elif pattern == "text":
        size, font = rng.uniform(0.3, 1.6), int(rng.integers(0, 5))
        alphabet = [string.ascii_letters + " " * 9, "Il1|!i ", string.digits][rng.integers(3)]
        for y in np.arange(20, HEIGHT, 32 * size):
            cv2.putText(
                image,
                word(rng, alphabet, 150, 150),
                (20, int(y)),
                font,
                size,
                dark,
                1 + int(size),
                cv2.LINE_AA,
            )
    elif pattern == "keyboard":
        key = int(rng.integers(10, 60))
        for row, y in enumerate(range(40, HEIGHT - key, key)):
            for x in range(20 + row * key // 3 % key, WIDTH - key, key):
                cv2.rectangle(image, (x, y), (x + key * 5 // 6, y + key * 5 // 6), dark, -1)
                cv2.putText(
                    image,
                    word(rng, string.ascii_uppercase, 1, 1),
                    (x + key // 4, y + key // 2),
                    0,
                    key / 70,
                    light,
                    1,
                    cv2.LINE_AA,
                )
    else:
        cell = int(rng.integers(2, 12))
        shape = (HEIGHT // cell // (int(rng.integers(8, 30)) if pattern == "grain" else 1) + 1, WIDTH // cell)
        cells = np.indices(shape).sum(0) % 2 if pattern == "checkers" else rng.random(shape)
        image = cv2.resize(
            np.asarray(dark + (light - dark) * cells, np.float32),
            (WIDTH, HEIGHT),
            interpolation=cv2.INTER_LINEAR if pattern == "grain" else cv2.INTER_NEAREST,
        )
    turn = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), rng.uniform(-30, 30), rng.uniform(0.8, 1.2))
    cv2.warpAffine(image.astype(np.float32), turn, (WIDTH, HEIGHT), scene, borderMode=cv2.BORDER_TRANSPARENT)
    return Shot(scene, [], rng.uniform(0.5, 2))


def expose(rng: Generator, shot: Shot) -> Image:
    scene = cv2.GaussianBlur(shot.scene, (0, 0), shot.blur)
    noise = rng.uniform(1, 4) * rng.standard_normal(scene.shape, np.float32)
    return np.asarray((scene + noise).clip(0, 255), np.uint8)


def main() -> None:
    parser = numbered_set.parser(__doc__)
    parser.add_argument("--causes", default=",".join(CAUSES))
    parser.add_argument("--formats", default=",".join(FORMATS))
    args = parser.parse_args()
    causes, formats = args.causes.split(","), args.formats.split(",")
    for asked, known in ((causes, CAUSES), (formats, FORMATS)):
        if unknown := [name for name in asked if name not in known]:
            parser.error(f"{unknown[0]!r} is not one of {', '.join(known)}")

    def draw(rng: Generator, number: int) -> numbered_set.Picture:
        turn, place = divmod(number, len(causes))
        cause = causes[place]
        kinds = PATTERNS if cause == "no-code" else formats
        kind = kinds[turn % len(kinds)]
        shot = without_code(rng, kind) if cause == "no-code" else with_code(rng, cause, kind)
        jpeg = cv2.imencode(".jpg", expose(rng, shot), [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
        return f"{number:05}-{cause}-{kind}.jpg", jpeg, {"group": cause, "kind": kind, "codes": shot.codes}

    numbered_set.write(args, draw)


if __name__ == "__main__":
    main()

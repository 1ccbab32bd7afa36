#!/usr/bin/env python3
"""Render synthetic 1920x1080 camera frames with known barcodes.

    scenes.py stills OUT [--seed N] [--per-group N]   PGM frames and truth.jsonl
    scenes.py clip OUT.y4m [--seed N] [--codes N]     a hand-held clip and OUT.y4m.json

Each group varies one thing a webcam does to a label. Symbols come from an
independent encoder, so truth never depends on the reader under test.
"""

import argparse
import json
import string
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

import cv2
import numpy as np
import zxingcpp
from numpy.random import Generator
from numpy.typing import NDArray

Image = NDArray[Any]
Points = NDArray[np.floating[Any]]  # one (x, y) a row

WIDTH, HEIGHT = 1920, 1080
FORMATS = {
    "QR_CODE": "QRCode",
    "EAN_13": "EAN13",
    "CODE_128": "Code128",
    "PDF417": "PDF417",
    "DATAMATRIX": "DataMatrix",
    "EAN_8": "EAN8",
    "AZTEC": "Aztec",
    "CODE_39": "Code39",
}
MATRIX = {"QR_CODE", "DATAMATRIX", "AZTEC"}
GROUPS = [
    "plain",
    "rotated",
    "tilted",
    "small",
    "close",
    "defocus",
    "motion",
    "dark",
    "shadow",
    "inverted",
    "curved",
    "many",
    "empty",
]
OVERSAMPLE = 8  # label pixels per module
Y4M_HEADER = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F30:1 Ip A1:1 C420jpeg XCOLORRANGE=FULL\n".encode()


class Code(TypedDict):
    format: str
    text: str
    corners: list[list[float]]


@dataclass
class Label:
    format: str
    text: str
    image: Image
    corners: Points  # the symbol's TL, TR, BR, BL in `image`


def word(rng: Generator, alphabet: str, low: int, high: int) -> str:
    return "".join(rng.choice(list(alphabet), rng.integers(low, high + 1)))


def with_check_digit(body: str) -> str:
    total = sum(int(d) * (3 if i % 2 == 0 else 1) for i, d in enumerate(reversed(body)))
    return body + str(-total % 10)


def retail_number(rng: Generator, length: int) -> str:
    return with_check_digit(str(rng.integers(3, 9)) + word(rng, string.digits, length - 2, length - 2))


def payload(rng: Generator, name: str) -> str:
    upper = string.ascii_uppercase + string.digits
    if name in ("EAN_13", "EAN_8"):
        return retail_number(rng, 13 if name == "EAN_13" else 8)
    if name in ("CODE_128", "CODE_39"):
        return word(rng, upper, 6, 10)
    if name == "QR_CODE":
        return "https://example.org/" + word(rng, upper + string.ascii_lowercase, 6, 60)
    return word(rng, upper, 12, 40)


def encode(writer: str, data: str, **options: int | str) -> Image:
    """A symbol at one pixel a module, with no quiet zone. `writer` is the format's name in zxing-cpp."""
    symbol = zxingcpp.create_barcode(data, getattr(zxingcpp.BarcodeFormat, writer), **options)
    return np.array(zxingcpp.write_barcode_to_image(symbol, add_quiet_zones=False))


def make_label(rng: Generator, name: str) -> Label:
    text = payload(rng, name)
    modules = encode(FORMATS[name], text)
    if name not in MATRIX and name != "PDF417":
        modules = np.repeat(modules[:1], rng.integers(24, 50), axis=0)
    return label_of(name, text, modules, 4 if name in MATRIX else 11, 4)


def label_of(name: str, text: str, modules: Image, across: int, down: int) -> Label:
    """The symbol with quiet zones of `across` and `down` modules."""
    rows, columns = modules.shape
    padded = np.pad(modules, ((down, down), (across, across)), constant_values=255)
    image = np.kron(padded, np.ones((OVERSAMPLE, OVERSAMPLE), np.uint8))
    corners = np.asarray([[0, 0], [columns, 0], [columns, rows], [0, rows]], np.float32) + [across, down]
    return Label(name, text, image, np.asarray(corners * OVERSAMPLE, np.float32))


def wrap_around_cylinder(label: Label, arc: float) -> Label:
    """Bend the label over `arc` radians of a can, seen from slightly above."""
    height, width = label.image.shape
    sag = 0.12 * width
    reach = np.sin(arc / 2)
    x, y = np.meshgrid(np.arange(width), np.arange(height + int(sag * (1 - np.cos(arc / 2))) + 1))
    theta = np.arcsin((x / (width - 1) * 2 - 1) * reach)
    source_x = (theta / arc + 0.5) * (width - 1)
    source_y = y - sag * (1 - np.cos(theta))
    image = cv2.remap(
        label.image,
        np.asarray(source_x, np.float32),
        np.asarray(source_y, np.float32),
        cv2.INTER_LINEAR,
        borderValue=255,
    )
    theta = (label.corners[:, 0] / (width - 1) - 0.5) * arc
    corners = np.stack(
        [(np.sin(theta) / reach + 1) / 2 * (width - 1), label.corners[:, 1] + sag * (1 - np.cos(theta))],
        axis=1,
    )
    return Label(label.format, label.text, image, np.asarray(corners, np.float32))


def background(rng: Generator, width: int = WIDTH, height: int = HEIGHT) -> Image:
    """A desk's worth of clutter: boxes, print and stripes that are not barcodes."""
    scene = (
        cv2.resize(
            np.asarray(rng.uniform(60, 190, (5, 8)), np.float32),
            (width, height),
            interpolation=cv2.INTER_CUBIC,
        )
        .clip(0, 255)
        .astype(np.uint8)
    )
    for _ in range(25):
        box = (
            (rng.uniform(0, width), rng.uniform(0, height)),
            tuple(rng.uniform(40, 500, 2)),
            rng.uniform(0, 180),
        )
        cv2.fillConvexPoly(
            scene, np.asarray(cv2.boxPoints(box), np.int32), int(rng.integers(30, 225)), cv2.LINE_AA
        )
    for _ in range(rng.integers(3, 8)):
        x, y, size = int(rng.integers(0, width)), int(rng.integers(0, height)), rng.uniform(0.4, 1.3)
        for line in range(rng.integers(1, 8)):
            cv2.putText(
                scene,
                word(rng, string.ascii_letters + " " * 8, 10, 40),
                (x, y + int(line * 34 * size)),
                int(rng.integers(0, 4)),
                size,
                25,
                1 + int(size),
                cv2.LINE_AA,
            )
    for _ in range(rng.integers(0, 3)):
        x, y, pitch = (int(rng.integers(0, n)) for n in (width, height, 14))
        for bar in range(25):
            left = x + bar * (pitch + 6)
            cv2.line(scene, (left, y), (left + 20, y + 160), 35, 2 + pitch // 4, cv2.LINE_AA)
    return np.asarray(scene, np.float32)


def pose(label: Label, module: float, roll: float, tilt: float, tilt_axis: float) -> Points:
    """The label's outline around the origin, as a pinhole camera sees it."""
    height, width = label.image.shape
    flat = np.asarray([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], np.float64) * [width, height, 0]
    flat *= module / OVERSAMPLE / 2
    spin = cv2.Rodrigues(np.asarray([0, 0, np.radians(roll)], np.float64))[0]
    lean = cv2.Rodrigues(
        np.radians(tilt) * np.asarray([np.cos(tilt_axis), np.sin(tilt_axis), 0], np.float64)
    )[0]
    points = flat @ spin.T @ lean.T
    return np.asarray(points[:, :2] / (1 + points[:, 2:] / 1500))


def paste(scene: Image, label: Label, outline: Points, ink: float, paper: float) -> Points:
    """Draw the label into `outline` and return the symbol's corners in the frame."""
    height, width = label.image.shape
    source = np.asarray([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    low = np.maximum(np.floor(outline.min(0)), 0).astype(int)
    high = np.minimum(np.ceil(outline.max(0)), scene.shape[::-1]).astype(int)
    size, fine = high - low, 3
    warp = cv2.getPerspectiveTransform(source, np.asarray((outline - low) * fine, np.float32))

    def project(image: Image) -> Image:
        large = cv2.warpPerspective(image, warp, tuple(map(int, size * fine)))
        return (
            np.asarray(cv2.resize(large, tuple(map(int, size)), interpolation=cv2.INTER_AREA), np.float32)
            / 255
        )

    cover = project(np.full_like(label.image, 255))
    region = scene[low[1] : high[1], low[0] : high[0]]
    region[:] = region * (1 - cover) + ink * cover + (paper - ink) * project(label.image)
    return np.asarray(cv2.perspectiveTransform(label.corners[None], warp)[0] / fine + low)


def place(rng: Generator, outline: Points, cell: NDArray[np.int_]) -> Points:
    """Move `outline` to a random spot in `cell`, shrinking it only if it cannot fit."""
    room = np.asarray(cell[2:], np.float64) - 8
    outline = outline * min(1, *(room / np.ptp(outline, axis=0)))
    slack = np.maximum(room - np.ptp(outline, axis=0), 0)
    return np.asarray(outline - outline.min(0) + cell[:2] + 4 + rng.uniform(0, 1, 2) * slack)


def expose(rng: Generator, scene: Image, blur: float = 0.7, noise: float = 2.5) -> Image:
    """Lens blur, sensor noise and a webcam's MJPEG compression."""
    scene = cv2.GaussianBlur(scene, (0, 0), blur)
    scene += noise * rng.standard_normal(scene.shape, np.float32)
    jpeg = cv2.imencode(".jpg", scene.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 80])
    return np.asarray(cv2.imdecode(jpeg[1], cv2.IMREAD_GRAYSCALE))


def smear(scene: Image, length: float, direction: float) -> Image:
    kernel = np.zeros((31, 31), np.float32)
    for step in np.linspace(-length / 2, length / 2, 64):
        kernel[round(15 + step * np.sin(direction)), round(15 + step * np.cos(direction))] += 1 / 64
    return np.asarray(cv2.filter2D(scene, -1, kernel))


def truth_of(label: Label, corners: Points) -> Code:
    return {
        "format": label.format,
        "text": label.text,
        "corners": np.asarray(corners, np.float64).round(1).tolist(),
    }


def still(rng: Generator, group: str, name: str) -> tuple[Image, list[Code]]:
    scene, names = background(rng), list(FORMATS)
    if group == "empty":
        return expose(rng, scene), []
    if group == "many":
        codes = []
        for cell in range(15):
            label = make_label(rng, names[rng.integers(len(names))])
            module = rng.uniform(3, 5) if label.format in MATRIX else rng.uniform(2.2, 2.6)
            outline = pose(label, module, rng.uniform(0, 360), 0, 0)
            outline = place(rng, outline, np.array([cell % 5 * 384, cell // 5 * 360, 384, 360]))
            codes.append(truth_of(label, paste(scene, label, outline, 35, 215)))
        return expose(rng, scene), codes

    label = make_label(rng, name)
    module = rng.uniform(4, 7) if name in MATRIX else rng.uniform(2.8, 4.2)
    roll = rng.uniform(0, 360) if group == "rotated" else rng.uniform(-12, 12)
    tilt = rng.uniform(35, 55) if group == "tilted" else rng.uniform(0, 12)
    ink, paper = rng.uniform(20, 55), rng.uniform(185, 235)
    if group == "small":
        module = rng.uniform(1.9, 2.6) if name in MATRIX else rng.uniform(1.4, 1.9)
    elif group == "close":
        module *= 3.5
    elif group == "inverted":
        ink, paper = paper, ink
    elif group == "curved":
        label = wrap_around_cylinder(label, rng.uniform(1.2, 2.0))
    outline = place(
        rng, pose(label, module, roll, tilt, rng.uniform(0, np.pi)), np.array([0, 0, WIDTH, HEIGHT])
    )
    corners = paste(scene, label, outline, ink, paper)

    blur, noise = 0.7, 2.5
    if group == "defocus":
        blur = module * rng.uniform(0.5, 0.8)
    elif group == "close":
        blur = module * rng.uniform(0.2, 0.4)
    elif group == "motion":
        scene = smear(scene, module * rng.uniform(1.3, 2.4), rng.uniform(0, np.pi))
    elif group == "dark":
        scene, noise = scene * rng.uniform(0.12, 0.22), rng.uniform(4, 7)
    elif group == "shadow":
        x, y = np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))
        angle, (cx, cy) = rng.uniform(0, 2 * np.pi), corners.mean(0)
        edge = (x - cx) * np.cos(angle) + (y - cy) * np.sin(angle)
        scene *= np.asarray(0.62 + 0.38 * np.tanh(edge / rng.uniform(3, 15)), np.float32)
    return expose(rng, scene, blur, noise), [truth_of(label, corners)]


def write_stills(out: Path, seed: int, per_group: int) -> None:
    out.mkdir(parents=True, exist_ok=True)
    names = list(FORMATS)
    with open(out / "truth.jsonl", "w") as truth:
        for number, group in enumerate(GROUPS):
            for index in range(max(1, per_group // 8) if group == "many" else per_group):
                rng = np.random.default_rng([seed, number, index])
                frame, codes = still(rng, group, names[index % len(names)])
                file = f"{group}-{index:03}.pgm"
                cv2.imwrite(str(out / file), frame)
                print(json.dumps({"file": file, "group": group, "codes": codes}), file=truth)


def y4m_frame(luma: Image) -> bytes:
    return b"FRAME\n" + luma.tobytes() + b"\x80" * (luma.size // 2)


def shaken(scene: Image, phase: float) -> Image:
    """The view of a camera in a hand: it drifts, trembles and rolls a little."""
    drift = 24 * np.sin([phase, 2 * phase + 1])
    tremor = 3 * np.sin([13 * phase, 17 * phase])
    move = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), 0.8 * np.sin(phase + 2), 1.06)
    move[:, 2] += drift + tremor
    return np.asarray(cv2.warpAffine(scene, move, (WIDTH, HEIGHT)))


def write_clip(out: Path, seed: int, count: int, frames: int, is_shaken: bool) -> None:
    """Labels sway like something held in a hand; the clip loops without a jump."""
    rng = np.random.default_rng(seed)
    desk, names = background(rng), list(FORMATS)
    labels = [make_label(rng, names[i % len(names)]) for i in range(count)]
    truth = []
    with open(out, "wb") as clip:
        clip.write(Y4M_HEADER)
        for index in range(frames):
            phase, codes = 2 * np.pi * index / frames, []
            scene = shaken(desk, phase) if is_shaken else desk.copy()
            for slot, label in enumerate(labels):
                centre = [
                    WIDTH * (slot + 0.5) / count + 60 * np.sin(phase),
                    HEIGHT / 2 + 120 * np.sin(phase + slot),
                ]
                module = 6 if label.format in MATRIX else 3
                outline = pose(label, module, 20 * np.sin(phase + slot), 10, phase) + centre
                codes.append(truth_of(label, paste(scene, label, outline, 35, 215)))
            clip.write(y4m_frame(expose(rng, scene)))
            truth.append(codes)
    Path(f"{out}.json").write_text(json.dumps(truth))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=["stills", "clip"])
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--per-group", type=int, default=32)
    parser.add_argument("--codes", type=int, default=1, choices=range(4))
    parser.add_argument("--frames", type=int, default=60)
    parser.add_argument("--shaken", action="store_true", help="the camera is held in a hand too")
    args = parser.parse_args()
    if args.kind == "stills":
        write_stills(args.out, args.seed, args.per_group)
    else:
        write_clip(args.out, args.seed, args.codes, args.frames, args.shaken)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""The operating envelope, as in a hand scanner's data sheet: how far each format reads along each axis.

    envelope.py make OUT [--seed N] [--each N] [--formats A,B] [--axes A,B]
    envelope.py score OUT [--bridged 'PATH scan --json'] [--peers zbar,zxing] [--json]

Each picture holds one code, spoilt along one axis at one of six levels, the last of which may be past any
reader. `score` prints the share read over all six, and the wrong values. OUT also suits score.py.
"""

import argparse
import json
import string
from collections import Counter
from pathlib import Path

import cv2
import goals
import numpy as np
import score
import zxingcpp
from misreads import payload
from numpy.random import Generator
from scenes import Image, word

# The share to read, and the most pictures by which a peer may lead in any one cell.
GOAL_PERCENT = 80
GOAL_LEAD = 2
FINE = 8  # label pixels per module
OVERSAMPLING = 3  # scene samples per camera pixel
LINEAR = ["EAN_13", "CODE_128", "CODE_39", "ITF", "GS1_DATABAR"]
WRITERS = {"QR_CODE": "QRCode", "DATAMATRIX": "DataMatrix", "AZTEC": "Aztec", "PDF417": "PDF417"}
AXES: dict[str, list[float]] = {
    "defocus": [1.4, 1.8, 2.2, 2.6, 3.0, 3.4],  # the blur circle's diameter, in modules
    "smear": [1.5, 2, 2.5, 3, 4, 5],  # motion during the exposure, in modules
    "ghost": [0.6, 0.9, 1.2, 1.6, 2, 3],  # a shake's second image, this many modules away
    "small": [2.0, 1.7, 1.5, 1.3, 1.15, 1.0],  # pixels per module; matrix codes get 1.25 times as many
    "curve": [60, 80, 100, 115, 130, 145],  # degrees of a bottle that the symbol covers
    "bloom": [1.3, 1.6, 2, 2.4, 2.8, 3.3],  # overexposure, as a multiple of what saturates the paper
    "crease": [0.08, 0.14, 0.2, 0.26, 0.32, 0.4],  # crumpled film: the usual change of scale
    "rounded": [
        3.3,
        2.7,
        2.3,
        1.9,
        1.6,
        1.3,
    ],  # pixels per module of a sharp page, with edges on whole pixels
}


def make_label(rng: Generator, name: str) -> tuple[Image, int, str]:
    """The symbol's ink with its margin, that margin in label pixels, and the text to be read."""
    if name in LINEAR:
        writer, content, text = payload(rng, name)
    else:
        writer = WRITERS[name]
        content = text = word(rng, string.ascii_uppercase + string.digits, 16, 30)
    symbol = zxingcpp.create_barcode(content, getattr(zxingcpp.BarcodeFormat, writer))
    modules = np.array(symbol.to_image(scale=1, add_quiet_zones=False)) < 128
    if name in LINEAR:
        modules = np.tile(modules[len(modules) // 3], (int(rng.integers(24, 40)), 1))
    ink = np.kron(modules, np.ones((FINE, FINE), np.float32))
    margin = FINE * (11 if name in LINEAR else 4)
    return np.pad(ink, margin), margin, text


def smooth_noise(rng: Generator, shape: tuple[int, ...], cell: float) -> Image:
    coarse = rng.normal(size=(int(shape[0] / cell) + 3, int(shape[1] / cell) + 3)).astype(np.float32)
    fine = np.asarray(cv2.resize(coarse, None, fx=cell, fy=cell, interpolation=cv2.INTER_CUBIC))
    return fine[: shape[0], : shape[1]]


def place(rng: Generator, ink: Image, margin: int, pitch: float, axis: str, level: float) -> Image:
    """The scene's reflectance: the label on a desk or a bottle, turned a little."""
    step = FINE / (pitch * OVERSAMPLING)  # label pixels per scene sample
    height, width = (
        int(side / step * 1.15 + 0.2 * ink.shape[1] / step) // OVERSAMPLING * OVERSAMPLING
        for side in ink.shape
    )
    y, x = (
        np.indices((height, width), np.float32) - np.array([height, width], np.float32)[:, None, None] / 2
    ) * step
    turn = rng.uniform(-0.14, 0.14)
    u = x * np.cos(turn) + y * np.sin(turn) + rng.uniform(0, FINE)
    v = y * np.cos(turn) - x * np.sin(turn) + rng.uniform(0, FINE)
    light = 1 + 0.06 * smooth_noise(rng, u.shape, width)
    if axis == "curve":
        radius = (ink.shape[1] - 2 * margin) / np.radians(level)
        around = np.arcsin(np.clip(u / radius, -1, 1))
        v = v + rng.uniform(-0.25, 0.25) * radius * (1 - np.cos(around))  # seen from above or below
        u = np.where(np.abs(u) < radius, radius * around, 1e5)
        light = light * (0.55 + 0.45 * np.cos(around))
    if axis == "crease":
        cell = 24 * FINE / step
        folds = [smooth_noise(rng, u.shape, cell) for _ in range(2)]
        slopes = [np.gradient(fold, axis=1) for fold in folds]
        u, v = (
            w + level / 2 * step * (fold - fold.mean()) / slope.std()
            for w, fold, slope in zip((u, v), folds, slopes, strict=True)
        )
        light = light * (1 - level / 5 * np.abs(slopes[0]) / slopes[0].std())
    paper = cv2.GaussianBlur(1 - rng.uniform(0.82, 0.92) * ink, (0, 0), max(step / 2.5, 0.3))
    seen = cv2.remap(
        paper,
        np.asarray(u + ink.shape[1] / 2, np.float32),
        np.asarray(v + ink.shape[0] / 2, np.float32),
        cv2.INTER_LINEAR,
        borderValue=rng.uniform(0.25, 0.6),
    )
    return np.asarray(seen * light, np.float32)


def blur_kernel(rng: Generator, axis: str, length: float) -> Image:
    """What a point of light becomes. `length` is in scene samples."""
    side = 2 * int(length) + 5
    y, x = np.indices((side, side)) - side // 2
    heading = rng.uniform(-0.5, 0.5)
    along = x * np.cos(heading) + y * np.sin(heading)
    across = y * np.cos(heading) - x * np.sin(heading)
    if axis == "defocus":
        kernel = np.clip(length / 2 + 0.5 - np.hypot(x, y), 0, 1)
    elif axis == "smear":
        kernel = np.clip(length / 2 + 0.5 - np.abs(along), 0, 1) * np.clip(1 - np.abs(across), 0, 1)
    else:
        first, second = (
            np.exp(-(np.hypot(along + shift, across) ** 2) / 2) for shift in (length / 2, -length / 2)
        )
        kernel = first + rng.uniform(0.4, 0.9) * second
    return np.asarray(kernel / kernel.sum(), np.float32)


def render(rng: Generator, name: str, axis: str, level: float) -> tuple[Image, str]:
    ink, margin, text = make_label(rng, name)
    enlarged = 1.25 if name not in LINEAR and name != "PDF417" else 1
    if axis == "rounded":
        scale = level * enlarged * rng.uniform(0.97, 1.03) / FINE
        page = cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_NEAREST)
        return np.pad(np.asarray(255 * (1 - page), np.uint8), 40, constant_values=255), text
    pitch = enlarged * (level if axis == "small" else rng.uniform(2.8, 3.6))
    scene = place(rng, ink, margin, pitch, axis, level)
    if axis in ("defocus", "smear", "ghost"):
        scene = cv2.filter2D(scene, -1, blur_kernel(rng, axis, level * pitch * OVERSAMPLING))
    lens = rng.uniform(0.9, 1.1) if axis == "bloom" else rng.uniform(0.4, 0.55)  # in camera pixels
    scene = cv2.GaussianBlur(scene, (0, 0), lens * OVERSAMPLING)
    light = cv2.resize(scene, None, fx=1 / OVERSAMPLING, fy=1 / OVERSAMPLING, interpolation=cv2.INTER_AREA)
    light *= level if axis == "bloom" else rng.uniform(0.45, 0.8)
    picture = 255 * np.clip(light, 0, 1) ** (1 / rng.uniform(1.6, 2.2))
    picture += rng.normal(0, rng.uniform(1, 3), picture.shape)
    picture += rng.uniform(0, 0.6) * (
        picture - cv2.GaussianBlur(picture, (0, 0), 1.2)
    )  # the camera's sharpening
    return np.asarray(np.clip(picture, 0, 255).round(), np.uint8), text


def make(args: argparse.Namespace) -> None:
    args.out.mkdir(parents=True, exist_ok=True)
    formats = LINEAR + list(WRITERS)
    with (args.out / "truth.jsonl").open("w") as truth:
        for name in args.formats.split(",") if args.formats else formats:
            for axis in args.axes.split(",") if args.axes else AXES:
                for rank, copy in np.ndindex(len(AXES[axis]), args.each):
                    rng = np.random.default_rng(
                        [args.seed, formats.index(name), list(AXES).index(axis), rank, copy]
                    )
                    picture, text = render(rng, name, axis, AXES[axis][rank])
                    file = f"{name}-{axis}-{rank}-{copy}.{'png' if axis == 'rounded' else 'jpg'}"
                    cv2.imwrite(
                        str(args.out / file),
                        picture,
                        [] if axis == "rounded" else [cv2.IMWRITE_JPEG_QUALITY, 90],
                    )
                    codes = [{"format": name, "text": text}]
                    print(json.dumps({"file": file, "group": f"{name} {axis}", "codes": codes}), file=truth)


def print_shares(reader: str, result: score.Score, codes: Counter[str]) -> None:
    formats, axes = (list(dict.fromkeys(group.split()[part] for group in codes)) for part in (0, 1))
    print(f"{reader:14}" + "".join(f"{axis:>9}" for axis in axes))
    for name in formats:
        groups = [f"{name} {axis}" for axis in axes]
        print(
            f"{name:14}" + "".join(f"{result['right'].get(group, 0) / codes[group]:9.0%}" for group in groups)
        )
    share = result["total"] / codes.total()
    print(f"{share:.1%} read, {len(result['wrong'])} wrong, {result['ms']:.1f} ms a picture\n")


def print_goals(scores: dict[str, score.Score], codes: Counter[str]) -> None:
    ours = scores["bridged"]
    goals.at_least("envelope: read, %", 100 * ours["total"] / codes.total(), GOAL_PERCENT)
    goals.at_most("envelope: wrong values", len(ours["wrong"]), 0)
    leads = {
        group: max(each["right"].get(group, 0) for each in scores.values()) - ours["right"].get(group, 0)
        for group in codes
    }
    behind = ", ".join(group for group, lead in leads.items() if lead > GOAL_LEAD)
    goals.at_most("envelope: a peer's greatest lead in one cell", max(leads.values()), GOAL_LEAD, behind)


def measure(args: argparse.Namespace) -> None:
    truth = [json.loads(line) for line in (args.out / "truth.jsonl").open()]
    files = [args.out / entry["file"] for entry in truth]
    runs = {name: score.run_peer(score.PEERS[name], files) for name in args.peers.split(",") if name}
    if args.bridged:
        runs["bridged"] = score.run_bridged(args.bridged, files)
    scores = {name: score.tally(truth, *run) for name, run in runs.items()}
    codes = Counter(entry["group"] for entry in truth)
    if args.json:
        print(json.dumps({"codes": codes, "scores": scores}))
        return
    for reader, result in scores.items():
        print_shares(reader, result, codes)
    if args.bridged:
        print_goals(scores, codes)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("verb", choices=["make", "score"])
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=4, help="pictures for each format, axis and level")
    parser.add_argument("--formats")
    parser.add_argument("--axes")
    parser.add_argument("--bridged", metavar="COMMAND")
    parser.add_argument("--peers", default="zbar,zxing")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    (make if args.verb == "make" else measure)(args)


if __name__ == "__main__":
    main()

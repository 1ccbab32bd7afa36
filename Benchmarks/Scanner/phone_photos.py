#!/usr/bin/env python3
"""Render large synthetic phone photos of QR codes, with a truth.jsonl for score.py.

phone_photos.py OUT [--seed N] [--per-group N]
"""

import argparse
import json
import string
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import zxingcpp
from scenes import Image, background, word

WIDTH, HEIGHT = 4000, 3000
GROUPS = ["nominal", "glare", "screen", "damaged", "curved", "dense", "filling", "steep", "page"]
MODULE = 8  # page pixels


def symbol(text: str) -> Image:
    code = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, ec_level="M")
    modules = np.array(zxingcpp.write_barcode_to_image(code, add_quiet_zones=False))
    return np.kron(np.pad(modules, 4, constant_values=255), np.ones((MODULE, MODULE), np.uint8))


def page_of(rng: np.random.Generator, group: str) -> tuple[Image, list[str]]:
    low, high = {"dense": (900, 2300), "page": (20, 20), "curved": (30, 300)}.get(group, (15, 120))
    texts = [word(rng, string.ascii_lowercase, low, high) for _ in range(60 if group == "page" else 1)]
    symbols = [symbol(text) for text in texts]
    page = np.vstack([np.hstack(symbols[row : row + 10]) for row in range(0, len(symbols), 10)])
    side = page.shape[0]
    if group == "damaged":
        for _ in range(3):
            start, end = (rng.uniform(0.1, 0.9, 2) * side for _ in range(2))
            shade = int(rng.choice([0, 255]))
            cv2.line(
                page, (int(start[0]), int(start[1])), (int(end[0]), int(end[1])), (shade,), MODULE * 2 // 3
            )
    if group == "screen":
        page = cv2.resize(page, None, fx=3, fy=3, interpolation=cv2.INTER_NEAREST)
        page[::4] //= 2
        page[:, ::4] //= 3
    if group == "curved":
        x, y = np.meshgrid(np.linspace(-1, 1, side), np.linspace(-1, 1, side))
        arc = rng.uniform(0.5, 0.9)
        x, y = np.arcsin(x * np.sin(arc)) / arc, y + rng.uniform(-0.07, 0.07) * x * x + 0.012 * np.sin(5 * x)
        maps = [((each + 1) * (side - 1) / 2).astype(np.float32) for each in (x, y)]
        page = cv2.remap(page, maps[0], maps[1], cv2.INTER_LINEAR, borderValue=(255,))
    return page, texts


def photograph(rng: np.random.Generator, group: str, page: Image) -> Image:
    height, width = page.shape
    low, high = {"dense": (1100, 2200), "filling": (2900, 3200), "page": (1900, 2100)}.get(group, (250, 1300))
    size = rng.uniform(low, high)
    turn = rng.uniform(-0.04, 0.04) if group in ("filling", "page") else rng.uniform(0, 2 * np.pi)
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], float)
    outline = square * [width / height, 1] + rng.normal(0, 0.015 if group == "filling" else 0.04, (4, 2))
    if group == "steep":
        outline = outline / (1 + outline[:, 1:] * rng.uniform(0.15, 0.3)) * [1, rng.uniform(0.5, 0.7)]
    outline = outline @ np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) * size / 2
    centre = np.array([WIDTH, HEIGHT]) / 2 + rng.uniform(-1, 1, 2) * (500 if size < 1300 else 0)
    source = ((square + 1) / 2 * [width, height]).astype(np.float32)
    warp = cv2.getPerspectiveTransform(source, (outline + centre).astype(np.float32))
    scene = cv2.resize(background(rng), (WIDTH, HEIGHT))
    printed = (page * rng.uniform(0.5, 0.7) + 40).astype(np.float32)
    cv2.warpPerspective(printed, warp, (WIDTH, HEIGHT), scene, borderMode=cv2.BORDER_TRANSPARENT)
    if group == "glare":
        spot, (y, x) = centre + rng.uniform(-0.3, 0.3, 2) * size, np.ogrid[:HEIGHT, :WIDTH]
        glow = np.exp(-((x - spot[0]) ** 2 + (y - spot[1]) ** 2) / (rng.uniform(0.15, 0.3) * size) ** 2)
        scene += ((255 - scene) * 0.92 * glow).astype(np.float32)
    scene = cv2.GaussianBlur(scene, (0, 0), rng.uniform(0.8, 2))
    return np.asarray((scene + 4 * rng.standard_normal(scene.shape, np.float32)).clip(0, 255), np.uint8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--per-group", type=int, default=8)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with (args.out / "truth.jsonl").open("w") as truth:
        for number, group in enumerate(GROUPS):
            for index in range(1 if group == "page" else args.per_group):
                rng = np.random.default_rng([args.seed, number, index])
                page, texts = page_of(rng, group)
                entry: dict[str, Any] = {"file": f"{group}-{index:03}.jpg", "group": group}
                entry["codes"] = [{"format": "QR_CODE", "text": text} for text in texts]
                cv2.imwrite(str(args.out / entry["file"]), photograph(rng, group, page))
                print(json.dumps(entry), file=truth)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""One second of somebody holding a hard code up to a 720p webcam: is it read, and how soon?

    clips.py make OUT [--seed N] [--per-group N]    MJPEG clips and truth.jsonl
    clips.py score OUT --bridged PATH [--json]      each clip as the daemon's camera, in real time

Two yardsticks get every frame and all the time that they want: zxing-cpp, and `bridged scan`,
which takes each frame as a still. Live scanning skips frames on a busy machine, so run it alone.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import TypedDict

import cv2
import goals
import numpy as np
import scenes
import score
from clip import barcode_lists, serving
from numpy.random import Generator
from scenes import Image, Label, Points

WIDTH, HEIGHT = 1280, 720
FRAMES = 30
# Of a plain frame: in pixels, and in grey levels.
BLUR, NOISE = 0.7, 2.5
# The clip's second, and time for the camera to start and for the last scan to end.
WATCH_SECONDS = 1.3
GOAL_PERCENT = 95
GROUPS = ["plain", "dark", "far", "defocus", "swipe", "glare", "screen", "shaky"]


Reads = list[tuple[int, score.Code]]  # each with its frame, counted from 1


class Result(TypedDict):
    first: dict[str, list[int]]  # by group, the frame at which each clip was first read
    wrong: list[list[str]]


def inside(outline: Points) -> Image:
    """1 within the outline, and 0 in the rest of the frame."""
    return np.asarray(cv2.fillConvexPoly(np.zeros((HEIGHT, WIDTH), np.uint8), outline.astype(np.int32), 1))


def film(rng: Generator, group: str, name: str, empty_frames: int = 0) -> tuple[Label, list[bytes]]:
    """The label, and its frames as JPEG files. They follow `empty_frames` of the bare desk."""
    desk, label = scenes.background(rng, WIDTH, HEIGHT), scenes.make_label(rng, name)
    is_matrix = name in scenes.MATRIX
    module = rng.uniform(4, 6) if is_matrix else rng.uniform(2.4, 3.2)
    if group == "far":
        module = rng.uniform(1.5, 2.0) if is_matrix else rng.uniform(1.1, 1.4)
    roll, tilt, axis = rng.uniform(-30, 30), rng.uniform(0, 20), rng.uniform(0, np.pi)
    home = np.array([WIDTH, HEIGHT]) / 2 + rng.uniform(-1, 1, 2) * [200, 70]
    phases, severity = rng.uniform(0, 2 * np.pi, 4), rng.uniform()
    x, y = np.meshgrid(np.arange(WIDTH, dtype=np.float32), np.arange(HEIGHT, dtype=np.float32))

    def centre(at: float) -> Points:
        if group == "swipe":  # past a till's camera at 12 to 24 pixels a frame
            return np.array([WIDTH / 2 + (at - FRAMES / 2) * (12 + 12 * severity), home[1]])
        reach, rate = (25 + 25 * severity, 0.7) if group == "shaky" else (8, 0.2)
        return np.asarray(home + reach * np.sin(rate * at * np.array([1, 1.3]) + phases[:2]))

    def expose(scene: Image, blur: float, noise: float) -> bytes:
        grey = cv2.GaussianBlur(scene.astype(np.float32), (0, 0), blur)
        grey += noise * rng.standard_normal(grey.shape, np.float32)
        colour = cv2.cvtColor(grey.clip(0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)
        return bytes(cv2.imencode(".jpg", colour, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes())

    frames = [expose(desk, BLUR, NOISE) for _ in range(empty_frames)]
    for at in range(FRAMES):
        outline = scenes.pose(label, module, roll + 2 * np.sin(0.2 * at + phases[2]), tilt, axis) + centre(at)
        scene, blur, noise = desk.copy(), BLUR, NOISE
        corners = scenes.paste(scene, label, outline, 35, 215)
        if group in ("swipe", "shaky"):  # the shutter is open for half a frame
            step = centre(at + 0.25) - centre(at - 0.25)
            smeared = scenes.smear(scene, min(np.hypot(*step), 28), np.arctan2(step[1], step[0]))
            scene = np.where(cv2.dilate(inside(outline), np.ones((15, 15))) > 0, smeared, scene)
        elif group == "dark":
            scene, noise = scene * (0.11 - 0.05 * severity), 7
        elif group == "defocus":
            blur = module * (0.6 + 0.3 * severity)
        elif group == "glare":  # a highlight wanders over the symbol, and never leaves it
            across, down = corners[1] - corners[0], corners[3] - corners[0]
            spot = corners.mean(0) + 0.35 * (
                across * np.sin(0.2 * at + phases[3]) + down * np.cos(0.2 * at + phases[3])
            )
            radius = (0.16 + 0.06 * severity) * np.hypot(*across)
            scene = scene + 500 * np.exp(-((x - spot[0]) ** 2 + (y - spot[1]) ** 2) / np.float32(radius**2))
        elif group == "screen":  # a dimmed phone: moire, and flicker bands that roll through the frame
            bands = 0.6 + 0.4 * np.tanh(3 * np.sin(y / (5 + 6 * severity) + 2.1 * at))
            moire = 1 + 0.2 * np.sin(0.9 * x + 0.3 * y + at)
            scene = np.where(inside(outline) > 0, scene * bands * moire, scene)
        frames.append(expose(scene, blur, noise))
    return label, frames


def make(out: Path, seed: int, per_group: int) -> None:
    out.mkdir(parents=True, exist_ok=True)
    names = list(scenes.FORMATS)
    with open(out / "truth.jsonl", "w") as truth:
        for number, group in enumerate(GROUPS):
            for index in range(per_group):
                label, frames = film(
                    np.random.default_rng([seed, number, index]), group, names[index % len(names)]
                )
                file = f"{group}-{index:02}.mjpeg"
                (out / file).write_bytes(b"".join(frames))
                print(
                    json.dumps(
                        {
                            "file": file,
                            "group": group,
                            "format": label.format,
                            "text": label.text,
                            "sizes": [len(frame) for frame in frames],
                        }
                    ),
                    file=truth,
                )


def live(bridged: str, clip: Path, length: int) -> Reads:
    with serving(bridged, clip) as (_, client):
        client.start_camera()
        lists = list(barcode_lists(client, WATCH_SECONDS))
    return [(read["frame"], read) for reads in lists for read in reads if read["frame"] <= length]


def stills(bridged: str, frames: list[bytes]) -> Reads:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{at}.jpg") for at in range(len(frames))]
        for file, frame in zip(files, frames, strict=True):
            file.write_bytes(frame)
        found, _ = score.run_bridged(f"{bridged} scan --json", files)
    return [(at + 1, read) for at, reads in enumerate(found) for read in reads]


def zxing(frames: list[bytes]) -> Reads:
    return [
        (at + 1, read)
        for at, frame in enumerate(frames)
        for read in score.zxing(cv2.imdecode(np.frombuffer(frame, np.uint8), cv2.IMREAD_GRAYSCALE))
    ]


def judge(folder: Path, bridged: str) -> tuple[Counter[str], dict[str, Result]]:
    clips: Counter[str] = Counter()
    results: dict[str, Result] = defaultdict(lambda: Result(first=defaultdict(list), wrong=[]))
    for entry in map(json.loads, (folder / "truth.jsonl").open()):
        data, ends = (folder / entry["file"]).read_bytes(), np.cumsum(entry["sizes"])
        frames = [data[end - size : end] for size, end in zip(entry["sizes"], ends, strict=True)]
        clips[entry["group"]] += 1
        readers = {
            "zxing": zxing(frames),
            "stills": stills(bridged, frames),
            "live": live(bridged, folder / entry["file"], len(frames)),
        }
        for name, reads in readers.items():
            right = [at for at, read in reads if score.canonical(read) == score.canonical(entry)]
            wrong = {read["text"] for _, read in reads if score.canonical(read) != score.canonical(entry)}
            results[name]["first"][entry["group"]] += [min(right)] if right else []
            results[name]["wrong"] += [[entry["file"], text] for text in sorted(wrong)]
    return clips, results


def print_table(clips: Counter[str], results: dict[str, Result]) -> None:
    def row(title: str, count: int | str, cells: Iterable[int | str]) -> None:
        print(f"{title:26}{count:>6}" + "".join(f"{cell:>10}" for cell in cells))

    row("read within a second", "clips", results)
    for group, count in clips.items():
        row(group, count, [len(result["first"][group]) for result in results.values()])
    firsts = [sum(result["first"].values(), []) for result in results.values()]
    row("all", clips.total(), [f"{len(first) / clips.total():.1%}" for first in firsts])
    row("mean frame of first read", "", [f"{np.mean(first):.1f}" if first else "-" for first in firsts])
    row("wrong values", "", [len(result["wrong"]) for result in results.values()])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", choices=["make", "score"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--per-group", type=int, default=8)
    parser.add_argument("--bridged", default="bridged")
    parser.add_argument("--json", action="store_true", help="also lists every wrong value")
    args = parser.parse_args()
    if args.action == "make":
        make(args.folder, args.seed, args.per_group)
        return
    clips, results = judge(args.folder, args.bridged)
    if args.json:
        print(json.dumps({"clips": clips, "scores": results}))
    else:
        print_table(clips, results)
        read = sum(map(len, results["live"]["first"].values()))
        goals.at_least("hard clips: read live, %", 100 * read / clips.total(), GOAL_PERCENT)
        goals.at_most("hard clips: wrong values", len(results["live"]["wrong"]), 0)


if __name__ == "__main__":
    main()

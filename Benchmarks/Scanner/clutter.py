#!/usr/bin/env python3
"""Measure what sheets of near-codes cost the scanner, and whether they hide a real code from it.

    clutter.py BRIDGED SCENES [--seed N] [--seconds N]

SCENES holds the stills of scenes.py, whose mean CPU time is that of a usual frame. A sheet is 900x1000 pixels
of a 1080p picture, beside a clean QR code. Growth is the cost of a sheet of ten times the pixels over that
of the sheet, each alone in its picture. A cost after ">" is that of a scan that was cut short.
Then two views are played as the daemon's camera.
"""

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import scenes
import score
from clip import barcode_lists, serving
from numpy.random import Generator
from scenes import HEIGHT, WIDTH, Image, Label

SHEET_WIDTH, SHEET_HEIGHT = 900, 1000
STRIP_LENGTH = 16000
MODULE = 3  # pixels, on a sheet
INK, PAPER = 35, 215
GOAL_USUAL_FRAMES = 30
GROWTH = 10
# A scan that runs away is ended after this long for each sheet's worth of pixels: hundreds of usual frames.
CPU_LIMIT_SECONDS = 3
# A clip loops over this many exposures of one view, so that its noise changes as a camera's does.
EXPOSURES = 9
# Too much blur for a plain decode, and little enough that a still reads.
SMEAR_MODULES = 1.5
DRAIN_SECONDS = 0.3

Tile = Callable[[Generator], Image]  # makes one at a pixel a module, and all of one size


@dataclass
class Scan:
    texts: list[str]
    seconds: float  # of CPU
    ran_away: bool


def rings(radius: int) -> Image:
    """How many modules each lies from the centre of a square."""
    offsets = np.abs(np.arange(-radius, radius + 1))
    return np.asarray(np.maximum(offsets[:, None], offsets))


def finder_pattern(_: Generator) -> Image:
    return np.where(np.isin(rings(4), (2, 4)), 255, 0)


def bullseye(rng: Generator) -> Image:
    """A compact Aztec core, with a random mode message around it."""
    ring = rings(6)
    is_light = np.where(ring == 5, rng.random(ring.shape) < 0.5, (ring % 2 == 1) | (ring == 6))
    return np.where(is_light, 255, 0)


def damaged_code(rng: Generator) -> Image:
    """A QR code or Data Matrix whose fixed patterns are whole, and whose data is far beyond repair."""
    text = scenes.word(rng, "0123456789", 20, 20)
    is_spoilt = np.zeros((29, 29), bool)
    if rng.random() < 0.5:
        tile = np.pad(scenes.encode("QRCode", text, version=2), 2, constant_values=255)  # 25x25
        is_spoilt[11:27, 11:27] = True
        is_spoilt[18:23, 18:23] = False  # the alignment pattern
    else:
        tile = np.pad(scenes.encode("DataMatrix", text, version=8), (2, 3), constant_values=255)  # 24x24
        is_spoilt[3:25, 3:25] = True
    return np.where(is_spoilt, 255 * rng.integers(0, 2, tile.shape), tile)


TILES: dict[str, Tile] = {
    "finder patterns": finder_pattern,
    "Aztec bullseyes": bullseye,
    "damaged codes": damaged_code,
}


def sheet(rng: Generator, tile: Tile, area: int = 1) -> Image:
    """Tiles over `area` times the pixels of a sheet."""
    width, height = round(SHEET_WIDTH * area**0.5), round(SHEET_HEIGHT * area**0.5)
    side = MODULE * len(tile(rng))
    modules = np.block([[tile(rng) for _ in range(0, width, side)] for _ in range(0, height, side)])
    tones = np.where(modules > 0, PAPER, INK).astype(np.float32)
    return tones.repeat(MODULE, axis=0).repeat(MODULE, axis=1)[:height, :width]


def strip(rng: Generator) -> Image:
    """An upright strip of random bars."""
    bars = rng.choice([INK, PAPER], STRIP_LENGTH // 2).repeat(2)
    return bars[:, None].astype(np.uint8)


def beside_a_code(rng: Generator, tile: Tile) -> tuple[Image, Label]:
    scene = np.full((HEIGHT, WIDTH), PAPER, np.float32)
    scene[40 : 40 + SHEET_HEIGHT, 40 : 40 + SHEET_WIDTH] = sheet(rng, tile)
    label = scenes.make_label(rng, "QR_CODE")
    scenes.paste(scene, label, scenes.pose(label, 6, 5, 0, 0) + [0.75 * WIDTH, HEIGHT / 2], INK, PAPER)
    return scene, label


def blurred_on_desk(rng: Generator) -> tuple[Image, Label]:
    scene, label, module = scenes.background(rng), scenes.make_label(rng, "QR_CODE"), 5.5
    outline = scenes.pose(label, module, rng.uniform(-12, 12), 0, 0)
    scenes.paste(scene, label, scenes.place(rng, outline, np.array([0, 0, WIDTH, HEIGHT])), INK, PAPER)
    return scenes.smear(scene, SMEAR_MODULES * module, rng.uniform(0, np.pi)), label


def scan(bridged: str, picture: Image, area: int = 1) -> Scan:
    limit = CPU_LIMIT_SECONDS * area
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "picture.pgm")
        cv2.imwrite(str(file), picture)
        # The worker inherits the limit, and `bridged scan` outlives it.
        found, seconds = score.run_bridged(f"prlimit --cpu={limit} {bridged} scan --json", [file])
    # The kernel counts in ticks, so it may end a process a little early.
    return Scan([read["text"] for read in found[0]], seconds, seconds > 0.95 * limit)


def print_stills(bridged: str, usual_frames: list[Path], seed: int) -> None:
    start_up = scan(bridged, np.zeros((8, 8), np.uint8)).seconds
    usual = (score.run_bridged(f"{bridged} scan --json", usual_frames)[1] - start_up) / len(usual_frames)

    def cost(result: Scan) -> float:
        """In usual frames."""
        return max(result.seconds - start_up, 0) / usual

    def shown(result: Scan) -> str:
        return f"{'>' if result.ran_away else ''}{cost(result):.1f}"

    def growth(rng: Generator, tile: Tile) -> str:
        small = scan(bridged, scenes.expose(rng, sheet(rng, tile)))
        if small.ran_away or not cost(small):
            return f"- (the sheet alone takes {shown(small)})"
        large = scan(bridged, scenes.expose(rng, sheet(rng, tile, GROWTH)), GROWTH)
        return f"{cost(large) / cost(small):.1f} (from {shown(small)} to {shown(large)})"

    def row(title: str, picture: Image, text: str | None, remark: str) -> None:
        result = scan(bridged, picture)
        verdict = "MISSED" if result.ran_away or cost(result) > GOAL_USUAL_FRAMES else "met"
        is_read = "yes" if text in result.texts else "NO"
        wrong = sum(each != text for each in result.texts)
        cells = f"{shown(result):>14}{verdict:>8}{is_read if text else '-':>11}{wrong:>7}"
        print(f"{title:20}{cells}  {remark}", flush=True)

    print(f"A usual frame takes {1000 * usual:.2f} ms of CPU")
    print(
        f"{'still':20}{'usual frames':>14}{f'<= {GOAL_USUAL_FRAMES}':>8}{'code read':>11}{'wrong':>7}  growth"
    )
    for number, (title, tile) in enumerate(TILES.items()):
        rng = np.random.default_rng([seed, number])
        scene, label = beside_a_code(rng, tile)
        row(title, scenes.expose(rng, scene), label.text, growth(rng, tile))
    upright = strip(np.random.default_rng(seed))
    row(f"1x{STRIP_LENGTH} strip", upright, None, "-")
    row(f"{STRIP_LENGTH}x1 strip", upright.T, None, "-")


def play(bridged: str, frames: list[Image], seconds: int) -> tuple[list[list[str]], dict[str, int]]:
    """The texts of each list that the daemon sends, and its status at the end."""
    with tempfile.TemporaryDirectory() as folder:
        clip = Path(folder, "clip.y4m")
        clip.write_bytes(scenes.Y4M_HEADER + b"".join(map(scenes.y4m_frame, frames)))
        with serving(bridged, clip) as (_, client):
            client.start_camera()
            lists = list(barcode_lists(client, seconds))
            # With the camera stopped, the status counts no frame whose list goes unseen.
            client.stop_camera()
            lists += barcode_lists(client, DRAIN_SECONDS)
            status = client.call("getStatus")
    return [[read["text"] for read in reads] for reads in lists], status


def print_live(bridged: str, seed: int, seconds: int) -> None:
    def row(*cells: int | str) -> None:
        print(f"{cells[0]:20}" + "".join(f"{cell:>15}" for cell in cells[1:]), flush=True)

    row("live", "read as stills", "captured", "scanned", "with the code", "wrong", "workerRestarts")
    rng = np.random.default_rng(seed)
    views = {"finder patterns": beside_a_code(rng, finder_pattern), "blurred on a desk": blurred_on_desk(rng)}
    for title, (scene, label) in views.items():
        frames = [scenes.expose(rng, scene) for _ in range(EXPOSURES)]
        stills = sum(label.text in scan(bridged, frame).texts for frame in frames)
        lists, status = play(bridged, frames, seconds)
        reported = sum(label.text in texts for texts in lists)
        wrong = sum(text != label.text for texts in lists for text in texts)
        scanned = status["framesScanned"]
        share = f"{reported / scanned:.1%}" if scanned else "-"
        row(
            title,
            f"{stills} of {EXPOSURES}",
            status["framesCaptured"],
            scanned,
            share,
            wrong,
            status["workerRestarts"],
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bridged")
    parser.add_argument("scenes", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=int, default=6)
    args = parser.parse_args()
    usual_frames = sorted(args.scenes.glob("*.pgm"))
    if not usual_frames:
        parser.error(f"{args.scenes} has no PGM frames; `scenes.py stills` makes them")
    print_stills(args.bridged, usual_frames, args.seed)
    print()
    print_live(args.bridged, args.seed, args.seconds)


if __name__ == "__main__":
    main()

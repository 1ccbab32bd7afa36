#!/usr/bin/env python3
"""Measure the daemon on a 1080p30 clip, beside zxing-cpp decoding the same frames.

    clip.py BRIDGED CLIP.y4m [--seconds N]

The clip and its CLIP.y4m.json come from scenes.py.
"""

import argparse
import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import goals
import numpy as np
from bridged import Client, Daemon
from numpy.typing import NDArray
from score import zxing

WIDTH, HEIGHT, FPS = 1920, 1080, 30
WARM_UP_SECONDS = 1
# As shares of zxing-cpp's time for a frame.
GOAL_CPU_WITH_CODES = 1 / 11
GOAL_CPU_EMPTY = 1 / 13
GOAL_LATENCY = 1 / 4
GOAL_MEMORY_MB = 100
GOAL_REPORTED_PERCENT = 97


@dataclass
class Figures:
    reported: int = 0
    expected: int = 0
    wrong: int = 0
    cpu_ms: float = 0
    worker_ms: float = 0
    latency_ms: float = 0
    memory_mb: float = 0


def barcode_lists(client: Client, seconds: float) -> Iterator[list[dict[str, Any]]]:
    """Each list of barcodes as it comes, for this long."""
    return (event.argument for event in client.events(seconds) if event.name == "onBarcodeDetected")


def processes(daemon: int) -> list[Path]:
    children = Path(f"/proc/{daemon}/task/{daemon}/children").read_text().split()
    return [Path(f"/proc/{process}") for process in [daemon, *children]]


def cpu_seconds(daemon: int, only_workers: bool = False) -> float:
    counted = processes(daemon)[1:] if only_workers else processes(daemon)
    threads = [stats for process in counted for stats in process.glob("task/*/schedstat")]
    return sum(int(stats.read_text().split()[0]) for stats in threads) / 1e9


def memory_mb(daemon: int) -> float:
    lines = [line for process in processes(daemon) for line in (process / "smaps_rollup").open()]
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) * 1024 / 1e6


@contextmanager
def serving(binary: str, clip: Path) -> Iterator[tuple[int, Client]]:
    """A daemon that plays the clip: its process id, and a client of it."""
    with Daemon(clip, program=binary) as daemon:
        yield daemon.pid, daemon.connect()


def frames_of(clip: Path) -> Iterator[NDArray[np.uint8]]:
    """The luma of each frame."""
    with clip.open("rb") as file:
        file.readline()
        while file.readline():
            luma = np.frombuffer(file.read(WIDTH * HEIGHT * 3 // 2), np.uint8, WIDTH * HEIGHT)
            yield luma.reshape(HEIGHT, WIDTH)


def measure_bridged(binary: str, clip: Path, truth: list[list[str]], seconds: int) -> Figures:
    figures, latencies = Figures(), []
    # Frames count from 1. Those of the warm-up and of the last second are left out.
    counted = range(WARM_UP_SECONDS * FPS + 1, (WARM_UP_SECONDS + seconds) * FPS + 1)
    with serving(binary, clip) as (daemon, client):
        start = time.monotonic()
        warm: list[float] = []
        threading.Timer(
            WARM_UP_SECONDS,
            lambda: warm.extend([cpu_seconds(daemon), cpu_seconds(daemon, only_workers=True)]),
        ).start()
        client.start_camera()
        client.attach()
        for codes in barcode_lists(client, WARM_UP_SECONDS + seconds + 1):
            if not codes or codes[0]["frame"] not in counted:
                continue
            latencies.append(time.monotonic() * 1000 - codes[0]["timestamp"] / 1000)
            texts = {code["text"] for code in codes}
            right = len(texts.intersection(truth[(codes[0]["frame"] - 1) % len(truth)]))
            figures.reported += right
            figures.wrong += len(codes) - right
        frames = (time.monotonic() - start - WARM_UP_SECONDS) * FPS
        figures.cpu_ms = 1000 * (cpu_seconds(daemon) - warm[0]) / frames
        figures.worker_ms = 1000 * (cpu_seconds(daemon, only_workers=True) - warm[1]) / frames
        figures.memory_mb = memory_mb(daemon)
    figures.expected = sum(len(truth[(frame - 1) % len(truth)]) for frame in counted)
    figures.latency_ms = float(np.percentile(latencies, 95)) if latencies else 0
    return figures


def measure_zxing(clip: Path, truth: list[list[str]]) -> Figures:
    figures = Figures(expected=sum(map(len, truth)))
    for texts, luma in zip(truth, frames_of(clip), strict=True):
        start = time.process_time()
        reads = zxing(luma)
        figures.cpu_ms += 1000 * (time.process_time() - start) / len(truth)
        right = len({read["text"] for read in reads}.intersection(texts))
        figures.reported += right
        figures.wrong += len(reads) - right
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bridged")
    parser.add_argument("clip", type=Path)
    parser.add_argument("--seconds", type=int, default=10)
    args = parser.parse_args()
    truth = [[code["text"] for code in frame] for frame in json.loads(Path(f"{args.clip}.json").read_text())]
    peer, ours = (
        measure_zxing(args.clip, truth),
        measure_bridged(args.bridged, args.clip, truth, args.seconds),
    )

    name = args.clip.stem
    if ours.expected:
        percent = 100 * ours.reported / ours.expected
        remark = f"zxing-cpp: {peer.reported / peer.expected:.1%}"
        goals.at_least(f"{name}: codes reported in each frame, %", percent, GOAL_REPORTED_PERCENT, remark)
        title = f"{name}: capture to event, p95, over zxing-cpp's time"
        goals.at_most(title, ours.latency_ms / peer.cpu_ms, GOAL_LATENCY, f"{ours.latency_ms:.2f} ms")
    goals.at_most(f"{name}: wrong values", ours.wrong, 0, f"zxing-cpp: {peer.wrong}")
    goal = GOAL_CPU_WITH_CODES if ours.expected else GOAL_CPU_EMPTY
    remark = f"1/{peer.cpu_ms / ours.cpu_ms:.1f}: {ours.cpu_ms:.2f} ms against {peer.cpu_ms:.2f}"
    remark += f"; the worker takes {ours.worker_ms:.2f}"
    goals.at_most(f"{name}: CPU over zxing-cpp's", ours.cpu_ms / peer.cpu_ms, goal, remark)
    goals.at_most(f"{name}: memory (PSS), MB", ours.memory_mb, GOAL_MEMORY_MB)


if __name__ == "__main__":
    main()

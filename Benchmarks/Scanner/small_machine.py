#!/usr/bin/env python3
"""How soon is a code reported by a daemon that has a quarter of one core, as on a Raspberry Pi?

    small_machine.py BRIDGED [--seed N] [--each N]

A 720p30 MJPEG camera sees a bare desk, and then a code from clips.py. The daemon and its workers share one
core, and are stopped for three quarters of every 20 ms. That needs no root, as a cgroup would.
"""

import argparse
import contextlib
import os
import signal
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import clips
import goals
import numpy as np
import scenes
import score
from clip import FPS, barcode_lists, processes, serving

SHARE = 1 / 4
PERIOD_SECONDS = 0.02
# Long enough for the daemon to start and to stop searching the desk.
EMPTY_SECONDS = 3
SHOWN_SECONDS = 3
KINDS = {"easy": ["plain"], "hard": ["far", "defocus", "glare", "screen"]}


@contextlib.contextmanager
def throttled(daemon: int) -> Iterator[None]:
    """Workers inherit the core."""
    is_over = threading.Event()

    def send(number: signal.Signals) -> None:
        for process in processes(daemon):
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(process.name), number)

    def cycle() -> None:
        while not is_over.wait(SHARE * PERIOD_SECONDS):
            send(signal.SIGSTOP)
            time.sleep((1 - SHARE) * PERIOD_SECONDS)
            send(signal.SIGCONT)

    core = max(os.sched_getaffinity(0))
    for thread in Path(f"/proc/{daemon}/task").iterdir():
        os.sched_setaffinity(int(thread.name), {core})
    cycler = threading.Thread(target=cycle)
    cycler.start()
    try:
        yield
    finally:
        is_over.set()
        cycler.join()


def delay_ms(bridged: str, rng: np.random.Generator, group: str, name: str) -> tuple[float | None, int]:
    """From the code's coming into view to its report, if there is one. Then the wrong values."""
    label, frames = clips.film(rng, group, name, empty_frames=EMPTY_SECONDS * FPS)
    arrival = len(frames) - clips.FRAMES + 1
    frames += frames[-clips.FRAMES :] * (SHOWN_SECONDS - 1)
    wanted = score.canonical({"format": label.format, "text": label.text})
    wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        clip = Path(folder, "clip.mjpeg")
        clip.write_bytes(b"".join(frames))
        with serving(bridged, clip) as (daemon, client), throttled(daemon):
            client.start_camera()
            for codes in barcode_lists(client, EMPTY_SECONDS + SHOWN_SECONDS):
                wrong += sum(score.canonical(code) != wanted for code in codes)
                for code in codes:
                    if score.canonical(code) == wanted:
                        since_capture = time.monotonic() - code["timestamp"] / 1e6
                        return 1000 * ((code["frame"] - arrival) / FPS + since_capture), wrong
    return None, wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bridged")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=8, help="easy codes, and as many hard ones")
    args = parser.parse_args()
    names = list(scenes.FORMATS)
    wrong = 0
    for number, (kind, groups) in enumerate(KINDS.items()):
        delays = []
        for index in range(args.each):
            rng = np.random.default_rng([args.seed, number, index])
            delay, errors = delay_ms(
                args.bridged, rng, groups[index % len(groups)], names[index % len(names)]
            )
            delays += [] if delay is None else [delay]
            wrong += errors
        times = f": median {statistics.median(delays):.0f} ms, longest {max(delays):.0f} ms" if delays else ""
        print(
            f"A quarter of a core, {kind} codes: {len(delays)} of {args.each} within {SHOWN_SECONDS} s{times}"
        )
    goals.at_most("a quarter of a core: wrong values", wrong, 0)


if __name__ == "__main__":
    main()

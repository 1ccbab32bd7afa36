"""What the sets of numbered pictures share: the command line OUT SEED COUNT, and the folder for score.py."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator

# A picture's file name, its file's bytes, and the rest of its line of truth.jsonl.
Picture = tuple[str, bytes, dict[str, Any]]


def parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    return parser


def write(args: argparse.Namespace, draw: Callable[[Generator, int], Picture]) -> None:
    """Each picture has a generator of its own, so a smaller set is the beginning of a larger one."""
    cv2.setNumThreads(1)
    args.out.mkdir(parents=True, exist_ok=True)
    with (args.out / "truth.jsonl").open("w") as truth:
        for number in range(args.count):
            name, contents, entry = draw(np.random.default_rng([args.seed, number]), number)
            (args.out / name).write_bytes(contents)
            print(json.dumps({"file": name} | entry), file=truth)

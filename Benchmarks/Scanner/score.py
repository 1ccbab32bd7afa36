#!/usr/bin/env python3
"""Score barcode readers side by side on a folder of images with a truth.jsonl.

    score.py SET [--bridged 'PATH scan --json'] [--peers zbar,zxing] [--json]

A truth line is {"file", "group", "codes": [{"text", "format", "corners"?}], "also"?}.
A read counts when its text equals a code's that no other read has claimed. Texts under
"also" belong to neighbouring labels and are passed over. Any other read is wrong, and so is
an add-on that differs from a code's "addOn".

CPU time is user + system. A peer is charged for its decode call alone, bridged for its
whole process, file reading included: compare times on PGM sets, where that is cheap.
"""

import argparse
import contextlib
import ctypes
import json
import os
import resource
import shlex
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypedDict

import cv2
import goals
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
Code = dict[str, Any]  # a read, or a code of a truth line

PR_SET_CHILD_SUBREAPER = 36


class Score(TypedDict):
    right: dict[str, int]
    total: int
    wrong: list[list[str | None]]
    ms: float
    corner_p95: float | None


def zbar(image: Image) -> list[Code]:
    from pyzbar import pyzbar

    return [{"text": r.data.decode(errors="replace"), "format": r.type} for r in pyzbar.decode(image)]


def zxing(image: Image) -> list[Code]:
    import zxingcpp

    return [
        {"text": r.text, "format": r.format.name}
        for r in zxingcpp.read_barcodes(image, text_mode=zxingcpp.TextMode.Plain)
    ]


PEERS = {"zbar": zbar, "zxing": zxing}


def run_peer(reader: Callable[[Image], list[Code]], files: list[Path]) -> tuple[list[list[Code]], float]:
    reads, seconds = [], 0.0
    reader(np.zeros((8, 8), np.uint8))  # load the library outside the clock
    for file in files:
        image = cv2.imread(str(file), cv2.IMREAD_GRAYSCALE)
        start = time.process_time()
        reads.append(reader(image))
        seconds += time.process_time() - start
    return reads, seconds


def run_bridged(command: str, files: list[Path]) -> tuple[list[list[Code]], float]:
    def children_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # so that workers are charged too
    start = children_seconds()
    done = subprocess.run([*shlex.split(command), *map(str, files)], stdout=subprocess.PIPE)
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    lines = [json.loads(line) for line in done.stdout.split(b"\n") if line]
    if len(lines) != len(files):
        raise SystemExit(f"bridged answered for {len(lines)} of {len(files)} files, exit {done.returncode}")
    by_file = {line["file"]: line.get("barcodes", []) for line in lines}
    return [by_file[str(file)] for file in files], children_seconds() - start


def expand_upce(code: str) -> str:
    digits, last = code[1:6], int(code[6])
    if last < 3:
        body = f"{digits[:2]}{last}0000{digits[2:]}"
    elif last < 5:
        body = f"{digits[:last]}00000{digits[last:]}"
    else:
        body = f"{digits}0000{last}"
    return code[0] + body + code[7]


def canonical(code: Code) -> str:
    """Readers spell one value in several ways; none of them is a misread."""
    text: str = code["text"].replace("\r\n", "\n").replace("\x1d", "")
    family = code.get("format", "").upper().replace("_", "").replace("-", "")
    if family == "CODABAR":
        text = text.strip("ABCD")
    if family == "UPCE" and len(text) == 8:
        text = expand_upce(text)
    return text.zfill(13) if text.isdigit() and len(text) == 12 else text


def corner_error(read: Code, code: Code) -> float:
    """The worst corner's miss, as a share of the symbol's diagonal."""
    got = np.asarray([[read[f"x{i}"], read[f"y{i}"]] for i in range(1, 5)], np.float64)
    want = np.asarray(code["corners"], np.float64)
    return float(np.linalg.norm(got - want, axis=1).max() / np.linalg.norm(want[0] - want[2]))


def tally(truth: list[dict[str, Any]], reads: list[list[Code]], seconds: float) -> Score:
    right: Counter[str] = Counter()
    wrong, errors = [], []
    for entry, found in zip(truth, reads, strict=True):
        unclaimed = list(entry["codes"])
        for read in found:
            code = next((c for c in unclaimed if canonical(c) == canonical(read)), None)
            if code:
                unclaimed.remove(code)
                right[entry["group"]] += 1
                if "addOn" in code and read.get("addOn") not in (None, code["addOn"]):
                    wrong.append([entry["file"], "add-on", read["addOn"]])
                if "corners" in code and "x1" in read:
                    errors.append(corner_error(read, code))
            elif canonical(read) not in entry.get("also", []):
                wrong.append([entry["file"], read.get("format"), read["text"]])
    return {
        "right": dict(right),
        "total": sum(right.values()),
        "wrong": wrong,
        "ms": 1000 * seconds / len(truth),
        "corner_p95": float(np.percentile(errors, 95)) if errors else None,
    }


def print_table(codes: Counter[str], scores: dict[str, Score]) -> None:
    def row(title: str, count: int | str, cells: Iterable[int | str]) -> None:
        print(f"{title:22}{count:>6}" + "".join(f"{cell:>10}" for cell in cells))

    row("group", "codes", scores)
    for group, count in codes.items():
        if count:
            row(group, count, [s["right"].get(group, 0) for s in scores.values()])
    total = sum(codes.values())
    row("read rate", total, [f"{s['total'] / total:.1%}" for s in scores.values()])
    row("wrong reads", "", [len(s["wrong"]) for s in scores.values()])
    row("CPU ms per image", "", [f"{s['ms']:.2f}" for s in scores.values()])
    row(
        "corner miss, p95",
        "",
        ["-" if s["corner_p95"] is None else f"{s['corner_p95']:.1%}" for s in scores.values()],
    )
    if "bridged" in scores and "zxing" in scores:
        ours, peer = scores["bridged"]["ms"], scores["zxing"]["ms"]
        print("\nCPU time, bridged / zxing:", f"{ours / peer:.3f}" if peer else "-")


def print_goals(args: argparse.Namespace, codes: Counter[str], scores: dict[str, Score]) -> None:
    ours = scores["bridged"]
    name = args.set.name
    if args.least_read is not None:
        goals.at_least(f"{name}: read, %", round(100 * ours["total"] / codes.total(), 1), args.least_read)
    if args.most_wrong is not None:
        goals.at_most(f"{name}: wrong values", len(ours["wrong"]), args.most_wrong)
    if args.most_cpu is not None:
        goals.at_most(f"{name}: CPU over zxing-cpp's", ours["ms"] / scores["zxing"]["ms"], args.most_cpu)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("set", type=Path)
    parser.add_argument("--bridged", metavar="COMMAND")
    parser.add_argument("--peers", default="zbar,zxing")
    parser.add_argument("--json", action="store_true", help="also lists every wrong read")
    parser.add_argument("--least-read", type=float, metavar="PERCENT", help="a goal for bridged")
    parser.add_argument("--most-wrong", type=int, metavar="COUNT", help="a goal for bridged")
    parser.add_argument("--most-cpu", type=float, metavar="RATIO", help="a goal for bridged, beside zxing")
    args = parser.parse_args()

    truth = [json.loads(line) for line in (args.set / "truth.jsonl").open(encoding="utf-8")]
    files = [args.set / entry["file"] for entry in truth]
    runs = {name: run_peer(PEERS[name], files) for name in args.peers.split(",") if name}
    if args.bridged:
        runs["bridged"] = run_bridged(args.bridged, files)
    scores = {name: tally(truth, *run) for name, run in runs.items()}
    codes: Counter[str] = Counter()
    for entry in truth:
        codes[entry["group"]] += len(entry["codes"])
    if args.json:
        print(json.dumps({"codes": codes, "scores": scores}))
    else:
        print_table(codes, scores)
        if args.bridged:
            print_goals(args, codes, scores)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Does `once` mode count items rightly? Exits with 1 if any clip's count is wrong.

    count.py BRIDGED WORK [--seed N] [--rates 30,10] [--takes A,B]

Each take is filmed at each rate, and scanned with `bridged scan --report once`. At 10 frames a second it
stands for a machine that scans only every third frame. The clips that were miscounted stay in WORK.
"""

import argparse
import json
import subprocess
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import filming
import numpy as np
from takes import TAKES


def miscount(bridged: str, work: Path, seed: int, rate: int, name: str) -> str | None:
    """What went wrong in one take, if anything."""
    cv2.setNumThreads(1)
    rng = np.random.default_rng([seed, *name.encode()])
    take = TAKES[name](rng)
    clip = work / f"{name}-{seed}-{rate}.y4m"
    if not clip.exists():
        filming.write(take, rate, rng, clip)
    scan = subprocess.run(
        [bridged, "scan", "--json", "--report", "once", clip], capture_output=True, check=False
    )
    codes = json.loads(scan.stdout)["barcodes"]
    values = [code["text"] + ("+" + code["addOn"] if "addOn" in code else "") for code in codes]
    if Counter(values) == take.counts:
        clip.unlink()
        return None
    frames = [code["frame"] for code in codes]
    return f"{clip.name}: due {take.counts}, told {dict(Counter(values))} in frames {frames}"


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("bridged")
    parser.add_argument("work", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rates", default="30,10")
    parser.add_argument("--takes", default=",".join(TAKES))
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    names = args.takes.split(",")
    is_right = True
    with ProcessPoolExecutor() as pool:
        for rate in map(int, args.rates.split(",")):
            results = pool.map(partial(miscount, args.bridged, args.work, args.seed, rate), names)
            faults = [fault for fault in results if fault]
            print(f"{rate} frames a second: {len(names) - len(faults)} of {len(names)} takes counted rightly")
            for fault in faults:
                print(f"  MISSED at {rate} frames a second: {fault}")
            is_right = is_right and not faults
    return 0 if is_right else 1


if __name__ == "__main__":
    raise SystemExit(main())

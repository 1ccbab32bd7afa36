#!/usr/bin/env python3
"""Render 1280x960 photos of codes as warehouses, labs and shops have them, with a truth.jsonl for score.py.

    kinds.py OUT [--seed N] [--per-group N] [--groups A,B]

A picture depends only on the seed, its group and its number.
"""

import argparse
import json
from pathlib import Path

import cv2
import kinds_datamatrix
import kinds_labels
import kinds_qr
import numpy as np

GROUPS = {
    "dm-caps": kinds_datamatrix.caps,
    "dm-packed": kinds_datamatrix.packed,
    "dm-peened": kinds_datamatrix.peened,
    "dm-etched": kinds_datamatrix.etched,
    "dm-long": kinds_datamatrix.long_thin,
    "shipping": kinds_labels.shipping,
    "parcel": kinds_labels.parcel,
    "databar-stacked": kinds_labels.stacked_databar,
    "ean-jar": kinds_labels.jars,
    "pdf417": kinds_labels.hard_pdf417,
    "qr-styled": kinds_qr.styled,
    "qr-ink": kinds_qr.inked,
    "qr-spots": kinds_qr.bright_spots,
    "qr-shadows": kinds_qr.shadows,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--per-group", type=int, default=6)
    parser.add_argument("--groups", default=",".join(GROUPS))
    args = parser.parse_args()
    groups = args.groups.split(",")
    if unknown := [group for group in groups if group not in GROUPS]:
        parser.error(f"no group is called {unknown[0]!r}; there are {', '.join(GROUPS)}")
    cv2.setNumThreads(1)
    args.out.mkdir(parents=True, exist_ok=True)
    with open(args.out / "truth.jsonl", "w") as truth:
        for group in groups:
            for index in range(args.per_group):
                rng = np.random.default_rng([args.seed, list(GROUPS).index(group), index])
                picture, codes = GROUPS[group](rng)
                file = f"{group}-{index:03}.jpg"
                cv2.imwrite(str(args.out / file), picture, [cv2.IMWRITE_JPEG_QUALITY, 92])
                print(json.dumps({"file": file, "group": group, "codes": codes}), file=truth)


if __name__ == "__main__":
    main()

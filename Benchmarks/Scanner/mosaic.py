#!/usr/bin/env python3
"""Join frames from scenes.py into larger pictures, to see how time grows with pixels and codes.

    mosaic.py SCENES OUT

OUT/4k has each four frames of a group as one, so that it has one camera's noise. OUT/150 has ten
frames of fifteen codes as one. OUT/15 has those crowded frames on their own.
"""

import json
import sys
from pathlib import Path
from typing import Any

import cv2
import numpy as np


def write(scenes: Path, out: Path, sets: list[list[dict[str, Any]]], columns: int) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with (out / "truth.jsonl").open("w") as truth:
        for number, entries in enumerate(sets):
            frames = [cv2.imread(str(scenes / entry["file"]), cv2.IMREAD_GRAYSCALE) for entry in entries]
            rows = [np.hstack(frames[start : start + columns]) for start in range(0, len(frames), columns)]
            cv2.imwrite(str(out / f"{number}.pgm"), np.vstack(rows))
            codes = [{"format": c["format"], "text": c["text"]} for entry in entries for c in entry["codes"]]
            print(json.dumps({"file": f"{number}.pgm", "group": out.name, "codes": codes}), file=truth)


def main() -> None:
    scenes, out = Path(sys.argv[1]), Path(sys.argv[2])
    entries = [json.loads(line) for line in (scenes / "truth.jsonl").open()]
    entries.sort(key=lambda entry: entry["group"])
    crowded = [entry for entry in entries if entry["group"] == "many"]
    write(scenes, out / "4k", [entries[start : start + 4] for start in range(0, len(entries) - 3, 4)], 2)
    write(scenes, out / "15", [[entry] for entry in crowded] * 5, 1)
    write(scenes, out / "150", [(crowded * 10)[start : start + 10] for start in range(2)], 2)


if __name__ == "__main__":
    main()

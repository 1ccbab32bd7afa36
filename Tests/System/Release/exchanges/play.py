#!/usr/bin/env python3
"""Plays the release's recorded exchanges against a daemon.

play.py BRIDGED [NAME...]
"""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from compare import step_differences
from rig import RECORDINGS, Rig


def faults(program: Path, recording: Path) -> list[str]:
    found = []
    with closing(Rig(program)) as rig:
        for number, line in enumerate(recording.read_text().splitlines(), 1):
            step = json.loads(line)
            place = f"{recording.name}:{number} ({step.get('note', step['do'])})"
            try:
                found += [f"{place} {text}" for text in step_differences(step, rig.perform(step))]
            except (OSError, ValueError, subprocess.TimeoutExpired) as error:
                return [*found, f"{place}: {error!r}"]
    return found


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    recordings = [RECORDINGS / f"{name}.jsonl" for name in sys.argv[2:]] or sorted(RECORDINGS.glob("*.jsonl"))
    if not recordings:
        sys.exit(f"{RECORDINGS} holds no recording")
    status = 0
    for recording in recordings:
        found = faults(Path(sys.argv[1]), recording)
        print("FAIL" if found else "ok  ", recording.stem, flush=True)
        for fault in found:
            print(f"     {fault}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())

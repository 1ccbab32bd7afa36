"""Runs the named cases, or all: python3 -m cases WORK_FOLDER DEBIAN_13_FOLDER [CASE]..."""

import sys
import time
import traceback
from pathlib import Path

from . import ALL
from .stage import Stage


def passes(name, work, debian):
    started = time.monotonic()
    try:
        with Stage(work, name, debian) as stage:
            ALL[name](stage)
    except Exception:
        print(f"FAIL {name}\n{traceback.format_exc()}     see {work / 'out' / name}", flush=True)
        return False
    print(f"ok   {name} ({time.monotonic() - started:.0f}s)", flush=True)
    return True


work, debian, *names = sys.argv[1:]
if unknown := set(names) - set(ALL):
    sys.exit(f"unknown case {', '.join(sorted(unknown))}; the cases are {', '.join(ALL)}")
results = [passes(name, Path(work), Path(debian)) for name in names or ALL]
print(f"{results.count(True)} passed, {results.count(False)} failed")
sys.exit(0 if all(results) else 1)

"""Runs one share of the cases named on the command line, or of all of them.

main.py SHARE SHARES [CASE]...
"""

import sys
import time
import traceback

import camera_cases
import client_cases
import controller_cases
import engine_cases
import picture_cases
import recipe_cases
import recording_cases
import window_cases
from rig import Rig

cases = {
    name.removeprefix("test_"): case
    for module in (
        client_cases,
        engine_cases,
        picture_cases,
        window_cases,
        controller_cases,
        recipe_cases,
        camera_cases,
        recording_cases,
    )
    for name, case in vars(module).items()
    if name.startswith("test_")
}
share, shares = int(sys.argv[1]), int(sys.argv[2])
names = (sys.argv[3:] or list(cases))[share::shares]
failed = 0
for name in names:
    began = time.monotonic()
    try:
        with Rig() as rig:
            cases[name](rig)
        print(f"ok   {name} ({time.monotonic() - began:.1f} s)", flush=True)
    except Exception:
        failed += 1
        print(f"FAIL {name}\n{traceback.format_exc()}", flush=True)
print(f"{len(names) - failed} passed, {failed} failed")
sys.exit(1 if failed else 0)

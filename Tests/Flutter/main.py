"""Runs the cases named on the command line, or all of them."""

import sys
import time
import traceback

import client_cases
import dart_cases
import engine_cases
import picture_cases
from rig import Rig

cases = {
    name.removeprefix("test_"): case
    for module in (client_cases, engine_cases, picture_cases, dart_cases)
    for name, case in vars(module).items()
    if name.startswith("test_")
}
names = sys.argv[1:] or list(cases)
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

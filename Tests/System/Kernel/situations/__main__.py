"""Runs the named situations, and leaves each one's verdict in /out/NAME."""

import sys
import time
import traceback
from pathlib import Path

from . import ALL
from .machine import Machine

for name in sys.argv[1:]:
    print(f"running {name} ({time.monotonic():.0f}s)", flush=True)
    folder = Path("/out", name)
    folder.mkdir()
    try:
        with Machine(folder) as machine:
            ALL[name](machine)
        verdict = "ok"
    except Exception:
        verdict = traceback.format_exc()
    (folder / "verdict").write_text(verdict)

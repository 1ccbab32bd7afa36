#!/usr/bin/env python3
"""Records the exchanges of exchanges.py from a released daemon. It needs zint and ImageMagick.

PYTHONPATH=python:Tests/Support/Python record.py RELEASED_BRIDGED [NAME...]
"""

import json
import sys
from contextlib import closing
from pathlib import Path

from exchanges import EXCHANGES
from rig import RECORDINGS, Rig


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    RECORDINGS.mkdir(exist_ok=True)
    for name in sys.argv[2:] or EXCHANGES:
        lines = []
        with closing(Rig(Path(sys.argv[1]))) as rig:
            for step in EXCHANGES[name]():
                seen = rig.perform(step)
                lines.append(json.dumps(step if seen is None else {**step, "seen": seen}) + "\n")
        (RECORDINGS / f"{name}.jsonl").write_text("".join(lines))
        print(f"recorded {name}: {len(lines)} steps")


if __name__ == "__main__":
    main()

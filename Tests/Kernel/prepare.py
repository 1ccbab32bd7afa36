"""Writes the guest's frames and its job: prepare.py FOLDER [CASE]..."""

import sys
from pathlib import Path

import cases
import scene
from encode import encode


def main() -> None:
    share = Path(sys.argv[1])
    situations, feeds = cases.select(sys.argv[2:])
    job = ["source /share/guest.sh", "start_daemon || exit"]
    job += [f"run_case {name} {name}" for name in situations]
    for feed in feeds:
        frame = encode(scene.draw(feed), feed.fourcc, feed.matrix)
        (share / f"{feed.name}.frame").write_bytes(frame + bytes(feed.slack))
        job.append(f"run_case {feed.name} {feed.step}")
    (share / "job.sh").write_text("\n".join(job) + "\n")


if __name__ == "__main__":
    main()

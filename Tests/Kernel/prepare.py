"""Writes the guest's frames and its job: prepare.py FOLDER [CASE]..."""

import sys
from pathlib import Path

import cases
import scene
from encode import encode
from situations.usb_cases import PICTURES


def main() -> None:
    share = Path(sys.argv[1])
    situations, feeds = cases.select(sys.argv[2:])
    for name in PICTURES:
        (share / f"{name}.frame").write_bytes(encode(scene.draw(cases.Feed(name, "MJPG")), "MJPG", "bt601"))
    job = [f"PYTHONPATH=/share python3 -B -m situations {' '.join(situations)}"] if situations else []
    job += ["source /share/guest.sh", "start_daemon || exit"] if feeds else []
    for feed in feeds:
        frame = encode(scene.draw(feed), feed.fourcc, feed.matrix)
        (share / f"{feed.name}.frame").write_bytes(frame + bytes(feed.slack))
        job.append(f"run_case {feed.name} {feed.step}")
    (share / "job.sh").write_text("\n".join(job) + "\n")


if __name__ == "__main__":
    main()

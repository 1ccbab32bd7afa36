"""Writes the guests' frames and jobs: prepare.py FOLDER [CASE]..."""

import sys
from pathlib import Path

import cases
import scene
from encode import encode
from situations.usb_cases import PICTURES


def job(situations: list[str], feeds: list[cases.Feed]) -> list[str]:
    steps = [f"PYTHONPATH=/share python3 -B -m situations {' '.join(situations)}"] if situations else []
    steps += ["source /share/guest.sh", "start_daemon || exit"] if feeds else []
    return steps + [f"run_case {feed.name} {feed.step}" for feed in feeds]


def main() -> None:
    share = Path(sys.argv[1])
    situations, feeds = cases.select(sys.argv[2:])
    for name in PICTURES:
        (share / f"{name}.frame").write_bytes(encode(scene.draw(cases.Feed(name, "MJPG")), "MJPG", "bt601"))
    for feed in feeds:
        frame = encode(scene.draw(feed), feed.fourcc, feed.matrix)
        (share / f"{feed.name}.frame").write_bytes(frame + bytes(feed.slack))
    # The situations take about as long as three quarters of the feeds, so this gives two guests equal work.
    cut = len(feeds) - len(feeds) // 8
    for name, steps in {"first": job(situations, feeds[cut:]), "second": job([], feeds[:cut])}.items():
        if steps:
            (share / f"{name}.job").write_text("\n".join(steps) + "\n")


if __name__ == "__main__":
    main()

"""Checks what the guest recorded: judge.py FOLDER [CASE]..."""

import base64
import json
import math
import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cases
import numpy as np
import scene
from cases import Feed
from PIL import Image

CORNER_TOLERANCE = scene.MODULE / 2


class Failure(Exception):
    pass


def expect(condition: bool, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)


def output(folder: Path, name: str) -> str:
    """What a recorded command printed. It must have succeeded."""
    status = int((folder / f"{name}.status").read_text())
    expect(status == 0, f"{name} exited with {status}: {(folder / f'{name}.err').read_text().strip()}")
    return (folder / f"{name}.out").read_text()


def situation(folder: Path) -> None:
    verdict = (folder / "verdict").read_text()
    expect(verdict == "ok", verdict)


def pixels(feed: Feed, folder: Path) -> None:
    # Without this, a daemon that switched the device to an easier format could pass.
    device = output(folder, "format")
    expect(f"'{feed.fourcc}'" in device, f"the device ended in another format:\n{device}")
    if feed.stride:
        stride = int(re.findall(r"Bytes per Line\s*: (\d+)", device)[0])
        expect(stride == feed.stride, f"the stride was {stride}, not {feed.stride}")
    expect(("Multiplanar" in device) == feed.multi_planar, f"the device used the other API:\n{device}")

    output(folder, "snapshot")
    texture = Image.open(folder / "texture.png")
    expect(texture.size == feed.size, f"the texture is {texture.size}, not {feed.size}")
    found = np.asarray(texture.convert("RGBA")).astype(int)
    expect((found[..., 3] == 255).all(), "the texture is not opaque")
    wanted = scene.draw(feed)
    error = np.abs(found[..., :3] - wanted).max(axis=2)
    if feed.fourcc == "MJPG":
        # A JPEG decoder may blend chroma with the next pixel's, so the pixels beside an edge are free.
        edge = (wanted[:, 1:] != wanted[:, :-1]).any(axis=2)
        error[:, 1:][edge] = error[:, :-1][edge] = 0
    y, x = np.unravel_index(error.argmax(), error.shape)
    expect(error[y, x] <= feed.tolerance, f"pixel {x},{y} is {found[y, x, :3]}, not {wanted[y, x]}")


def barcode(feed: Feed, folder: Path) -> None:
    codes = [json.loads(line) for line in output(folder, "watch").splitlines()]
    read = [(code["format"], code["text"], base64.b64decode(code["barcodeBytes"])) for code in codes]
    expect(read == [("QR_CODE", feed.text, feed.text.encode())], f"read {read}")
    corners = [(codes[0][f"x{number}"], codes[0][f"y{number}"]) for number in range(1, 5)]
    worst = max(map(math.dist, corners, scene.corners()))
    expect(worst <= CORNER_TOLERANCE, f"the corners are {corners}, not {scene.corners()}")
    expect((folder / "released").exists(), "the daemon kept the device open after its client left")


def passes(title: str, check: Callable[[Path], None], folder: Path) -> bool:
    try:
        check(folder)
    except (Failure, OSError, LookupError, ValueError) as error:
        print(f"FAIL {title}: {error}\n     see {folder}")
        return False
    print(f"ok   {title}")
    return True


def main() -> int:
    out = Path(sys.argv[1])
    situations, feeds = cases.select(sys.argv[2:])
    results = [passes(name, situation, out / name) for name in situations]
    results += [
        passes(f"{feed.name} {check.__name__}", partial(check, feed), out / feed.name)
        for feed in feeds
        for check in (pixels, barcode)
    ]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

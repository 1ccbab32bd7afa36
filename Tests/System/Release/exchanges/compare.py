"""Says where today's answer differs from the release's in a way that a released client could notice."""

import json
from collections.abc import Iterator
from typing import Any

import wire
from rig import Step

# Only their types must agree.
VARYING = frozenset(
    ["pid", "uptimeMs", "bufferedBytes", "framesCaptured", "framesScanned", "median", "p95", "max"]
    + ["bridged", "zbar", "zxing", "trackingId", "frame", "timestamp"]
    # A JPEG.
    + ["bytes"]
    # Words for people.
    + ["message", "details", "error"]
)
# Corners and angles are measurements. This is one module of the recorded QR codes.
CORNER_PIXELS = 4
ANGLE_DEGREES = 2
CORNERS = frozenset(f"{axis}{corner}" for axis in "xy" for corner in range(1, 5))


def step_differences(step: Step, seen: Any) -> list[str]:
    return list(differences(_meaning(step, step.get("seen")), _meaning(step, seen)))


def _meaning(step: Step, seen: Any) -> Any:
    if step["do"] in ("reply", "event"):
        return _frame(seen)
    if step["do"] == "rest":
        return [_frame(raw) for raw in seen]
    if step["do"] == "run" and ("--json" in step["arguments"] or step["arguments"][0] == "call"):
        return {**seen, "output": [json.loads(line) for line in seen["output"]]}
    return seen


def _frame(raw: str) -> dict[str, Any]:
    parsed = wire.parse(bytes.fromhex(raw))
    if parsed.get("code") == "no_camera":
        parsed["fixedMessage"] = parsed["message"]
    return parsed


def differences(old: Any, new: Any, path: str = "") -> Iterator[str]:
    """A map may gain keys, and the status formats. Nothing else may be added, and nothing lost."""
    if path.endswith("/formats") and isinstance(new, list):
        new = [name for name in new if name in old]
    if type(old) is not type(new) or (isinstance(old, list) and len(old) != len(new)):
        yield f"{path}: was {old!r}, is {new!r}"
    elif isinstance(old, dict):
        for key, value in old.items():
            if key in new:
                yield from differences(value, new[key], f"{path}/{key}")
            else:
                yield f"{path}/{key}: was {value!r}, is missing"
    elif isinstance(old, list):
        for index, value in enumerate(old):
            yield from differences(value, new[index], f"{path}/{index}")
    elif not _agree(old, new, path):
        yield f"{path}: was {old!r}, is {new!r}"


def _agree(old: Any, new: Any, path: str) -> bool:
    key = path.rpartition("/")[2]
    if "/content/" in path:
        return old == new
    if key in CORNERS:
        return abs(old - new) <= CORNER_PIXELS
    if key == "angle":
        return abs((old - new + 180) % 360 - 180) <= ANGLE_DEGREES
    return key in VARYING or old == new

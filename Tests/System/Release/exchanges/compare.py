"""Says where today's answer differs from the release's in a way that a released client could notice."""

import json
from array import array
from collections.abc import Iterator
from typing import Any

from bridged import codec
from bridged.connection import Message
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
    message = Message.from_bytes(bytes.fromhex(raw))
    values = codec.decode(message.payload)
    parsed = {"id": message.id, "isReply": message.is_reply, "channel": message.channel}
    # The release wrote each value in its shortest form, and no typed list but bytes.
    parsed["isPlainlyEncoded"] = codec.encode(*values) == message.payload and not _has_typed_list(values)
    if not message.is_reply:
        names = ["event", "argument"]
    elif message.payload.startswith(codec.FAILURE):
        names = ["envelope", "code", "message", "details"]
    else:
        names = ["envelope", "result"] if values else []
    parsed |= zip(names, values, strict=True)
    parsed["values"] = len(values)
    if parsed.get("code") == "no_camera":
        parsed["fixedMessage"] = parsed["message"]
    return parsed


def _has_typed_list(value: Any) -> bool:
    if isinstance(value, dict):
        return _has_typed_list(list(value.values()))
    return any(map(_has_typed_list, value)) if isinstance(value, list) else isinstance(value, array)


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

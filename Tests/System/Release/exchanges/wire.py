"""The socket's frames and Flutter's codec, written from protocol.md and sharing nothing with the daemon."""

import io
import struct
from typing import Any

HEADER = struct.Struct("<IIBxH")
SCAN_CHANNEL = "barcode_scan"
INT32 = range(-(1 << 31), 1 << 31)


class Float64List(list[float]):
    """A list that is sent as a typed list."""


def frame(payload: bytes, call_id: int, channel: str = SCAN_CHANNEL) -> bytes:
    return HEADER.pack(len(payload), call_id, 0, len(channel)) + channel.encode() + payload


def encode(*values: Any) -> bytes:
    out = bytearray()
    for value in values:
        _write(value, out)
    return bytes(out)


def _write(value: Any, out: bytearray) -> None:
    if value is None or isinstance(value, bool):
        out.append((None, True, False).index(value))
    elif isinstance(value, int):
        out += struct.pack("<Bi", 3, value) if value in INT32 else struct.pack("<Bq", 4, value)
    elif isinstance(value, float):
        out.append(6)
        out += bytes(-len(out) % 8) + struct.pack("<d", value)
    elif isinstance(value, str):
        out += _sized(7, len(value.encode())) + value.encode()
    elif isinstance(value, bytes):
        out += _sized(8, len(value)) + value
    elif isinstance(value, Float64List):
        out += _sized(11, len(value))
        out += bytes(-len(out) % 8) + struct.pack(f"<{len(value)}d", *value)
    elif isinstance(value, list):
        out += _sized(12, len(value))
        for item in value:
            _write(item, out)
    else:
        out += _sized(13, len(value))
        for key, item in value.items():
            _write(key, out)
            _write(item, out)


def _sized(tag: int, size: int) -> bytes:
    return bytes([tag, size]) if size < 254 else struct.pack("<BBH", tag, 254, size)


def is_reply(raw: bytes) -> bool:
    return HEADER.unpack_from(raw)[2] == 1


def parse(raw: bytes) -> dict[str, Any]:
    """A frame from the daemon. It refuses any tag that the release did not write."""
    _, call_id, kind, name_length = HEADER.unpack_from(raw)
    body = raw[HEADER.size :]
    parsed: dict[str, Any] = {"id": call_id, "kind": kind, "reserved": raw[9], "channel": body[:name_length]}
    payload = io.BytesIO(body[name_length:])
    if not is_reply(raw):
        parsed.update(event=_read(payload), argument=_read(payload))
    else:
        parsed["envelope"] = payload.read(1)
        if parsed["envelope"] == b"\0":
            parsed["result"] = _read(payload)
        elif parsed["envelope"] == b"\1":
            parsed.update(code=_read(payload), message=_read(payload), details=_read(payload))
    parsed["trailing"] = payload.read()
    return parsed


def _read(stream: io.BytesIO) -> Any:
    def number(layout: str) -> Any:
        return struct.unpack(layout, stream.read(struct.calcsize(layout)))[0]

    tag = number("B")
    if tag <= 2:
        return (None, True, False)[tag]
    if tag == 3:
        return number("<i")
    if tag == 4:
        value = number("<q")
        if value in INT32:
            raise ValueError(f"{value} is written in eight bytes, and fits in four")
        return value
    if tag == 6:
        stream.read(-stream.tell() % 8)
        return number("<d")
    size = number("B")
    if size >= 254:
        size = number("<H" if size == 254 else "<I")
    if tag == 7:
        return stream.read(size).decode()
    if tag == 8:
        return stream.read(size)
    if tag == 12:
        return [_read(stream) for _ in range(size)]
    if tag == 13:
        return {_read(stream): _read(stream) for _ in range(size)}
    raise ValueError(f"a value has the tag {tag}")

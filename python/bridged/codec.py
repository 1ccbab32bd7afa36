"""Flutter's standard message codec.

Null, bools, ints, doubles, strings, lists and maps are Python's own. A Uint8List is `bytes`, and the other
typed lists are `array.array`s of "i", "q", "f" and "d".
"""

import struct
from array import array
from collections.abc import Mapping
from typing import Any

from .errors import ProtocolError

NULL, TRUE, FALSE, INT32, INT64, LARGE_INT, DOUBLE, STRING, BYTES = range(9)
LIST, MAP = 12, 13
TYPED_LIST_TAGS: dict[str, int] = {"i": 9, "q": 10, "d": 11, "f": 14}
TYPED_LIST_CODES: dict[int, str] = {tag: code for code, tag in TYPED_LIST_TAGS.items()}
# A size's first byte is the size itself, or one of these, which say how it follows.
SIZE_IN_16_BITS, SIZE_IN_32_BITS = 254, 255
# The daemon's own limit, which is well within Python's on recursion.
MAX_NESTING: int = 128
# The first byte of a reply. Each reads as a value too: null and true.
SUCCESS, FAILURE = b"\0", b"\1"


def encode(*values: Any) -> bytes:
    """One payload. A call or an event is two values: its name and its argument."""
    writer = _Writer()
    for value in values:
        writer.write(value)
    return bytes(writer.payload)


def encode_success(result: Any) -> bytes:
    return encode(None, result)


def encode_failure(code: str, message: str | None, details: Any = None) -> bytes:
    return encode(True, code, message, details)


def decode(payload: bytes) -> list[Any]:
    """All the values of one payload."""
    reader = _Reader(payload)
    values = []
    while reader.offset < len(payload):
        values.append(reader.read(depth=0))
    return values


class _Writer:
    def __init__(self) -> None:
        self.payload: bytearray = bytearray()

    def write(self, value: Any) -> None:
        match value:
            case None:
                self.payload.append(NULL)
            case bool():
                self.payload.append(TRUE if value else FALSE)
            case int():
                self._integer(value)
            case float():
                self.payload.append(DOUBLE)
                self._aligned(struct.pack("<d", value), 8)
            case str():
                self._blob(STRING, value.encode())
            case bytes() | bytearray() | memoryview():
                self._blob(BYTES, bytes(value))
            case array() if value.typecode in TYPED_LIST_TAGS:
                self._sized(TYPED_LIST_TAGS[value.typecode], len(value))
                self._aligned(value.tobytes(), value.itemsize)
            case list() | tuple():
                self._sized(LIST, len(value))
                for item in value:
                    self.write(item)
            case Mapping():
                self._sized(MAP, len(value))
                for key, item in value.items():
                    self.write(key)
                    self.write(item)
            case _:
                raise TypeError(f"the codec has no type for a {type(value).__name__}")

    def _integer(self, value: int) -> None:
        if -(1 << 31) <= value < 1 << 31:
            self.payload += struct.pack("<Bi", INT32, value)
        elif -(1 << 63) <= value < 1 << 63:
            self.payload += struct.pack("<Bq", INT64, value)
        else:
            raise OverflowError(f"{value} does not fit in the codec's 64 bits")

    def _sized(self, tag: int, size: int) -> None:
        if size < SIZE_IN_16_BITS:
            self.payload += struct.pack("<BB", tag, size)
        elif size < 1 << 16:
            self.payload += struct.pack("<BBH", tag, SIZE_IN_16_BITS, size)
        else:
            self.payload += struct.pack("<BBI", tag, SIZE_IN_32_BITS, size)

    def _blob(self, tag: int, data: bytes) -> None:
        self._sized(tag, len(data))
        self.payload += data

    def _aligned(self, data: bytes, width: int) -> None:
        self.payload += bytes(-len(self.payload) % width) + data


class _Reader:
    def __init__(self, payload: bytes) -> None:
        self._payload: bytes = payload
        self.offset: int = 0

    def read(self, depth: int) -> Any:
        if depth > MAX_NESTING:
            raise ProtocolError(f"values are nested more than {MAX_NESTING} deep")
        tag = self._take(1)[0]
        if tag in (NULL, TRUE, FALSE):
            return (None, True, False)[tag]
        if tag in (INT32, INT64):
            return int.from_bytes(self._take(4 if tag == INT32 else 8), "little", signed=True)
        if tag == DOUBLE:
            return self._array("d", 1)[0]
        if tag in (STRING, LARGE_INT):
            return self._string()
        if tag == BYTES:
            return self._take(self._size())
        if tag in TYPED_LIST_CODES:
            return self._array(TYPED_LIST_CODES[tag], self._size())
        if tag == LIST:
            return [self.read(depth + 1) for _ in range(self._size())]
        if tag == MAP:
            return self._map(depth + 1)
        raise ProtocolError(f"a value has the unknown tag {tag}")

    def _take(self, count: int) -> bytes:
        start = self.offset
        self.offset += count
        if self.offset > len(self._payload):
            raise ProtocolError("a value is cut short")
        return self._payload[start : self.offset]

    def _size(self) -> int:
        first = self._take(1)[0]
        if first < SIZE_IN_16_BITS:
            return first
        return int.from_bytes(self._take(2 if first == SIZE_IN_16_BITS else 4), "little")

    def _string(self) -> str:
        try:
            return self._take(self._size()).decode()
        except UnicodeDecodeError as error:
            raise ProtocolError("a string is not UTF-8") from error

    def _array(self, code: str, count: int) -> "array[Any]":
        width = struct.calcsize(code)
        self._take(-self.offset % width)
        return array(code, self._take(count * width))

    def _map(self, depth: int) -> dict[Any, Any]:
        try:
            return {self.read(depth): self.read(depth) for _ in range(self._size())}
        except TypeError as error:
            raise ProtocolError("a map has a list or a map as a key") from error

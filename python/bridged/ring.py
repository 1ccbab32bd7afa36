"""A camera's frames, read from shared memory by the steps of protocol.md."""

import contextlib
import fcntl
import mmap
import os
import socket
import struct
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from .errors import Disconnected, ProtocolError
from .waiting import DEFAULT_TIMEOUT, Deadline

MAGIC, VERSION, PIXEL_BYTES = b"BRDG", 1, 4
# Magic, version, bytes a pixel, slot count, the offset of the pixels, and the bytes of a slot.
HEADER: struct.Struct = struct.Struct("<4sIIIQQ")
LATEST_OFFSET, SLOTS_OFFSET = 32, 64
# Frame number, capture time, width and height.
SLOT: struct.Struct = struct.Struct("<QqII8x")
# A ticket is `frame * 256 + slot`.
TICKET_SLOTS, TICKET_BYTES = 256, 8
SIZE_SEALS: int = fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_GROW


@dataclass(frozen=True)
class Frame:
    """A copy of one frame. `timestamp` is its capture time, in microseconds of `time.monotonic()`."""

    number: int
    timestamp: int
    width: int
    height: int
    # R, G, B and A, top row first, with no padding.
    pixels: bytes = field(repr=False)

    def pixel(self, x: int, y: int) -> tuple[int, int, int]:
        """Its red, green and blue."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"{x},{y} lies outside a frame of {self.width}x{self.height}")
        start = PIXEL_BYTES * (y * self.width + x)
        red, green, blue = self.pixels[start : start + 3]
        return red, green, blue


class Ring:
    """One reader of a texture, from `Client.attach`. The descriptors stay the caller's to close."""

    def __init__(self, descriptors: Sequence[int], timeout: float = DEFAULT_TIMEOUT) -> None:
        if len(descriptors) != 3:
            raise ProtocolError(f"a ring has three descriptors, not {len(descriptors)}")
        frames, pin, wake = descriptors
        self.timeout: float = timeout
        # The number of the frame that `next_frame` gave last.
        self.taken_number: int = 0
        with contextlib.ExitStack() as resources:
            # It closes last, since that gives up the pin.
            self._wake: socket.socket = resources.enter_context(socket.socket(fileno=os.dup(wake)))
            self._memory: mmap.mmap = resources.enter_context(_map(frames, SLOTS_OFFSET, mmap.ACCESS_READ))
            pin_memory = resources.enter_context(_map(pin, TICKET_BYTES, mmap.ACCESS_WRITE))
            self._latest: memoryview = resources.enter_context(_ticket_at(self._memory, LATEST_OFFSET))
            self._pin: memoryview = resources.enter_context(_ticket_at(pin_memory, 0))
            self._slot_count, self._pixels_offset, self._slot_bytes = _layout(self._memory)
            self._resources: contextlib.ExitStack = resources.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    @property
    def latest_number(self) -> int:
        """The number of the newest frame, or 0 while there is none."""
        return self._latest[0] // TICKET_SLOTS

    def next_frame(self, *, timeout: float | None = None) -> Frame:
        """The newest frame, as soon as it is newer than the one that this gave last."""
        deadline = Deadline(self.timeout if timeout is None else timeout)
        while self.latest_number <= self.taken_number:
            if not deadline.poll(self._wake):
                raise deadline.error(f"a frame after number {self.taken_number}")
            if not self._wake.recv(mmap.PAGESIZE) and self.latest_number <= self.taken_number:
                raise Disconnected("the ring has closed: the camera has stopped, or its frames have grown")
        try:
            self.taken_number, slot = divmod(self._pin_latest(), TICKET_SLOTS)
            return self._copy(slot)
        finally:
            _fence()
            self._pin[0] = 0

    def _pin_latest(self) -> int:
        while True:
            ticket = self._latest[0]
            self._pin[0] = ticket
            _fence()
            if self._latest[0] == ticket:
                _fence()
                return ticket

    def _copy(self, slot: int) -> Frame:
        if slot >= self._slot_count:
            raise ProtocolError(f"the ring has no slot {slot}")
        number, timestamp, width, height = SLOT.unpack_from(self._memory, SLOTS_OFFSET + SLOT.size * slot)
        size = PIXEL_BYTES * width * height
        if size > self._slot_bytes:
            raise ProtocolError(f"a frame of {width}x{height} does not fit its slot")
        start = self._pixels_offset + self._slot_bytes * slot
        return Frame(number, timestamp, width, height, self._memory[start : start + size])


def _map(descriptor: int, least_bytes: int, access: int) -> mmap.mmap:
    if fcntl.fcntl(descriptor, fcntl.F_GET_SEALS) & SIZE_SEALS != SIZE_SEALS:
        raise ProtocolError("the ring's memory is not sealed against resizing")
    if os.fstat(descriptor).st_size < least_bytes:
        raise ProtocolError("the ring's memory is too small")
    return mmap.mmap(descriptor, 0, access=access)


def _ticket_at(memory: mmap.mmap, offset: int) -> memoryview:
    """A view whose one item is loaded and stored as an aligned whole."""
    return memoryview(memory)[offset : offset + TICKET_BYTES].cast("Q")


def _layout(memory: mmap.mmap) -> tuple[int, int, int]:
    magic, version, pixel_bytes, slot_count, pixels_offset, slot_bytes = HEADER.unpack_from(memory)
    if (magic, version, pixel_bytes) != (MAGIC, VERSION, PIXEL_BYTES):
        raise ProtocolError(f"the ring is of an unknown kind: {magic!r}, version {version}")
    if max(SLOTS_OFFSET + SLOT.size * slot_count, pixels_offset + slot_bytes * slot_count) > len(memory):
        raise ProtocolError("the ring's slots lie outside its memory")
    return slot_count, pixels_offset, slot_bytes


def _fence() -> None:
    """Python has no memory fence, but on x86-64 and arm64 no access passes a release and then an acquire."""
    lock = threading.Lock()
    lock.acquire()
    lock.release()
    lock.acquire()

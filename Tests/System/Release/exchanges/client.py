"""A connection that keeps the daemon's frames as bytes."""

import contextlib
import fcntl
import mmap
import os
import socket
import struct
import zlib
from pathlib import Path
from typing import Any

import wire

PATIENCE_SECONDS = 60
KNOWN_STATES = ("lost", "back", "resized", "stopped")
# Offsets in the ring's frame memory.
LATEST = 32
SLOTS = 64
SLOT = struct.Struct("<QqII8x")


class Client:
    """Replies and events queue apart, since either may overtake the other."""

    def __init__(self, path: Path) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE_SECONDS)
        self.socket.connect(str(path))
        self.replies: list[bytes] = []
        self.events: list[bytes] = []
        self.descriptors: list[int] = []

    def close(self) -> None:
        self.socket.close()
        for descriptor in self.descriptors:
            os.close(descriptor)

    def take(self, queue: list[bytes]) -> bytes:
        while not queue:
            if not self._read_frame():
                raise ConnectionError("the daemon hung up")
        return queue.pop(0)

    def take_rest(self) -> list[bytes]:
        """Waits for the daemon to hang up, and gives every frame that has not been taken."""
        while self._read_frame():
            pass
        return self.replies + self.events

    def read_ring(self) -> dict[str, Any]:
        """Pins a frame of the ring that was attached last."""
        frames_file, pin_file, wake = self.descriptors[-3:]
        with (
            mmap.mmap(frames_file, 0, prot=mmap.PROT_READ) as frames,
            mmap.mmap(pin_file, 0) as pin,
            socket.socket(fileno=os.dup(wake)) as waker,
        ):
            waker.settimeout(PATIENCE_SECONDS)
            while not any(pin[:8]) or pin[:8] != frames[LATEST : LATEST + 8]:
                if not waker.recv(64):
                    raise ConnectionError("the ring closed")
                pin[:8] = frames[LATEST : LATEST + 8]
            number, slot = divmod(int.from_bytes(pin[:8], "little"), 256)
            slot_number, captured, width, height = SLOT.unpack_from(frames, SLOTS + SLOT.size * slot)
            pixels_offset, slot_bytes = struct.unpack_from("<QQ", frames, 16)
            start = pixels_offset + slot_bytes * slot
            return {
                "descriptors": len(self.descriptors),
                "seals": [fcntl.fcntl(file, fcntl.F_GET_SEALS) for file in (frames_file, pin_file)],
                "header": frames[:LATEST].hex(),
                "slotHasTheTicketsFrame": slot_number == number,
                "timestamp": captured,
                "width": width,
                "height": height,
                "pixelsCRC": zlib.crc32(frames[start : start + 4 * width * height]),
            }

    def _read_frame(self) -> bool:
        header = self._read(wire.HEADER.size)
        if not header:
            return False
        length, _, _, name_length = wire.HEADER.unpack(header)
        raw = header + self._read(name_length + length)
        if wire.is_reply(raw):
            self.replies.append(raw)
        elif _is_known(wire.parse(raw)):
            self.events.append(raw)
        return True

    def _read(self, count: int) -> bytes:
        data = b""
        # A daemon that hangs up with input unread resets the connection.
        with contextlib.suppress(ConnectionResetError):
            while len(data) < count:
                part, descriptors, _, _ = socket.recv_fds(self.socket, count - len(data), 3)
                if not part:
                    break
                data += part
                self.descriptors += descriptors
        return data


def _is_known(event: dict[str, Any]) -> bool:
    """The release's protocol tells clients to pass over events and states that they do not know."""
    if event["event"] == "onCameraState":
        return event["argument"]["state"] in KNOWN_STATES
    return event["event"] in ("onBarcodeDetected", "onScanHint")

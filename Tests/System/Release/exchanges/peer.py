"""One client of an exchange, which keeps the daemon's messages as they came."""

import contextlib
import fcntl
import os
import zlib
from pathlib import Path
from typing import Any

from bridged import Disconnected, Ring, codec
from bridged.connection import Connection, Message
from bridged.ring import LATEST_OFFSET

PATIENCE_SECONDS = 60
KNOWN_STATES = ("lost", "back", "resized", "stopped")


class Peer:
    """Replies and events queue apart, since either may overtake the other."""

    def __init__(self, path: Path) -> None:
        self.connection = Connection.open(path, PATIENCE_SECONDS)
        self.replies: list[bytes] = []
        self.events: list[bytes] = []
        self.descriptors: list[int] = []

    def close(self) -> None:
        self.connection.close()
        for descriptor in self.descriptors:
            os.close(descriptor)

    def take(self, queue: list[bytes]) -> bytes:
        while not queue:
            self._receive()
        return queue.pop(0)

    def take_rest(self) -> list[bytes]:
        """Waits for the daemon to hang up, and gives every message that has not been taken."""
        with contextlib.suppress(Disconnected):
            while True:
                self._receive()
        assert not self.connection.is_within_message, "the daemon hung up within a message"
        return self.replies + self.events

    def read_ring(self) -> dict[str, Any]:
        """A frame of the ring that was attached last."""
        frames_file, pin_file, _ = self.descriptors[-3:]
        with Ring(self.descriptors[-3:], PATIENCE_SECONDS) as ring:
            frame = ring.next_frame()
        return {
            "descriptors": len(self.descriptors),
            "seals": [fcntl.fcntl(file, fcntl.F_GET_SEALS) for file in (frames_file, pin_file)],
            "header": os.pread(frames_file, LATEST_OFFSET, 0).hex(),
            "slotHasTheTicketsFrame": frame.number == ring.taken_number,
            "timestamp": frame.timestamp,
            "width": frame.width,
            "height": frame.height,
            "pixelsCRC": zlib.crc32(frame.pixels),
        }

    def _receive(self) -> None:
        message = self.connection.receive(PATIENCE_SECONDS)
        assert message, "the daemon is silent"
        self.descriptors += message.descriptors
        if message.is_reply:
            self.replies.append(bytes(message))
        elif _is_known(message):
            self.events.append(bytes(message))


def _is_known(event: Message) -> bool:
    """The release's protocol tells clients to pass over events and states that they do not know."""
    name, argument = codec.decode(event.payload)
    if name == "onCameraState":
        return argument["state"] in KNOWN_STATES
    return name in ("onBarcodeDetected", "onScanHint")

"""Whole messages over the daemon's socket, with the descriptors that they carry."""

import os
import select
import socket
import struct
from array import array
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from .errors import Disconnected, ProtocolError
from .waiting import Deadline

SCAN_CHANNEL: str = "barcode_scan"
TEXTURE_CHANNEL: str = "bridged/texture"
# The payload's length, the id, the kind, a reserved byte, and the length of the channel's name.
HEADER: struct.Struct = struct.Struct("<IIBBH")
MAX_PAYLOAD_BYTES: int = 64 << 20
# The reply to `attach` carries the most.
MAX_DESCRIPTORS: int = 3


@dataclass
class Message:
    """A call, an event or a reply. Whoever receives one must close its descriptors."""

    payload: bytes
    # 0 asks for no reply.
    id: int = 0
    # A reply has none.
    channel: str = SCAN_CHANNEL
    is_reply: bool = False
    descriptors: list[int] = field(default_factory=list)

    @classmethod
    def reply(cls, payload: bytes, call_id: int) -> Self:
        return cls(payload, call_id, channel="", is_reply=True)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        length, message_id, kind, _, name_length = HEADER.unpack_from(data)
        start = HEADER.size + name_length
        channel = data[HEADER.size : start].decode(errors="surrogateescape")
        return cls(data[start : start + length], message_id, channel, is_reply=kind == 1)

    def __bytes__(self) -> bytes:
        name = self.channel.encode(errors="surrogateescape")
        return HEADER.pack(len(self.payload), self.id, self.is_reply, 0, len(name)) + name + self.payload

    def close_descriptors(self) -> None:
        while self.descriptors:
            os.close(self.descriptors.pop())


class Connection:
    """Owns a connected socket. A wait that runs out in the middle of a message loses none of it."""

    def __init__(self, link: socket.socket) -> None:
        self.socket: socket.socket = link
        self._whole: deque[Message] = deque()
        self._partial: bytearray = bytearray()
        self._descriptors: list[int] = []
        self._has_ended: bool = False

    @classmethod
    def open(cls, path: str | os.PathLike[str], timeout: float) -> Self:
        link = socket.socket(socket.AF_UNIX)
        link.settimeout(timeout)
        try:
            link.connect(os.fspath(path))
        except OSError as error:
            link.close()
            raise Disconnected(f"cannot connect to {path}: {error.strerror or error}") from error
        return cls(link)

    @property
    def is_within_message(self) -> bool:
        return bool(self._partial)

    def close(self) -> None:
        self._has_ended = True
        self.socket.close()
        while self._whole:
            self._whole.pop().close_descriptors()
        while self._descriptors:
            os.close(self._descriptors.pop())

    def send(self, data: bytes, timeout: float, descriptors: Sequence[int] = ()) -> None:
        """Reads as it writes, since the daemon takes no input while output waits for this client.

        If the daemon hangs up meanwhile, `receive` gives what it said last, and then fails.
        """
        deadline = Deadline(timeout)
        rest = memoryview(data)
        rights = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array("i", descriptors))] if descriptors else []
        while rest and not self._has_ended:
            ready = deadline.poll(self.socket, select.POLLIN | select.POLLOUT)
            if ready & select.POLLOUT:
                try:
                    rest = rest[self.socket.sendmsg([rest], rights, socket.MSG_DONTWAIT) :]
                except ConnectionError:
                    return
                rights = []
            elif ready and deadline.remaining:
                self._read_some()
            else:
                # Whatever followed half a message would be taken for its rest.
                self.close()
                raise deadline.error("the daemon to take a message")

    def receive(self, timeout: float) -> Message | None:
        """The next message, or None if the time runs out first."""
        deadline = Deadline(timeout)
        while not self._whole:
            if self._has_ended:
                raise Disconnected("the connection to the daemon has closed")
            if not deadline.poll(self.socket):
                return None
            self._read_some()
        return self._whole.popleft()

    def _read_some(self) -> None:
        """Never reads past the end of a message, so that descriptors stay with their own."""
        room = socket.CMSG_SPACE(MAX_DESCRIPTORS * array("i").itemsize)
        try:
            data, rights, _, _ = self.socket.recvmsg(self._missing(), room, socket.MSG_CMSG_CLOEXEC)
        except ConnectionResetError:
            # A daemon that hangs up with input unread resets the connection.
            data, rights = b"", []
        for _, _, numbers in rights:
            self._descriptors += array("i", numbers)
        self._partial += data
        if not data:
            self._has_ended = True
        elif not self._missing():
            message = Message.from_bytes(bytes(self._partial))
            message.descriptors = self._descriptors
            self._whole.append(message)
            self._partial = bytearray()
            self._descriptors = []

    def _missing(self) -> int:
        """How many bytes the header still lacks, or else the rest of the message."""
        if len(self._partial) < HEADER.size:
            return HEADER.size - len(self._partial)
        length, _, kind, reserved, name_length = HEADER.unpack_from(self._partial)
        if kind > 1 or reserved or length > MAX_PAYLOAD_BYTES:
            raise ProtocolError(f"{self._partial[: HEADER.size].hex()} is not the header of a message")
        return int(HEADER.size + name_length + length - len(self._partial))

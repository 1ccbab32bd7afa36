"""A daemon that a test plays by hand, to give the C client answers that the real one never would."""

import contextlib
import fcntl
import os
import socket
import struct
import threading
import time

from bridged.codec import encode, encode_success
from bridged.connection import Connection, Message
from rig import PATIENCE_SECONDS

HEARTBEAT_SECONDS = 0.5


def greeting(version):
    return encode_success({"version": version})


def ring(version=1, slot_bytes=16):
    """One slot, which holds a frame of 2 x 2."""
    header = struct.pack("<4s3I3Q24xQq2I", b"BRDG", version, 4, 1, 1024, slot_bytes, 1 << 8, 1, 0, 2, 2)
    return header.ljust(1024 + 16, b"\0")


class FakeDaemon(contextlib.ExitStack):
    def __init__(self, path):
        super().__init__()
        self.listener = self.enter_context(socket.socket(socket.AF_UNIX))
        self.listener.bind(str(path))
        self.listener.listen()
        self.listener.settimeout(PATIENCE_SECONDS)
        self.writing = threading.Lock()

    def accept(self, hello=None):
        self.link = self.enter_context(self.listener.accept()[0])
        self.link.settimeout(PATIENCE_SECONDS)
        self._connection = Connection(self.link)
        self.answer("hello", greeting("99.0.0") if hello is None else hello)
        threading.Thread(target=self._beat, args=[self.link], daemon=True).start()

    def _beat(self, link):
        with contextlib.suppress(OSError):
            while True:
                time.sleep(HEARTBEAT_SECONDS)
                self.event(encode("onHeartbeat", None), link)

    def answer(self, method, payload, files=()):
        """The client's next call must be of this method. Gives that call's payload."""
        call = self._connection.receive(PATIENCE_SECONDS)
        assert call and call.payload.startswith(encode(method))
        if call.id:
            with self.writing:
                socket.send_fds(self.link, [bytes(Message.reply(payload, call.id))], files)
        return call.payload

    def start(self):
        for method in ("startCamera", "getPreviewWidth", "getPreviewHeight"):
            self.answer(method, encode_success(2))

    def event(self, payload, link=None):
        with self.writing:
            (link or self.link).sendall(bytes(Message(payload)))

    def memory(self, contents, is_sealed=True):
        file = os.memfd_create("bridged-fake", os.MFD_ALLOW_SEALING)
        self.callback(os.close, file)
        os.write(file, contents)
        if is_sealed:
            fcntl.fcntl(file, fcntl.F_ADD_SEALS, fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_GROW)
        return file

    def ring_files(self):
        """What a good answer to `attach` carries."""
        wake, _writer = map(self.enter_context, socket.socketpair())
        return [self.memory(ring()), self.memory(bytes(8)), wake.fileno()]

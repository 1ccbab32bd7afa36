"""A client written from protocol.md, with as much of the codec as these cases use."""

import io
import mmap
import os
import select
import socket
import struct
import time

from .waiting import PATIENCE_SECONDS, wait_for

HEADER = struct.Struct("<IIBxH")


def encode(value):
    if value is None or isinstance(value, bool):
        return bytes([(None, True, False).index(value)])
    if isinstance(value, int):
        return struct.pack("<Bq", 4, value)
    if isinstance(value, str):
        text = value.encode()
        size = bytes([len(text)]) if len(text) < 254 else struct.pack("<BH", 254, len(text))
        return bytes([7]) + size + text
    return bytes([13, len(value)]) + b"".join(encode(part) for pair in value.items() for part in pair)


def decode(stream):
    def number(layout):
        return struct.unpack(layout, stream.read(struct.calcsize(layout)))[0]

    tag = number("B")
    if tag <= 2:
        return (None, True, False)[tag]
    if tag == 6:
        stream.read(-stream.tell() % 8)
    if tag <= 6:
        return number({3: "<i", 4: "<q", 6: "<d"}[tag])
    size = number("B")
    if size >= 254:
        size = number("<H" if size == 254 else "<I")
    if tag == 12:
        return [decode(stream) for _ in range(size)]
    if tag == 13:
        return {decode(stream): decode(stream) for _ in range(size)}
    return {7: bytes.decode, 8: bytes}[tag](stream.read(size))


class Refusal(Exception):
    def __init__(self, code, message, details):
        super().__init__(code, message, details)
        self.code, self.message, self.details = code, message, details


class Client:
    def __init__(self, path, is_emulated=False):
        # On an emulated processor one scan can take so long that the daemon rightly reports a stall.
        self._expects_stalls, self._is_stalled = is_emulated, False
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE_SECONDS)
        self.socket.connect(path)
        # Each onCameraState, and the text of each barcode, so far.
        self.states, self.texts = [], []
        self.texture = self._ring = None
        self._replies, self._descriptors = [], []

    def close(self):
        self.socket.close()
        while self._descriptors:
            os.close(self._descriptors.pop())

    def send(self, method, argument=None, channel="barcode_scan"):
        payload = encode(method) + encode(argument)
        self.socket.sendall(HEADER.pack(len(payload), 1, 0, len(channel)) + channel.encode() + payload)

    def has_reply(self):
        while select.select([self.socket], [], [], 0)[0]:
            self._read_frame()
        return bool(self._replies)

    def reply(self):
        self._read_until("a reply", lambda: self._replies)
        stream = self._replies.pop(0)
        if stream.read(1) != b"\0":
            raise Refusal(decode(stream), decode(stream), decode(stream))
        return decode(stream)

    def call(self, method, argument=None, channel="barcode_scan"):
        self.send(method, argument, channel)
        return self.reply()

    def refusal(self, method, argument=None):
        self.send(method, argument)
        return self.refusal_reply()

    def refusal_reply(self):
        try:
            result = self.reply()
        except Refusal as refusal:
            return refusal
        raise AssertionError(f"the call was not refused, and gave {result}")

    def cameras(self, key):
        return [camera[key] for camera in self.call("listCameras")]

    def controls(self, **argument):
        return {control["name"]: control for control in self.call("getControls", argument)}

    def set(self, **controls):
        return {control["name"]: control for control in self.call("setControls", {"controls": controls})}

    def start(self, **options):
        """Starts a camera in a mode that an emulated processor can keep up with, and sees frames."""
        self.texture = self.call("startCamera", {"width": 320, "fps": 10, **options})
        self.call("attach", self.texture, "bridged/texture")
        self._ring = mmap.mmap(self._descriptors[-3], 0, prot=mmap.PROT_READ)
        self.await_frames()

    @property
    def frame(self):
        """The number of the newest frame in the ring."""
        return struct.unpack_from("<Q", self._ring, 32)[0] >> 8

    def await_frames(self, count=2):
        wanted = self.frame + count
        wait_for("frames", lambda: self.frame >= wanted)

    def await_states(self, *states):
        """Waits until these are all the states that it has been told."""
        self._read_until(states, lambda: len(self.states) >= len(states))
        assert tuple(told["state"] for told in self.states) == states, self.states

    def await_recovery(self, *states):
        """The same, and then frames must flow into the ring of the texture that it had before."""
        self.await_states(*states)
        self.await_frames()
        assert self.call("startCamera") == self.texture
        self.await_states(*states)

    def next_text(self):
        self.has_reply()
        count = len(self.texts)
        self._read_until("a barcode", lambda: len(self.texts) > count)
        return self.texts[-1]

    def _read_until(self, what, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting for {what}; heard {self.states}"
            if select.select([self.socket], [], [], 1)[0]:
                self._read_frame()

    def _read_frame(self):
        length, _, is_reply, name_length = HEADER.unpack(self._read(HEADER.size))
        stream = io.BytesIO(self._read(name_length + length)[name_length:])
        if is_reply:
            self._replies.append(stream)
        elif decode(stream) == "onCameraState":
            self._note_state(decode(stream))
        else:
            self.texts += [code["text"] for code in decode(stream)]

    def _note_state(self, told):
        """Keeps it, unless it only begins or ends an expected stall of the scanner."""
        if self._expects_stalls and told.get("message", "").startswith("nothing is being scanned"):
            self._is_stalled = True
            return
        if told["state"] == "back":
            was_stalled, self._is_stalled = self._is_stalled, False
            kept = [earlier["state"] for earlier in self.states]
            if was_stalled and kept.count("lost") == kept.count("back"):
                return
        self.states.append(told)

    def _read(self, count):
        data = b""
        while len(data) < count:
            part, descriptors, _, _ = socket.recv_fds(self.socket, count - len(data), 3)
            assert part, "the daemon hung up"
            data += part
            self._descriptors += descriptors
        return data

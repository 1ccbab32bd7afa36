"""A USB video class 1.0 camera, plugged into the guest's own USB/IP host controller.

The kernel's real USB core and `uvcvideo` driver sit on top of it. It sends its frames by bulk or by
isochronous transfer.
"""

import errno
import select
import socket
import struct
import threading
import time
from pathlib import Path

from processes import until

CONTROLLER = Path("/sys/devices/platform/vhci_hcd.0")
HIGH_SPEED = 3
SUBMIT, UNLINK, SUBMITTED, UNLINKED = 1, 2, 3, 4
GET_STATUS, GET_DESCRIPTOR, SET_INTERFACE = 0, 6, 11
TO_INTERFACE = 1
SET_CUR, GET_CUR, GET_MIN, GET_MAX, GET_RES, GET_INFO, GET_DEF = 0x01, 0x81, 0x82, 0x83, 0x84, 0x86, 0x87
COMMIT = 2
VGA = (640, 480)
GREY_GUID = b"Y800" + bytes.fromhex("00001000800000aa00389b71")
FRAME_SECONDS = 0.1
# In units of 100 ns.
INTERVAL = 1_000_000
MAX_FRAME_BYTES = 1 << 19
BULK_PAYLOAD_BYTES, ISOCHRONOUS_PAYLOAD_BYTES = 1 << 14, 1 << 10
# A packet of an isochronous transfer: its offset, room, length and status.
PACKET = struct.Struct(">IIIi")

# The camera terminal's controls. Name: selector, bit in the descriptor, bytes, min, max, step, default.
MANUAL, APERTURE_PRIORITY = 1, 8
CONTROLS = {
    # Its "step" is the set of modes on offer.
    "exposure_mode": (2, 1, 1, 0, 0, MANUAL | APERTURE_PRIORITY, APERTURE_PRIORITY),
    "exposure": (4, 3, 4, 3, 2047, 1, 250),
    "focus": (6, 5, 2, 0, 250, 5, 0),
    "auto_focus": (8, 17, 1, 0, 1, 1, 1),
    "zoom": (11, 9, 2, 100, 500, 1, 100),
}


def descriptor(kind, layout, *fields):
    body = struct.pack("<" + layout, *fields)
    return bytes([len(body) + 2, kind]) + body


def configuration(sizes, is_grey, is_isochronous):
    """A control interface with a camera terminal, and a streaming interface with one format."""
    video, specific, endpoint = 0x0E, 0x24, 0x81
    offered = sum(1 << control[1] for control in CONTROLS.values()).to_bytes(3, "little")
    terminals = descriptor(specific, "BBH8xB3s", 2, 1, 0x0201, 3, offered)
    terminals += descriptor(specific, "BBHxBx", 3, 2, 0x0101, 1)
    if is_grey:
        mode = descriptor(specific, "BBB16sBB4x", 4, 1, len(sizes), GREY_GUID, 8, 1)
    else:
        mode = descriptor(specific, "BBBxB4x", 6, 1, len(sizes), 1)
    for number, size in enumerate(sizes, 1):
        rates = (1 << 20, 1 << 24, MAX_FRAME_BYTES, INTERVAL, 1, INTERVAL)
        mode += descriptor(specific, "BBxHHIIIIBI", 5 if is_grey else 7, number, *size, *rates)
    if is_isochronous:
        # The idle setting has no endpoint, so the host reserves bandwidth by choosing the other.
        transport = descriptor(4, "BBBBB2x", 1, 1, 1, video, 2)
        transport += descriptor(5, "BBHB", endpoint, 5, ISOCHRONOUS_PAYLOAD_BYTES, 1)
    else:
        transport = descriptor(5, "BBHx", endpoint, 2, 512)
    body = b"".join(
        [
            descriptor(11, "BBBB2x", 0, 2, video, 3),
            descriptor(4, "BxBBB2x", 0, 0, video, 1),
            descriptor(specific, "BHHIBB", 1, 0x0100, 13 + len(terminals), 48_000_000, 1, 1),
            terminals,
            descriptor(4, "BxBBB2x", 1, 0 if is_isochronous else 1, video, 2),
            descriptor(specific, "BBHBxB3xBx", 1, 1, 14 + len(mode), endpoint, 2, 1),
            mode,
            transport,
        ]
    )
    return descriptor(2, "HBBxBB", 9 + len(body), 2, 1, 0x80, 250) + body


class Webcam:
    def __init__(
        self, picture, serial, sizes=(VGA,), is_grey=False, is_isochronous=False, name="Test webcam"
    ):
        self.name = name
        self.sizes, self.is_grey, self.is_isochronous = sizes, is_grey, is_isochronous
        self._payload_bytes = ISOCHRONOUS_PAYLOAD_BYTES if is_isochronous else BULK_PAYLOAD_BYTES
        # The size that the host has chosen, and every one that it has chosen so far.
        self.size, self.chosen = sizes[0], []
        # Sizes that refuse to start, and sizes that send something other than `frame`.
        self.refused, self.frames_by_size = set(), {}
        # Sizes for which the bus has too little bandwidth left. Only isochronous transfers reserve any.
        self.too_demanding = set()
        self.good_frame = Path(f"/share/{picture}.frame").read_bytes()
        self.text = f"kernel/{picture}"
        self.serial = serial
        # Sent again and again, or None for silence. The frames in `once` go first.
        self.frame, self.once = self.good_frame, []
        # While `answers` is clear, a request to the camera hangs and sets `is_hanging`.
        self.answers, self.is_hanging = threading.Event(), threading.Event()
        self.answers.set()
        self.values = {}
        self._port = None

    def plug(self, port):
        """Powers up with default controls, and returns the capture node."""
        self.values = {name: control[-1] for name, control in CONTROLS.items()}
        self._socket, theirs = socket.socketpair()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        with theirs:
            (CONTROLLER / "attach").write_text(f"{port} {theirs.fileno()} {port + 1} {HIGH_SPEED}")
        self._port = port
        until(lambda: len(self._nodes()) == 2, "the capture and metadata nodes")
        until(lambda: all(Path("/dev", node.name).exists() for node in self._nodes()), "the driver")
        return next(f"/dev/{node.name}" for node in self._nodes() if (node / "index").read_text() == "0\n")

    def unplug(self):
        if self._port is None:
            return
        self.answers.set()
        self._socket.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._socket.close()
        until(lambda: not list(CONTROLLER.glob(f"usb*/*-{self._port + 1}")), "the device to go")
        self._port = None

    def is_asleep(self):
        (status,) = CONTROLLER.glob(f"usb*/*-{self._port + 1}/power/runtime_status")
        return status.read_text() == "suspended\n"

    def _nodes(self):
        return list(CONTROLLER.glob(f"usb*/*-{self._port + 1}/*:1.0/video4linux/video*"))

    def _serve(self):
        # The packets of the transfers that wait for video, by sequence number, and the payloads that wait.
        self._reads, payloads = {}, []
        due, parity = 0, 0
        try:
            while True:
                if select.select([self._socket], [], [], FRAME_SECONDS / 2)[0]:
                    self._receive()
                if self._reads and not payloads and time.monotonic() >= due:
                    frame = self.once.pop(0) if self.once else self.frames_by_size.get(self.size, self.frame)
                    if frame:
                        due, parity = time.monotonic() + FRAME_SECONDS, parity ^ 1
                        payloads = self._payloads(frame, parity)
                while self._reads and payloads:
                    self._send_video(next(iter(self._reads)), payloads)
        except (EOFError, ConnectionError):
            pass

    def _send_video(self, number, payloads):
        """Completes a transfer with the first of the payloads: one, or one for each of its packets."""
        packets = self._reads.pop(number)
        if not self.is_isochronous:
            self._complete(number, payloads.pop(0))
            return
        data, table = b"", b""
        for offset, room, _, _ in packets:
            payload = payloads.pop(0) if payloads else b""
            data += payload
            table += PACKET.pack(offset, room, len(payload), 0)
        header = struct.pack(">II12xiI4xI12x", SUBMITTED, number, 0, len(data), len(packets))
        self._socket.sendall(header + data + table)

    def _payloads(self, frame, parity):
        room, end_of_header, end_of_frame = self._payload_bytes - 2, 0x80, 0x02
        return [
            bytes([2, end_of_header | parity | (end_of_frame if start + room >= len(frame) else 0)])
            + frame[start : start + room]
            for start in range(0, len(frame), room)
        ]

    def _receive(self):
        header = self._socket.recv(48, socket.MSG_WAITALL)
        if len(header) < 48:
            raise EOFError
        command, number, _, is_input, endpoint, target, length, _, packets = struct.unpack_from(">9I", header)
        if command == UNLINK:
            status = -errno.ECONNRESET if target in self._reads else 0
            self._reads.pop(target, None)
            self._socket.sendall(struct.pack(">II12xi24x", UNLINKED, number, status))
        elif endpoint != 0:
            table = (
                self._socket.recv(packets * PACKET.size, socket.MSG_WAITALL) if self.is_isochronous else b""
            )
            self._reads[number] = list(PACKET.iter_unpack(table))
        elif header[40:43] == bytes([TO_INTERFACE, SET_INTERFACE, 1]) and self.size in self.too_demanding:
            # A real host controller gives this status itself, when the driver chooses the setting.
            self._socket.sendall(struct.pack(">II12xi24x", SUBMITTED, number, -errno.ENOSPC))
        else:
            data = b"" if is_input or not length else self._socket.recv(length, socket.MSG_WAITALL)
            answer = self._control(*struct.unpack_from("<BBHH", header, 40), data)
            self._complete(number, answer and answer[:length], written=len(data))

    def _complete(self, number, answer, written=0):
        """None stalls the transfer."""
        status, answer = (-errno.EPIPE, b"") if answer is None else (0, answer)
        header = struct.pack(">II12xiI20x", SUBMITTED, number, status, len(answer) + written)
        self._socket.sendall(header + answer)

    def _control(self, kind, request, value, index, data):
        if kind & 0x60 == 0:
            # The kernel suspends an idle camera, and drops one that gives no status when it is woken.
            if request == GET_STATUS:
                return bytes(2)
            return self._descriptors().get(value) if request == GET_DESCRIPTOR else b""
        if not self.answers.is_set():
            self.is_hanging.set()
            self.answers.wait()
        if index == 1:
            return self._negotiate(request, value >> 8, data)
        for name, (selector, _, size, low, high, step, default) in CONTROLS.items():
            if (index >> 8, value >> 8) != (1, selector):
                continue
            if request == SET_CUR:
                self.values[name] = int.from_bytes(data, "little")
                return b""
            can_get_and_set = 3
            facts = {GET_MIN: low, GET_MAX: high, GET_RES: step, GET_DEF: default, GET_INFO: can_get_and_set}
            return facts.get(request, self.values[name]).to_bytes(size, "little")
        return None

    def _negotiate(self, request, selector, data):
        """The streaming interface. Of what the host proposes, only the size counts."""
        if request != SET_CUR:
            number = self.sizes.index(self.size) + 1
            return struct.pack("<2xBBI10xII", 1, number, INTERVAL, MAX_FRAME_BYTES, self._payload_bytes)
        self.size = self.sizes[data[3] - 1]
        if selector == COMMIT:
            self.chosen.append(self.size)
        # uvcvideo turns this stall into EIO.
        return None if selector == COMMIT and self.size in self.refused else b""

    def _descriptors(self):
        """By type and index."""
        serial_index = 2 if self.serial else 0
        strings = ["\u0409", self.name, self.serial or ""]
        return {
            0x100: descriptor(
                1, "HBBBBHHHxBBB", 0x0200, 0xEF, 2, 1, 64, 0x1209, 1, 0x100, 1, serial_index, 1
            ),
            0x200: configuration(self.sizes, self.is_grey, self.is_isochronous),
        } | {
            0x300 + index: descriptor(3, f"{2 * len(text)}s", text.encode("utf-16-le"))
            for index, text in enumerate(strings)
        }

"""Drives runner/probe.c: the plugin's C client alone, under the address and leak sanitizers."""

import struct

from bridged.codec import FAILURE, encode, encode_success
from rig import Program

START, STOP = encode("startCamera", None), encode("stopCamera", None)
NULL, PROBE_TEXTURE = encode_success(None), encode_success(77)


class Probe(Program):
    """It takes and gives payloads as bytes, so that a test can send broken ones."""

    def __init__(self, rig, **environment):
        super().__init__(rig, rig.bundle / "probe", **environment)

    def send(self, payload):
        self.write(struct.pack("<I", len(payload)) + payload)
        self.last_id += 1
        return self.last_id

    def result(self, call):
        return bytes.fromhex(self.reply(call)["hex"])

    def expect_error(self, call, code):
        assert self.result(call).startswith(FAILURE + encode(code))

    def expect_event(self, word, since=0):
        self.wait(lambda line: "event" in line and encode(word).hex() in line["hex"], word, since)

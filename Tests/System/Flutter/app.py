"""Drives app/main.dart on the real engine."""

import json
import shutil

from rig import BUNDLE, Program


class App(Program):
    def __init__(self, rig, **environment):
        # A bundle of its own, so that a case can put a daemon beside the app.
        if not (rig.folder / "runner").exists():
            shutil.copy(BUNDLE / "runner", rig.folder)
            for name in ("lib", "data"):
                (rig.folder / name).symlink_to(BUNDLE / name)
        # GTK and Mesa never free all that they allocate. The client's cases look for leaks.
        super().__init__(
            rig,
            rig.folder / "runner",
            ASAN_OPTIONS="detect_leaks=0:handle_abort=1",
            NO_AT_BRIDGE="1",
            MESA_SHADER_CACHE_DIR=str(BUNDLE / "shader-cache"),
            **environment,
        )

    def send(self, method, argument=None, channel="barcode_scan", draw=True):
        self.last_id += 1
        order = {"id": self.last_id, "channel": channel, "method": method, "argument": argument, "draw": draw}
        self.write(json.dumps(order).encode() + b"\n")
        return self.last_id

    def call(self, *order):
        reply = self.reply(self.send(*order))
        assert "result" in reply, reply
        return reply["result"]

    def error(self, *order):
        reply = self.reply(self.send(*order))
        return reply["error"], reply.get("message")

    def size(self):
        return self.call("getPreviewWidth"), self.call("getPreviewHeight")

    def barcodes(self, since=0):
        def has_some(line):
            return line.get("event") == "onBarcodeDetected" and line["argument"]

        return self.wait(has_some, "a barcode", since)["argument"]

    def state(self, state, since=0):
        def is_state(line):
            return line.get("event") == "onCameraState" and line["argument"]["state"] == state

        return self.wait(is_state, f"the state {state}", since)

    def states(self):
        return [line["argument"]["state"] for line in self.lines if line.get("event") == "onCameraState"]

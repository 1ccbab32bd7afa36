"""Drives app/main.dart on the real engine."""

import json
import shutil

import card
from rig import Program, until

# The buttons of the picker's page.
SHUTTER, CANCEL = {"x": 320, "y": 432}, {"x": 130, "y": 432}


class App(Program):
    def __init__(self, rig, **environment):
        # A bundle of its own, so that a case can put a daemon beside the app.
        if not (rig.folder / "runner").exists():
            shutil.copy(rig.bundle / "runner", rig.folder)
            for name in ("lib", "data"):
                (rig.folder / name).symlink_to(rig.bundle / name)
        # GTK and Mesa never free all that they allocate. The client's cases look for leaks.
        super().__init__(
            rig,
            rig.folder / "runner",
            ASAN_OPTIONS="detect_leaks=0:handle_abort=1",
            NO_AT_BRIDGE="1",
            MESA_SHADER_CACHE_DIR=str(rig.bundle / "shader-cache"),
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


class CameraApp(App):
    def __init__(self, rig, **environment):
        super().__init__(rig, TEST_APP="camera", **environment)

    def do(self, method, **options):
        return self.call(method, options)

    def event(self, key, since=0):
        return self.wait(lambda line: key in line, f"the event {key}", since)[key]

    def events(self, key, since=0):
        return [line[key] for line in self.lines[since:] if key in line]

    def let_frames_pass(self, count):
        mark = len(self.lines)
        until(lambda: len(self.events("frame", mark)) >= count, f"{count} frames")

    def open_picker(self, **options):
        """Gives the call, once the page shows the camera."""
        call = self.send("pick", options)
        until(lambda: card.screen((1, 1), (90, 10)).getpixel((0, 0)) == (255, 0, 0), "the page's preview")
        return call


class Kiosk(App):
    def __init__(self, rig, **environment):
        super().__init__(rig, TEST_APP="controllers", **environment)

    def do(self, controller, method, **options):
        return self.call(method, options, controller)

    def texts(self, controller, since=0):
        lines = [line for line in self.lines[since:] if line.get("controller") == controller]
        return [text for line in lines for text in line.get("texts", [])]

    def expect_status(self, controller, status):
        until(lambda: self.do(controller, "status") == status, f"{controller} to be {status}")

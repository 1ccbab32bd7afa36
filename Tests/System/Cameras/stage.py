"""One test's surroundings. Whatever the test starts is gone afterwards."""

import contextlib
import os
import signal
import tempfile
from pathlib import Path

from camera_client import CameraClient
from PIL import Image
from processes import await_listening, camera_flags, run, spawn

PARTS = Path(__file__).parent / "parts"
PYTHON = "/usr/bin/python3"
SIZE = (640, 480)
# The colour around the code, which shows planes that were exchanged or read from the wrong place.
BACKGROUND = (200, 120, 40)


class Stage(contextlib.ExitStack):
    def __init__(self, work, name, debian):
        super().__init__()
        self.work, self.debian = work, debian
        self.bridged = work / "bin" / "bridged"
        self.folder = work / "out" / name
        self.folder.mkdir(parents=True)
        # Sockets need a short path. Nothing of the machine's own desktop can be reached from here.
        self.home = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.socket = self.home / "bridged.sock"
        self.environment = {
            "PATH": "/usr/bin:/usr/sbin",
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home),
            "XDG_CACHE_HOME": str(work / "cache"),
            "PIPEWIRE_RUNTIME_DIR": str(self.home),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.home}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.home}/bus",
            "BRIDGED_SOCKET": str(self.socket),
        }
        # What bridged runs inside. By default that only hides the machine's own cameras.
        self.sandbox = ["bwrap", "--bind", "/", "/", "--dev", "/dev"]
        self.daemon = self.log = None

    def picture(self, text, size=SIZE):
        """A JPEG file of a QR code."""
        code, path = self.folder / "code.png", self.folder / f"{text}.jpg"
        self.run("zint", "--barcode=58", "--scale=4", "--quietzones", f"--data={text}", f"--output={code}")
        picture = Image.new("RGB", size, BACKGROUND)
        picture.paste(Image.open(code), (96, 64))
        picture.save(path, quality=90)
        return path

    def run(self, *command, status=0):
        return run(*command, status=status, env=self.environment, cwd=self.folder)

    def command(self, *arguments, status=0):
        return self.run(*self.sandbox, "--die-with-parent", self.bridged, *arguments, status=status)

    def spawn(self, name, *command, **variables):
        log = self.folder / f"{name}.log"
        return spawn(self, log, *command, env=self.environment | variables, cwd=self.folder), log

    def serve(self, *cameras):
        command = [
            *self.sandbox,
            "--die-with-parent",
            self.bridged,
            "serve",
            "--verbose",
            *camera_flags(cameras),
        ]
        process, self.log = self.spawn("bridged", *command)
        await_listening(process, self.log)
        client = self.connect()
        self.daemon = client.call("getStatus")["pid"]
        return client

    def connect(self):
        return self.enter_context(CameraClient(self.socket))

    def capture_processes(self):
        listed = self.run("pgrep", "--parent", str(self.daemon), "--exact", "bridged-capture", status=None)
        return [int(word) for word in listed.split()]

    def signal_capture(self, number=signal.SIGKILL):
        (process,) = self.capture_processes()
        os.kill(process, number)

    def expect_colours(self, device=None):
        """The texture of this camera, or of the first, must show the picture's background."""
        choice = ["--device", device] if device else []
        self.command("snapshot", "--no-outlines", *choice, self.folder / "texture.png")
        texture = Image.open(self.folder / "texture.png").convert("RGB")
        found = texture.getpixel((20, texture.height - 20))
        assert all(abs(ours - drawn) <= 8 for ours, drawn in zip(found, BACKGROUND, strict=True)), found

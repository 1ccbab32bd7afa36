"""The guest as one case uses it. Whatever the case starts or plugs in is gone afterwards."""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

from .client import Client
from .waiting import PATIENCE_SECONDS, wait_for
from .webcam import Webcam

SOCKET_FOLDER = Path("/tmp/situation")
SOCKET = str(SOCKET_FOLDER / "bridged.sock")
NOBODY = 65534


def run(*command, status=0, **options):
    """What a command prints, on either stream."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=2 * PATIENCE_SECONDS, **options
    )
    output = done.stdout.decode()
    assert done.returncode == status, f"{command} exited with {done.returncode}: {output}"
    return output


def bridged(*arguments, **options):
    return run("bridged", *arguments, env={**os.environ, "BRIDGED_SOCKET": SOCKET}, **options)


def v4l2_set(node, setting):
    run("v4l2-ctl", "-d", node, "-c", setting)


def v4l2_get(node, name):
    return int(run("v4l2-ctl", "-d", node, "-C", name).split()[1])


def is_torch_kept():
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            if b"keep-torch" in command.read_bytes():
                return True
    return False


class Machine(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self._daemon = None
        SOCKET_FOLDER.mkdir()
        self.callback(shutil.rmtree, SOCKET_FOLDER)

    def load(self, module, *parameters):
        run("modprobe", "-d", "/linux", module, *parameters)
        self.callback(run, "rmmod", module)

    def vivid(self, *parameters):
        """One webcam, at /dev/video0, unless the parameters say otherwise."""
        self.load("vivid", "node_types=1,1", "num_inputs=1,1", "input_types=0,0", *parameters)

    def sensor(self, *parameters):
        run("modprobe", "-d", "/linux", "videodev")
        run("insmod", "/share/sensor.ko", *parameters)
        self.callback(run, "rmmod", "sensor")

    def webcam(self, picture, serial=None, **traits):
        if not Path("/sys/module/vhci_hcd").exists():
            run("modprobe", "-d", "/linux", "-a", "uvcvideo", "vhci-hcd")
        webcam = Webcam(picture, serial, **traits)
        self.callback(webcam.unplug)
        return webcam

    def spawn(self, *command, **options):
        log = self._folder / f"{command[0]}.log"
        with log.open("w") as file:
            process = subprocess.Popen(command, stdout=file, stderr=file, **options)
        self.callback(process.wait)
        self.callback(process.kill)
        return process, log

    def rival(self, node):
        """Another program, which streams from the node."""
        process, log = self.spawn("v4l2-ctl", "-d", node, "--stream-mmap")
        wait_for("the rival to stream", lambda: "<" in log.read_text())
        return process

    def serve(self, *cameras, **options):
        os.chown(SOCKET_FOLDER, options.get("user", 0), -1)
        flags = [word for camera in cameras for word in ("--camera", camera)]
        # A torch's keeper opens the device after the daemon has ended, and no driver unloads meanwhile.
        self.callback(wait_for, "the torch's keepers to end", lambda: not is_torch_kept())
        self._daemon, log = self.spawn("bridged", "serve", "--socket", SOCKET, *flags, **options)
        wait_for("the daemon", lambda: "listening at" in log.read_text())
        return self._daemon

    def connect(self):
        """A client of the daemon, which is started if need be."""
        if not self._daemon:
            self.serve()
        return self.enter_context(contextlib.closing(Client(SOCKET, is_emulated=True)))

    def await_release(self):
        """Waits until the daemon holds no video node."""
        links = f"/proc/{self._daemon.pid}/fd"
        find = ["find", links, "-ignore_readdir_race", "-lname", "/dev/video*"]
        wait_for("the daemon to close the device", lambda: not run(*find))

"""The guest as one test uses it. Whatever the test starts or plugs in is gone afterwards."""

import contextlib
import os
import shutil
from pathlib import Path

from camera_client import CameraClient
from processes import await_listening, camera_flags, run, spawn, until
from webcam import Webcam

SOCKET_FOLDER = Path("/tmp/machine")
SOCKET = str(SOCKET_FOLDER / "bridged.sock")
NOBODY = 65534
# The first camera.
NODE = "/dev/video0"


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
        self.folder = folder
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
        log = self.folder / f"{command[0]}.log"
        return spawn(self, log, *command, **options), log

    def rival(self, node):
        """Another program, which streams from the node."""
        process, log = self.spawn("v4l2-ctl", "-d", node, "--stream-mmap")
        until(lambda: "<" in log.read_text(), "the rival to stream")
        return process

    def serve(self, *cameras, **options):
        os.chown(SOCKET_FOLDER, options.get("user", 0), -1)
        flags = camera_flags(cameras)
        # A torch's keeper opens the device after the daemon has ended, and no driver unloads meanwhile.
        self.callback(until, lambda: not is_torch_kept(), "the torch's keepers to end")
        self._daemon, log = self.spawn("bridged", "serve", "--socket", SOCKET, *flags, **options)
        await_listening(self._daemon, log)
        return self._daemon

    def connect(self):
        """A client of the daemon, which is started if need be."""
        if not self._daemon:
            self.serve()
        return self.enter_context(CameraClient(SOCKET, is_emulated=True))

    def await_release(self):
        """Waits until the daemon holds no video node."""
        links = f"/proc/{self._daemon.pid}/fd"
        find = ["find", links, "-ignore_readdir_race", "-lname", "/dev/video*"]
        until(lambda: not run(*find), "the daemon to close the device")

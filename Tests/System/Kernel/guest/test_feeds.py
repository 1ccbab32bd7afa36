"""A picture goes into a driver in each format, and the daemon reads it. The host judges the pixels."""

import base64
import contextlib
import json
import math
import os
import re
import subprocess

import pytest
from feeds import FEEDS, MODULE, TIMINGS, corners
from machine import SOCKET, Machine
from processes import PATIENCE_SECONDS, run, spawn, until

# The metadata node comes first, so a daemon that took it for a camera would fail with every vivid feed.
CAPTURE, OUTPUT = "/dev/video1", "/dev/video2"
CORNER_TOLERANCE = MODULE / 2


class Driver:
    """The one driver that is loaded. Loading takes seconds, so feeds that can share one do."""

    def __init__(self):
        self._loaded = ()

    def load(self, *module_and_parameters):
        if module_and_parameters != self._loaded:
            self.unload()
            run("modprobe", "-d", "/linux", *module_and_parameters)
            self._loaded = module_and_parameters

    def unload(self):
        if self._loaded:
            run("rmmod", self._loaded[0])
        self._loaded = ()


@pytest.fixture(scope="module")
def driver():
    driver = Driver()
    yield driver
    driver.unload()


@pytest.fixture(scope="module")
def served(out, driver):
    """One daemon serves all the feeds, and has to find the cameras as they come and go."""
    with Machine(out) as machine:
        machine.serve()
        yield machine


def prepare_vivid(driver, feed, frame):
    """With an HDMI input and output, vivid can loop one into the other. Gives the command that feeds it."""
    nodes = "n_devs=1 node_types=0x20101 meta_cap_nr=0 vid_cap_nr=1 vid_out_nr=2"
    ports = "num_inputs=1 input_types=3 num_outputs=1 output_types=1 ccs_cap_mode=0 ccs_out_mode=0"
    driver.load("vivid", *nodes.split(), *ports.split(), f"multiplanar={2 if feed.multi_planar else 1}")
    timings = f"--set-dv-bt-timings=index={TIMINGS[feed.size]}"
    run("v4l2-ctl", "-d", OUTPUT, timings, "-x", f"pixelformat={feed.fourcc},colorspace=rec709")
    layout = f"pixelformat={feed.fourcc},bytesperline={feed.stride}"
    run("v4l2-ctl", "-d", CAPTURE, timings, "-v", layout, "-c", "loop_video=1,osd_text_mode=2")
    return ["v4l2-ctl", "-d", OUTPUT, "--stream-out-mmap", "--stream-from", frame, "--stream-loop"]


def prepare_loopback(driver, feed, frame):
    # A node remembers its last writer's format, so each feed gets a new one.
    driver.unload()
    driver.load("v4l2loopback", "exclusive_caps=1", "video_nr=1")
    return ["feed", CAPTURE, feed.fourcc, *map(str, feed.size), frame]


@pytest.fixture(params=FEEDS, ids=lambda feed: feed.name)
def feed(request, driver, served, folder):
    """A feed that is streaming."""
    feed = request.param
    prepare = prepare_vivid if feed.driver == "vivid" else prepare_loopback
    log = folder / "feeder.log"
    with contextlib.ExitStack() as cleanup:
        spawn(cleanup, log, *prepare(driver, feed, f"/share/{feed.name}.frame"))
        until(lambda: re.search("[<>]", log.read_text()), "the feeder to stream")
        yield feed


def output_of(*arguments):
    environment = os.environ | {"BRIDGED_SOCKET": SOCKET}
    return subprocess.check_output(["bridged", *arguments], env=environment, timeout=PATIENCE_SECONDS)


def test_feed(feed, served, out):
    output_of("snapshot", "--no-outlines", out / f"{feed.name}.png")
    [code] = map(json.loads, output_of("watch", "--json", "--stop-after-first").splitlines())
    assert (code["format"], code["text"]) == ("QR_CODE", feed.text)
    assert base64.b64decode(code["barcodeBytes"]) == feed.text.encode()
    found = [(code[f"x{number}"], code[f"y{number}"]) for number in range(1, 5)]
    assert max(map(math.dist, found, corners())) <= CORNER_TOLERANCE, found

    # Without this, a daemon that switched the device to an easier format could pass.
    device = run("v4l2-ctl", "-d", CAPTURE, "--get-fmt-video")
    assert f"'{feed.fourcc}'" in device
    assert ("Multiplanar" in device) == feed.multi_planar
    if feed.stride:
        assert int(re.findall(r"Bytes per Line\s*: (\d+)", device)[0]) == feed.stride
    served.await_release()

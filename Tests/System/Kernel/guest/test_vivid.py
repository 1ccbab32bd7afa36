"""Errors, controls and faults, with the kernel's virtual camera."""

import json
import os
from pathlib import Path

import pytest
from machine import NOBODY, NODE, bridged, v4l2_get, v4l2_set
from processes import run, until

DRIVER = Path("/sys/bus/platform/drivers/vivid")
VIDEO_GROUP = 44


def test_no_camera(machine):
    client = machine.connect()
    for method in ("startCamera", "getControls"):
        refusal = client.refusal(method)
        assert (refusal.code, refusal.message) == ("no_camera", "No camera available"), refusal
        assert "plug in" in refusal.details, refusal


def test_metadata_node(machine):
    machine.vivid("node_types=0x20001", "meta_cap_nr=0", "vid_cap_nr=1")
    whole_device, node = run("v4l2-ctl", "-d", NODE, "--info").split("Device Caps")
    assert "Video Capture" in whole_device and "Metadata Capture" in node, "video0 is not a metadata node"
    (camera,) = map(json.loads, bridged("cameras", "--json").splitlines())
    assert (camera["path"], camera["name"], camera["facing"]) == ("/dev/video1", "vivid", "external"), camera
    assert {"format": "YUYV", "width": 640, "height": 360, "fps": 30} in camera["modes"]
    assert machine.connect().refusal("startCamera", {"device": NODE}).code == "bad_arguments"


def test_busy_camera(machine):
    machine.vivid()
    rival = machine.rival(NODE)
    client = machine.connect()
    refusal = client.refusal("startCamera")
    assert refusal.code == "camera_busy" and "close that program" in refusal.message, refusal
    machine.await_release()
    rival.kill()
    rival.wait()
    client.start()


def test_forbidden_camera(machine):
    machine.vivid()
    camera_id = bridged("cameras").split("\t")[0]
    os.chown(NODE, 0, 0)
    os.chmod(NODE, 0o660)
    machine.serve(user=NOBODY, group=NOBODY, extra_groups=[VIDEO_GROUP])
    start = ("call", "startCamera", json.dumps({"device": camera_id, "width": 320}))
    said = bridged(*start, user=NOBODY, status=2)
    assert "permission_denied" in said and "add yourself to the video group" in said, said
    os.chown(NODE, 0, VIDEO_GROUP)
    bridged(*start, user=NOBODY)


def test_failed_start(machine):
    machine.vivid()
    client = machine.connect()
    for request, complaint in [("reqbufs", "allocate"), ("qbuf", "queue"), ("streamon", "start streaming")]:
        v4l2_set(NODE, f"inject_vidioc_{request}_error=1")
        refusal = client.refusal("startCamera", {"width": 320})
        assert refusal.code == "camera_error" and complaint in refusal.message, refusal
    client.start()


def test_single_and_multi_planar_at_once(machine):
    machine.vivid("n_devs=2", "multiplanar=1,2")
    assert "Multiplanar" in run("v4l2-ctl", "-d", "/dev/video1", "--get-fmt-video")
    first, second = machine.connect(), machine.connect()
    first.start(device=first.cameras("id")[0])
    second.start(device="/dev/video1", width=640, height=360)
    assert first.texture != second.texture
    assert (first.call("getPreviewWidth"), second.call("getPreviewWidth")) == (320, 640)
    second.set(brightness=7)
    assert (v4l2_get(NODE, "brightness"), v4l2_get("/dev/video1", "brightness")) == (128, 7)

    v4l2_set("/dev/video1", "inject_fatal_streaming_error=1")
    second.await_recovery("lost", "back")
    first.await_recovery()


def test_kinds_of_control(machine):
    machine.vivid()
    client = machine.connect()
    controls = client.controls()
    facts = {"type": "int", "min": 0, "max": 255, "step": 1, "default": 128, "value": 128}
    assert facts.items() <= controls["brightness"].items(), controls["brightness"]
    assert [choice["value"] for choice in controls["menu"]["choices"]] == [1, 3, 4], controls["menu"]
    assert controls["button"]["type"] == "button" and "value" not in controls["button"]
    assert controls["gain"]["inactive"] and "string" not in controls

    client.set(integer64Bits=1 << 40, menu="Menu Item 4", integerMenu="13", boolean=False, button=True)
    names = ["integer_64_bits", "menu", "integer_menu", "boolean"]
    assert [v4l2_get(NODE, name) for name in names] == [1 << 40, 4, 6, 0]
    for bad in [{"menu": 2}, {"contrast": 256}, {"gain": 9}, {"warp": 1}, {"readOnlyInteger32Bits": 1}]:
        refusal = client.refusal("setControls", {"controls": {"brightness": 1, **bad}})
        assert refusal.code == "bad_arguments" and next(iter(bad)) in refusal.message, refusal
    assert v4l2_get(NODE, "brightness") == 128


def test_controls_command(machine):
    machine.vivid()
    assert "brightness\t128\t0 to 255; default 128\n" in bridged("controls")
    assert bridged("controls", "brightness=5") == "brightness\t5\t0 to 255; default 128\n"
    assert v4l2_get(NODE, "brightness") == 5
    machine.serve()
    said = bridged("controls", "--json", "--device", NODE, "brightness=default", "autoGain=off")
    assert [json.loads(line)["value"] for line in said.splitlines()] == [128, False], said


@pytest.fixture
def adjusted(machine):
    """A client whose control the device has since forgotten, so that only a restoring brings it back."""
    machine.vivid()
    client = machine.connect()
    client.start()
    client.set(brightness=200)
    v4l2_set(NODE, "brightness=128")
    return client


def test_disconnect(adjusted):
    v4l2_set(NODE, "disconnect=1")
    adjusted.await_recovery("lost", "back")
    assert v4l2_get(NODE, "brightness") == 200


def test_stream_errors(adjusted):
    v4l2_set(NODE, "inject_vidioc_qbuf_error=1")
    adjusted.await_recovery("lost", "back")
    # The first two attempts to open it again fail too, and the client hears of one loss.
    v4l2_set(NODE, "inject_vidioc_reqbufs_error=1,inject_vidioc_streamon_error=1")
    v4l2_set(NODE, "inject_fatal_streaming_error=1")
    adjusted.await_recovery("lost", "back", "lost", "back")
    assert v4l2_get(NODE, "brightness") == 200


def test_silent_stall(adjusted):
    v4l2_set(NODE, "percentage_of_dropped_buffers=100")
    adjusted.await_states("lost")
    assert "stopped sending frames" in adjusted.states[0]["message"], adjusted.states
    v4l2_set(NODE, "percentage_of_dropped_buffers=0")
    adjusted.await_recovery("lost", "back")
    assert v4l2_get(NODE, "brightness") == 200


def test_replug_under_a_new_number(machine, adjusted):
    ids = adjusted.cameras("id")
    # An open descriptor keeps the old number taken.
    with open(NODE, "rb"):
        (DRIVER / "unbind").write_text("vivid.0")
        adjusted.await_states("lost")
        machine.await_release()
        assert adjusted.refusal("getControls").code == "no_camera"
        assert machine.connect().refusal("startCamera", {"device": ids[0]}).code == "no_camera"
        (DRIVER / "bind").write_text("vivid.0")
    adjusted.await_recovery("lost", "back")
    assert (adjusted.cameras("id"), adjusted.cameras("path")) == (ids, ["/dev/video1"])
    assert v4l2_get("/dev/video1", "brightness") == 200


def test_frame_marked_as_damaged(machine):
    machine.vivid()
    client = machine.connect()
    client.start()
    v4l2_set(NODE, "inject_v4l2_buf_flag_error=1")
    until(lambda: client.call("getStatus")["framesDropped"], "the frame to be dropped")
    client.await_recovery()
    assert client.call("getStatus")["framesDropped"] == 1

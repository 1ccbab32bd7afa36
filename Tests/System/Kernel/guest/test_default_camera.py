"""Which camera starts when none is named, on machines whose first node is the wrong one."""

import json
import os

from feeds import PICTURES
from machine import NOBODY, bridged, v4l2_set


def open_paths(client):
    return [camera["path"] for camera in client.call("getStatus")["cameras"]]


def test_thinkpad_infrared_camera_offers_mjpeg(machine):
    infrared = machine.webcam(PICTURES[0], "IR", name="Integrated IR Camera: Integrate")
    colour = machine.webcam(PICTURES[1], "RGB", name="Integrated Camera: Integrated C")
    infrared_node, colour_node = infrared.plug(0), colour.plug(1)
    client = machine.connect()
    listed = [(camera["path"], camera.get("infrared")) for camera in client.call("listCameras")]
    assert listed == [(colour_node, None), (infrared_node, True)], listed
    client.start()
    assert client.next_text() == colour.text
    client.call("stopCamera")

    machine.rival(colour_node)
    assert client.refusal("startCamera").code == "camera_busy"


def test_surface_image_processor_is_not_the_default(machine):
    machine.sensor("count=4", "driver=ipu3-imgu", "label=ipu3-imgu", "media_controller=0")
    machine.vivid()
    client = machine.connect()
    camera, *stages = client.call("listCameras")
    assert camera["name"] == "vivid" and len(stages) == 4, (camera, stages)
    assert all("needs libcamera" in stage["error"] for stage in stages), stages


def test_ipu6_nodes_that_only_root_may_open_are_left_out(machine):
    machine.sensor("count=32", "driver=isys", 'label="Intel IPU6 ISYS Capture"')
    machine.vivid()
    os.chmod("/dev/video32", 0o666)
    machine.serve(user=NOBODY, group=NOBODY)
    listed = map(json.loads, bridged("cameras", "--json", user=NOBODY).splitlines())
    assert [camera["path"] for camera in listed] == ["/dev/video32"]
    bridged("call", "startCamera", '{"width": 320}', user=NOBODY)

    os.chmod("/dev/video32", 0o600)
    assert "permission_denied" in bridged("call", "startCamera", user=NOBODY, status=2)


def test_default_camera_without_a_picture_yields_to_the_next(machine):
    machine.vivid("n_devs=3", "node_types=1,1,1", "num_inputs=1,1,1", "input_types=0,0,0")
    v4l2_set("/dev/video0", "percentage_of_dropped_buffers=100")
    machine.rival("/dev/video1")
    client = machine.connect()
    client.start()
    assert (open_paths(client), client.states) == (["/dev/video2"], [])
    client.call("stopCamera")
    assert client.refusal("startCamera", {"device": "/dev/video1"}).code == "camera_busy"

    # With none that works, the first is waited for.
    v4l2_set("/dev/video2", "inject_vidioc_streamon_error=1")
    client.call("startCamera", {"width": 320})
    assert open_paths(client) == ["/dev/video0"]

"""`bridged doctor`, and the camera that needs libcamera."""

import os
import re

from machine import NOBODY, SOCKET_FOLDER, bridged, v4l2_get, v4l2_set


def failures(report):
    return re.findall("^FAIL  (.*)", report, re.MULTILINE)


def test_doctor_passes_a_camera_that_the_daemon_holds(machine):
    machine.vivid()
    client = machine.connect()
    client.start()
    report = bridged("doctor")
    assert re.search("^ok    capture from v4l2:.*320x180", report, re.MULTILINE), report
    client.await_recovery()


def test_doctor_names_each_cure(machine):
    machine.vivid("n_devs=4", "node_types=1,1,1,1", "num_inputs=1,1,1,1", "input_types=0,0,0,0")
    machine.sensor()
    machine.rival("/dev/video0")
    v4l2_set("/dev/video2", "percentage_of_dropped_buffers=100")
    for number in (0, 2, 3, 4):
        os.chmod(f"/dev/video{number}", 0o666)
    os.chown(SOCKET_FOLDER, NOBODY, -1)
    report = bridged("doctor", user=NOBODY, group=NOBODY, status=2)
    cures = ["close that program", "check its cable", "add yourself to the video group", "needs libcamera"]
    assert len(failures(report)) == len(cures), report
    assert all(cure in line for cure, line in zip(cures, failures(report), strict=True)), report
    assert re.search("^ok    capture from .*vivid-003", report, re.MULTILINE), report


def test_libcamera_sensor_with_a_torch(machine):
    machine.sensor()
    machine.vivid()
    client = machine.connect()
    # The sensor has the lower number, and must still not be the default camera.
    assert client.cameras("path") == ["/dev/video1", "/dev/video0"]
    assert client.cameras("facing") == ["external", "back"]
    refusal = client.refusal("startCamera", {"device": "/dev/video0"})
    assert refusal.code == "camera_error" and "needs libcamera" in refusal.message, refusal
    for is_on, mode in [(True, 2), (False, 0)]:
        client.call("setControls", {"device": "/dev/video0", "controls": {"torch": is_on}})
        assert v4l2_get("/dev/video0", "led_mode") == mode
        assert client.controls(device="/dev/video0")["torch"]["value"] is is_on

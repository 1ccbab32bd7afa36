"""What real webcams do: infrared twins, modes that do not work, unfinished JPEGs and hangs."""

from pathlib import Path

import pytest
from feeds import PICTURES
from processes import until
from webcam import VGA

FULL_HD, HD = (1920, 1080), (1280, 720)
HANG = Path("/sys/module/sensor/parameters/hang")


def test_infrared_sensor_is_the_default_only_when_alone(machine):
    infrared = machine.webcam(PICTURES[0], "IR", is_grey=True)
    infrared.frame = bytes(VGA[0] * VGA[1])
    infrared_node = infrared.plug(0)
    client = machine.connect()
    client.start()
    client.call("stopCamera")

    colour = machine.webcam(PICTURES[1], "RGB")
    colour_node = colour.plug(1)
    listed = [(camera["path"], camera.get("infrared")) for camera in client.call("listCameras")]
    assert listed == [(colour_node, None), (infrared_node, True)], listed
    client.start()
    assert client.next_text() == colour.text


@pytest.mark.parametrize(
    ("trouble", "is_isochronous", "complaints"),
    [
        pytest.param("refused", False, ["Input/output error"], id="refused"),
        pytest.param("too_demanding", True, ["No space left on device", "USB bandwidth"], id="no_bandwidth"),
    ],
)
def test_mode_that_does_not_start_yields_to_the_next(machine, trouble, is_isochronous, complaints):
    webcam = machine.webcam(PICTURES[0], sizes=(VGA, HD, FULL_HD), is_isochronous=is_isochronous)
    troubled_sizes = getattr(webcam, trouble)
    troubled_sizes.update(webcam.sizes)
    webcam.plug(0)
    client = machine.connect()
    refusal = client.refusal("startCamera")
    assert refusal.code == "camera_error" and all(words in refusal.message for words in complaints), refusal

    troubled_sizes.remove(VGA)
    webcam.chosen = []
    client.start(width=1920)
    assert (client.next_text(), client.call("getPreviewWidth"), client.states) == (webcam.text, VGA[0], [])
    assert webcam.chosen == [FULL_HD, HD, VGA], webcam.chosen


def test_mode_that_gives_no_good_frame_yields_to_the_next(machine):
    webcam = machine.webcam(PICTURES[0], sizes=(VGA, HD, FULL_HD))
    webcam.frames_by_size = {FULL_HD: None, HD: webcam.good_frame[:999]}
    webcam.plug(0)
    client = machine.connect()
    client.start(width=1920)
    client.await_recovery("lost", "resized", "resized", "back")
    assert (client.next_text(), client.call("getPreviewWidth")) == (webcam.text, VGA[0])
    assert webcam.chosen == [FULL_HD, HD, VGA], webcam.chosen


def test_jpeg_without_its_end_marker(machine):
    webcam = machine.webcam(PICTURES[0])
    webcam.frame = webcam.good_frame.removesuffix(b"\xff\xd9")
    assert webcam.frame != webcam.good_frame
    webcam.plug(0)
    client = machine.connect()
    client.start()
    assert (client.next_text(), client.states) == (webcam.text, [])


def test_hung_device_does_not_hold_up_the_list(machine):
    machine.sensor()
    machine.webcam(PICTURES[0]).plug(0)
    client = machine.connect()
    HANG.write_text("1")
    machine.callback(machine.await_release)
    machine.callback(HANG.write_text, "0")
    # More lists than the daemon has threads for its clients' calls.
    for _ in range(20):
        healthy, hung = client.call("listCameras")
        assert healthy["path"] == "/dev/video1" and healthy["modes"] and "error" not in healthy, healthy
        assert "/dev/video0 does not answer" in hung["error"], hung
    client.start()
    client.call("stopCamera")

    HANG.write_text("0")
    until(lambda: client.cameras("facing") == ["external", "back"], "the device to answer")

"""Ids, controls and faults, with emulated webcams under the kernel's USB video driver."""

import os
import shutil
from pathlib import Path

from feeds import PICTURES
from processes import until
from webcam import APERTURE_PRIORITY, MANUAL


def two_webcams(machine, *serials):
    return [machine.webcam(picture, serial) for picture, serial in zip(PICTURES, serials, strict=True)]


def test_usb_controls(machine):
    webcam = machine.webcam(PICTURES[0])
    webcam.plug(0)
    client = machine.connect()
    found = {
        name: (control["type"], control["value"], control.get("max"), control["inactive"])
        for name, control in client.controls().items()
    }
    assert found == {
        "autoExposure": ("bool", True, None, False),
        "exposure": ("int", 250, 2047, True),
        "autoFocus": ("bool", True, None, False),
        "focus": ("int", 0, 250, True),
        "zoom": ("int", 100, 500, False),
    }, found

    before = dict(webcam.values)
    refusal = client.refusal("setControls", {"controls": {"autoExposure": False, "focus": 30}})
    assert refusal.code == "bad_arguments" and "focus is inactive" in refusal.message, refusal
    assert webcam.values == before, webcam.values

    after = client.set(focus=31, exposure=100, zoom=200, autoFocus=False, autoExposure=False)
    assert after["focus"]["value"] == 30, after["focus"]
    wanted = {"exposure_mode": MANUAL, "exposure": 100, "focus": 30, "auto_focus": 0, "zoom": 200}
    assert webcam.values == wanted, webcam.values

    client.set(autoExposure=True, zoom=None)
    assert (webcam.values["exposure_mode"], webcam.values["zoom"]) == (APERTURE_PRIORITY, 100), webcam.values


def test_usb_camera_moves_to_another_port_and_number(machine):
    mine, other = two_webcams(machine, "A1", "B2")
    node = mine.plug(0)
    client = machine.connect()
    (camera_id,) = client.cameras("id")
    client.start()
    client.set(autoFocus=False, focus=45, zoom=300)
    mine.unplug()
    client.await_states("lost")
    assert "plug it in" in client.states[0]["message"], client.states

    machine.await_release()
    assert other.plug(0) == node
    new_node = mine.plug(1)
    client.await_recovery("lost", "back")
    assert client.next_text() == mine.text and other.text not in client.texts
    assert dict(zip(client.cameras("id"), client.cameras("path"), strict=True))[camera_id] == new_node
    assert [mine.values[name] for name in ("auto_focus", "focus", "zoom")] == [0, 45, 300], mine.values
    assert other.values["zoom"] == 100


def test_usb_camera_sleeps_until_it_is_started(machine):
    webcam = machine.webcam(PICTURES[0])
    node = webcam.plug(0)
    client = machine.connect()
    assert client.cameras("path") == [node]
    until(webcam.is_asleep, "the kernel to suspend the camera")
    client.start()
    assert client.next_text() == webcam.text
    assert client.states == []


def test_usb_twins(machine):
    left, right = two_webcams(machine, "0001", "0001")
    left.plug(0)
    right.plug(1)
    first, second = machine.connect(), machine.connect()
    ids = first.cameras("id")
    first.start(device=ids[0])
    second.start(device=ids[1])
    assert (first.next_text(), second.next_text()) == (left.text, right.text)

    # They return in the other order, so each gets the other's number.
    for webcam, client in [(left, first), (right, second)]:
        webcam.unplug()
        client.await_states("lost")
    machine.await_release()
    right.plug(1)
    second.await_recovery("lost", "back")
    left.plug(0)
    first.await_recovery("lost", "back")
    assert first.cameras("id") == ids[::-1]
    assert (first.next_text(), second.next_text()) == (left.text, right.text)
    assert (set(first.texts), set(second.texts)) == ({left.text}, {right.text})


def test_usb_camera_named_on_the_command_line(machine):
    listed, other = two_webcams(machine, None, "B2")
    node, other_node = listed.plug(0), other.plug(1)
    # The guest has no udev to make this.
    link = Path("/dev/v4l/by-id/usb-Test_webcam-video-index0")
    link.parent.mkdir(parents=True)
    machine.callback(shutil.rmtree, "/dev/v4l")
    link.symlink_to(os.path.relpath(node, link.parent))
    machine.serve("v4l2:unplugged", str(link))
    client = machine.connect()
    assert client.cameras("path") == ["", node]
    assert client.refusal("startCamera").code == "no_camera"
    assert client.refusal("startCamera", {"device": other_node}).code == "bad_arguments"
    client.start(device=str(link))
    for name in (node, client.cameras("id")[1]):
        assert client.call("startCamera", {"device": name}) == client.texture
    assert client.next_text() == listed.text


def test_usb_bad_frames(machine):
    webcam = machine.webcam(PICTURES[0])
    webcam.plug(0)
    client = machine.connect()
    client.start()
    good = webcam.good_frame

    def dropped():
        return client.call("getStatus")["framesDropped"]

    bad_frames = [good[: len(good) // 2], good[:100], b"not a picture" * 99, good[:2] + good[700:]]
    for count, bad in enumerate(bad_frames, dropped() + 1):
        # With nothing after it, the bad frame cannot be passed over for a newer one.
        webcam.frame, webcam.once = None, [bad]
        until(lambda count=count: dropped() == count, "the frame to be dropped")
        number = client.ring.latest_number
        webcam.once = [good]
        until(lambda number=number: client.ring.latest_number == number + 1, "the very next frame")
    webcam.frame = good
    client.await_recovery()

    webcam.frame = bad_frames[0]
    client.await_states("lost")
    assert "only damaged frames" in client.states[0]["message"], client.states
    webcam.frame = good
    client.await_recovery("lost", "back")
    assert client.next_text() == webcam.text


def test_usb_hung_camera_holds_up_nobody_else(machine):
    hung, healthy = two_webcams(machine, "A1", "B2")
    hung_node, healthy_node = hung.plug(0), healthy.plug(1)
    stuck, other = machine.connect(), machine.connect()
    other.start(device=healthy_node)
    hung.answers.clear()
    # A daemon that waits for the camera cannot even be killed, which would hang a failing run.
    machine.callback(hung.answers.set)
    call = stuck.send("getControls", {"device": hung_node})
    until(hung.is_hanging.is_set, "the request to reach the camera")
    assert other.set(zoom=150)["zoom"]["value"] == 150
    assert not stuck.has_result(call)
    hung.answers.set()
    assert "zoom" in [control["name"] for control in stuck.result(call)]

"""A torch, which the driver leaves on for good, must go off with the camera."""

import signal

import pytest
from machine import NODE, v4l2_get, v4l2_set
from processes import run, until

TORCH_MODE = 2


@pytest.fixture(autouse=True)
def camera_with_a_torch(machine):
    machine.vivid()
    run("insmod", "/share/torch.ko", f"node={NODE}")
    run("rmmod", "torch")


def is_lit():
    return v4l2_get(NODE, "led_mode") == TORCH_MODE


def lighting_client(machine):
    client = machine.connect()
    client.start()
    client.set(torch=True, brightness=200)
    assert is_lit()
    return client


def test_torch_goes_off_with_the_last_client_and_stays_off(machine):
    first, second = lighting_client(machine), machine.connect()
    second.start()
    first.call("stopCamera")
    assert is_lit()
    second.call("stopCamera")
    assert not is_lit()

    v4l2_set(NODE, "brightness=128")
    first.start()
    assert not is_lit() and v4l2_get(NODE, "brightness") == 200
    first.set(torch=True)
    first.close()
    until(lambda: not is_lit(), "the torch to go off")


def test_torch_returns_with_a_lost_camera_and_ends_with_a_failed_start(machine):
    client = lighting_client(machine)
    v4l2_set(NODE, "inject_fatal_streaming_error=1")
    client.await_recovery("lost", "back")
    assert is_lit()

    client.call("stopCamera")
    client.set(torch=True)
    v4l2_set(NODE, "inject_vidioc_streamon_error=1")
    assert client.refusal("startCamera", {"width": 320}).code == "camera_error"
    assert not is_lit()


def test_torch_goes_off_however_the_daemon_ends(machine):
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGKILL):
        daemon = machine.serve()
        lighting_client(machine)
        daemon.send_signal(number)
        daemon.wait()
        # systemd kills what a daemon leaves behind, so one that exits must have finished.
        assert number != signal.SIGTERM or not is_lit()
        until(lambda: not is_lit(), f"the torch to go off after {number.name}")

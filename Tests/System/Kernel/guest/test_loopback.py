"""A camera that another program relays through v4l2loopback."""

from pathlib import Path

from feeds import PICTURES
from processes import until


def relay(machine, frame):
    process, log = machine.spawn("feed", "/dev/video0", "MJPG", "640", "480", frame)
    until(lambda: ">" in log.read_text(), "the relay to write")
    return process


def test_relay_restarts_and_sends_truncated_frames(machine):
    machine.load("v4l2loopback", "exclusive_caps=1")
    first, second = (Path(f"/share/{picture}.frame") for picture in PICTURES)
    truncated = Path("/tmp/truncated.frame")
    truncated.write_bytes(first.read_bytes()[:-2000])
    process = relay(machine, first)
    client = machine.connect()
    client.start()

    process.kill()
    client.await_states("lost")
    process = relay(machine, truncated)
    until(lambda: client.call("getStatus")["framesDropped"] >= 2, "frames to be dropped")
    process.kill()
    process.wait()
    client.await_states("lost")

    relay(machine, second)
    client.await_recovery("lost", "back")
    until(lambda: client.next_text() == f"kernel/{PICTURES[1]}", "the new picture")

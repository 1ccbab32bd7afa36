"""The C client when its daemon dies, hangs or stops the camera."""

import os
import signal
import socket

from bridged.codec import encode, encode_failure, encode_success
from probe import NULL, PROBE_TEXTURE, START, STOP, Probe
from rig import descriptors, is_running, shared_memory, until


def test_client_survives_deaths_and_stops_in_the_middle_of_a_frame(rig, picture, probe):
    before = len(descriptors(probe.pid))
    for _ in range(5):
        mark = len(probe.lines)
        assert probe.result(probe.send(START)) == PROBE_TEXTURE
        probe.wait(lambda line: line.get("width") == 321, "a frame", mark)
        os.kill(rig.daemon, signal.SIGKILL)
        probe.expect_event("back", mark)
        assert probe.result(probe.send(STOP)) == NULL
        probe.wait(lambda line: line.get("width") == 1, "a blank preview", mark)
    rig.expect_released(probe)
    until(
        lambda: len(descriptors(probe.pid)) == before + 2,
        "only the daemon's socket and its watcher's to remain",
    )
    # It ends with the camera running and a call unanswered.
    assert probe.result(probe.send(START)) == PROBE_TEXTURE
    probe.send(START)


def test_client_stopped_while_the_daemon_is_away_stays_stopped(rig, picture, probe):
    assert probe.result(probe.send(START)) == PROBE_TEXTURE
    rig.uninstall()
    os.kill(rig.daemon, signal.SIGKILL)
    probe.expect_event("lost")
    assert probe.result(probe.send(STOP)) == NULL
    rig.install(rig.folder / "card.png")
    assert probe.result(probe.send(encode("listCameras", None)))[0] == 0
    rig.expect_released(probe)


def test_client_reports_a_daemon_that_hung_before_it_connected(rig):
    rig.install("demo")
    starter, probe = Probe(rig), Probe(rig)
    starter.result(starter.send(encode("getStatus", None)))
    os.kill(rig.daemon, signal.SIGSTOP)
    probe.expect_error(probe.send(START), "daemon_lost")
    os.kill(rig.daemon, signal.SIGCONT)
    assert probe.result(probe.send(START)) == PROBE_TEXTURE


def test_client_replaces_its_own_daemon_when_that_hangs(rig):
    rig.install("demo")
    probe = Probe(rig)
    assert probe.result(probe.send(START)) == PROBE_TEXTURE
    first = rig.daemon
    os.kill(first, signal.SIGSTOP)
    probe.expect_error(probe.send(encode("getStatus", None)), "daemon_lost")
    assert b"stopped answering" in probe.result(probe.last_id)
    probe.expect_event("lost")
    probe.expect_event("back")
    until(lambda: not is_running(first), "the hung daemon to end")


def test_client_does_not_resume_a_camera_that_the_daemon_has_stopped(fake_daemon, probe):
    start = probe.send(START)
    fake_daemon.accept()
    fake_daemon.start()
    fake_daemon.answer("attach", NULL, fake_daemon.ring_files())
    probe.result(start)
    fake_daemon.event(encode("onCameraState", {"state": "stopped"}))
    probe.expect_event("stopped")
    until(lambda: not shared_memory(probe.pid), "the client to let go of the ring")


def test_client_sets_the_controls_again_on_a_new_daemon(fake_daemon, probe):
    """The daemon is a fake because a file camera has no controls."""
    files = fake_daemon.ring_files()
    types = {"focus": "int", "zoom": "int", "autoFocus": "bool", "torch": "bool", "reset": "button"}
    listed = encode_success([{"name": name, "type": kind} for name, kind in types.items()])

    def call(device=None, **controls):
        named = {"device": device} if device else {}
        return encode("setControls", {"controls": controls, **named})

    def set_controls(payload, reply=listed):
        sent = probe.send(payload)
        assert fake_daemon.answer("setControls", reply) == payload
        assert probe.result(sent) == reply

    def expect_calls(*calls):
        assert [fake_daemon.answer("setControls", None) for _ in calls] == list(calls)

    first = probe.send(call(torch=True))
    fake_daemon.accept()
    fake_daemon.answer("setControls", listed)
    probe.result(first)
    start = probe.send(encode("startCamera", {"device": "b"}))
    fake_daemon.start()
    fake_daemon.answer("attach", NULL, files)
    probe.result(start)
    set_controls(call(focus=10, autoFocus=False, zoom=2, reset=True))
    set_controls(call("b", focus=30, zoom=None))
    set_controls(call(focus=999), encode_failure("bad_arguments", None))
    fake_daemon.link.shutdown(socket.SHUT_RDWR)

    fake_daemon.accept()
    of_b = call("b", autoFocus=False), call("b", focus=30)
    expect_calls(call(torch=True), *of_b)
    fake_daemon.answer("startCamera", encode_success(1))
    expect_calls(*of_b)
    for method in ("getPreviewWidth", "getPreviewHeight"):
        fake_daemon.answer(method, encode_success(2))
    fake_daemon.answer("attach", NULL, files)

    # The torch goes out with the camera.
    stop = probe.send(STOP)
    fake_daemon.answer("stopCamera", NULL)
    probe.result(stop)
    fake_daemon.link.shutdown(socket.SHUT_RDWR)
    until(
        lambda: not [name for name in descriptors(probe.pid) if name.startswith("socket:")],
        "the client to hang up",
    )
    probe.send(START)
    fake_daemon.accept()
    expect_calls(*of_b)
    fake_daemon.answer("startCamera", NULL)

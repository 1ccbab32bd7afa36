"""The C client alone, under the address and leak sanitizers, with the real daemon and with broken ones."""

import contextlib
import fcntl
import os
import random
import select
import signal
import socket
import struct
import subprocess
import threading
import time

import card
from rig import BUNDLE, PATIENCE_SECONDS, Program, descriptors, is_running, shared_memory, until


def string(text):
    return bytes([7, len(text)]) + text.encode()


START, STOP = string("startCamera") + b"\0", string("stopCamera") + b"\0"
NULL, PROBE_TEXTURE = b"\0\0", b"\0\3" + struct.pack("<i", 77)
NOBODY = 65534


def mapping(**entries):
    return bytes([13, len(entries)]) + b"".join(string(key) + value for key, value in entries.items())


def integer(value):
    return b"\3" + struct.pack("<i", value)


def greeting(version):
    return b"\0" + mapping(version=string(version))


class Probe(Program):
    def __init__(self, rig, **environment):
        super().__init__(rig, BUNDLE / "probe", **environment)

    def send(self, payload):
        self.write(struct.pack("<I", len(payload)) + payload)
        self.last_id += 1
        return self.last_id

    def result(self, call):
        return bytes.fromhex(self.reply(call)["hex"])

    def expect_error(self, call, code):
        assert self.result(call).startswith(b"\1" + string(code)), self.result(call)

    def expect_event(self, word, since=0):
        self.wait(lambda line: "event" in line and string(word).hex() in line["hex"], word, since)


class FakeDaemon:
    def __init__(self, rig):
        self.listener = socket.socket(socket.AF_UNIX)
        self.listener.bind(str(rig.socket))
        self.listener.listen()
        self.listener.settimeout(PATIENCE_SECONDS)
        self.writing = threading.Lock()

    def accept(self, hello=None):
        self.link, _ = self.listener.accept()
        self.link.settimeout(PATIENCE_SECONDS)
        self.input = self.link.makefile("rb")
        self.answer("hello", greeting("99.0.0") if hello is None else hello)
        threading.Thread(target=self._beat, args=[self.link], daemon=True).start()

    def _beat(self, link):
        with contextlib.suppress(OSError):
            while True:
                time.sleep(0.5)
                self.event(string("onHeartbeat") + b"\0", link)

    def answer(self, method, payload, files=()):
        size, call, _, name = struct.unpack("<IIHH", self.input.read(12))
        message = self.input.read(name + size)[name:]
        assert message.startswith(string(method)), message
        if call:
            with self.writing:
                socket.send_fds(self.link, [struct.pack("<IIHH", len(payload), call, 1, 0) + payload], files)
        return message

    def start(self):
        for method in ("startCamera", "getPreviewWidth", "getPreviewHeight"):
            self.answer(method, b"\0\3\2\0\0\0")

    def event(self, payload, link=None):
        with self.writing:
            (link or self.link).sendall(
                struct.pack("<IIHH", len(payload), 0, 0, 12) + b"barcode_scan" + payload
            )


def memory(contents, is_sealed=True):
    file = os.memfd_create("bridged-fake", os.MFD_ALLOW_SEALING)
    os.write(file, contents)
    if is_sealed:
        fcntl.fcntl(file, fcntl.F_ADD_SEALS, fcntl.F_SEAL_SHRINK | fcntl.F_SEAL_GROW)
    return file


def ring(version=1, slot_bytes=16):
    """One slot, which holds a frame of 2 x 2."""
    header = struct.pack("<4s3I3Q24xQq2I", b"BRDG", version, 4, 1, 1024, slot_bytes, 1 << 8, 1, 0, 2, 2)
    return header.ljust(1024 + 16, b"\0")


def test_client_survives_deaths_and_stops_in_the_middle_of_a_frame(rig):
    card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    probe = Probe(rig)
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


def test_client_stopped_while_the_daemon_is_away_stays_stopped(rig):
    card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    probe = Probe(rig)
    assert probe.result(probe.send(START)) == PROBE_TEXTURE
    rig.uninstall()
    os.kill(rig.daemon, signal.SIGKILL)
    probe.expect_event("lost")
    assert probe.result(probe.send(STOP)) == NULL
    rig.install(rig.folder / "card.png")
    assert probe.result(probe.send(string("listCameras") + b"\0"))[0] == 0
    rig.expect_released(probe)


def test_client_relays_large_and_malformed_calls(rig):
    picture = card.draw(rig.folder / "card.ppm", (2001, 1501))
    file = (rig.folder / "card.ppm").read_bytes()
    rig.install("demo")
    probe = Probe(rig)
    call = (
        string("analyzeImage")
        + b"\x0d\1"
        + string("bytes")
        + b"\x08\xff"
        + struct.pack("<I", len(file))
        + file
    )
    assert len(call) > picture.width * picture.height
    assert card.TEXT.encode() in probe.result(probe.send(call))
    probe.expect_error(probe.send(bytes((64 << 20) + 1)), "limit_exceeded")
    for call in (
        b"",
        b"\7\xff",
        START[:-1],
        START + b"\0",
        STOP + b"\0",
        string("configure") + b"\x0d\xfe\xff",
    ):
        probe.expect_error(probe.send(call), "bad_arguments")


def test_client_reports_a_daemon_that_cannot_start(rig):
    rig.install(rig.folder / "absent.png")
    probe = Probe(rig)
    probe.expect_error(probe.send(START), "daemon_missing")
    message = probe.result(probe.last_id)
    assert b"did not start" in message and b"absent.png" in message, message


def test_client_passes_on_the_last_words_of_a_daemon(rig):
    program = rig.folder / "bin/bridged"
    program.write_bytes(b"#!/bin/sh\necho 'libgone.so.1: cannot open \xff\x1b' >&2\nexit 127\n")
    program.chmod(0o755)
    probe = Probe(rig)
    message = probe.result(probe.send(START))
    assert rb"libgone.so.1: cannot open \xff\x1b" in message and b"status 127" in message, message
    program.write_bytes(b"\x7fELF for another machine")
    assert b"Exec format error" in probe.result(probe.send(START))


def test_client_gives_up_on_a_socket_whose_service_has_failed(rig):
    daemon, probe = FakeDaemon(rig), Probe(rig)
    probe.expect_error(probe.send(START), "daemon_missing")
    assert b"systemctl" in probe.result(probe.last_id)
    # The service is mended, and first meets the connection that was given up.
    daemon.listener.accept()[0].close()
    call = probe.send(string("getStatus") + b"\0")
    daemon.accept()
    daemon.answer("getStatus", NULL)
    assert probe.result(call) == NULL


def test_client_waits_for_a_daemon_that_its_connection_activates(rig):
    rig.install("demo")
    listener, probe = FakeDaemon(rig).listener, Probe(rig)
    call = probe.send(START)
    assert select.select([listener], [], [], PATIENCE_SECONDS)[0], "the client did not connect"
    # As systemd does: the listening socket becomes descriptor 3.
    activate = "LISTEN_PID=$$ LISTEN_FDS=1 exec bridged serve 3<&0 </dev/null"
    with subprocess.Popen(["/bin/sh", "-c", activate], stdin=listener, env=rig.environment) as daemon:
        try:
            assert probe.result(call) == PROBE_TEXTURE
            assert (rig.folder / "pids").read_text().split() == [str(daemon.pid)]
        finally:
            daemon.kill()


def test_client_trusts_another_users_daemon_only_by_name(rig):
    if os.geteuid() != 0:
        print("skip: only root can listen as another user")
        return
    rig.socket = rig.folder / "bridged.sock"
    daemon = FakeDaemon(rig)
    # A client sees the user who last called listen().
    os.seteuid(NOBODY)
    try:
        daemon.listener.listen()
    finally:
        os.seteuid(0)
    named = Probe(rig, BRIDGED_SOCKET=str(rig.socket))
    call = named.send(string("getStatus") + b"\0")
    daemon.accept()
    daemon.answer("getStatus", NULL)
    assert named.result(call) == NULL
    unnamed = Probe(rig, BRIDGED_SOCKET="", XDG_RUNTIME_DIR=str(rig.folder))
    unnamed.expect_error(unnamed.send(START), "daemon_missing")


def test_client_refuses_unsafe_rings(rig):
    daemon, probe = FakeDaemon(rig), Probe(rig)
    wake, _writer = socket.socketpair()
    pin, good = memory(bytes(8)), memory(ring())
    bad = [
        memory(ring(), is_sealed=False),
        memory(ring(version=2)),
        memory(ring(slot_bytes=17)),
        memory(b"B"),
    ]
    attempts = [[frames, pin, wake.fileno()] for frames in bad] + [
        [good, memory(b""), wake.fileno()],
        [good],
        [],
    ]
    call = probe.send(START)
    daemon.accept()
    for files in attempts:
        daemon.start()
        daemon.answer("attach", NULL, files)
        probe.expect_error(call, "camera_error")
        daemon.answer("stopCamera", NULL)
        assert not shared_memory(probe.pid)
        call = probe.send(START)
    daemon.start()
    daemon.answer("attach", NULL, [good, pin, wake.fileno()])
    assert probe.result(call) == PROBE_TEXTURE
    probe.wait(lambda line: line.get("width") == 2, "the good ring's frame")


def test_client_names_the_cure_for_a_daemon_that_is_too_old(rig):
    daemon, probe = FakeDaemon(rig), Probe(rig)
    for hello in (b"", greeting("0.3.9"), greeting("three"), NULL):
        call = probe.send(START)
        daemon.accept(hello)
        probe.expect_error(call, "unsupported")
        assert b"too old" in probe.result(call) and b"Install bridged" in probe.result(call)
    call = probe.send(string("getStatus") + b"\0")
    daemon.accept(greeting("0.10.0"))
    daemon.answer("getStatus", NULL)
    assert probe.result(call) == NULL


def test_client_uses_its_own_daemon_beside_an_old_one(rig):
    rig.install("demo")
    old, probe = FakeDaemon(rig), Probe(rig)
    call = probe.send(START)
    old.accept(b"")
    assert probe.result(call) == PROBE_TEXTURE and shared_memory(rig.daemon)


def test_client_passes_on_why_it_is_turned_away(rig):
    daemon, probe = FakeDaemon(rig), Probe(rig)
    call = probe.send(START)
    refusal = b"\1" + string("limit_exceeded") + string("Too many clients") + b"\0"
    daemon.accept(refusal)
    assert probe.result(call) == refusal


def test_client_reports_a_daemon_that_hung_before_it_connected(rig):
    rig.install("demo")
    starter, probe = Probe(rig), Probe(rig)
    starter.result(starter.send(string("getStatus") + b"\0"))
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
    probe.expect_error(probe.send(string("getStatus") + b"\0"), "daemon_lost")
    assert b"stopped answering" in probe.result(probe.last_id)
    probe.expect_event("lost")
    probe.expect_event("back")
    until(lambda: not is_running(first), "the hung daemon to end")


def test_client_in_portrait_moves_corners_and_relays_malformed_calls(rig):
    daemon, probe = FakeDaemon(rig), Probe(rig, PROBE_PORTRAIT="1")
    wake, _writer = socket.socketpair()
    start = probe.send(START)
    daemon.accept()
    for method, result in [("startCamera", 1), ("getPreviewWidth", 800), ("getPreviewHeight", 400)]:
        daemon.answer(method, b"\0" + integer(result))
    daemon.answer("attach", NULL, [memory(ring()), memory(bytes(8)), wake.fileno()])
    probe.result(start)
    daemon.answer("configure", NULL)

    def place(event, x, y):
        return string(event) + b"\x0c\1" + mapping(reason=string("a\0b"), x3=integer(x), y3=integer(y))

    # The middle 200 of 800 columns fill a window of 400 x 800.
    for event in ("onScanHint", "onItems"):
        daemon.event(place(event, 310, 50))
        probe.wait(
            lambda line, event=event: line.get("hex") == place(event, 20, 100).hex(), f"{event}, moved"
        )
    whole = string("configure") + mapping(scanWindow=b"\x0c\4" + b"".join(map(integer, [0, 0, 1, 1])))
    for call in [whole[:end] for end in range(len(string("configure")), len(whole))] + [whole + b"\0"]:
        probe.send(call)
        assert daemon.answer("configure", NULL) == call


def test_client_does_not_resume_a_camera_that_the_daemon_has_stopped(rig):
    daemon, probe = FakeDaemon(rig), Probe(rig)
    wake, _writer = socket.socketpair()
    start = probe.send(START)
    daemon.accept()
    daemon.start()
    daemon.answer("attach", NULL, [memory(ring()), memory(bytes(8)), wake.fileno()])
    probe.result(start)
    daemon.event(string("onCameraState") + mapping(state=string("stopped")))
    probe.expect_event("stopped")
    until(lambda: not shared_memory(probe.pid), "the client to let go of the ring")


def test_client_sets_the_controls_again_on_a_new_daemon(rig):
    """The daemon is a fake because a file camera has no controls."""
    daemon, probe = FakeDaemon(rig), Probe(rig)
    wake, _writer = socket.socketpair()
    files = [memory(ring()), memory(bytes(8)), wake.fileno()]
    types = {"focus": "int", "zoom": "int", "autoFocus": "bool", "torch": "bool", "reset": "button"}
    listed = b"\0\x0c\5" + b"".join(mapping(name=string(n), type=string(t)) for n, t in types.items())
    true, false, null = b"\1", b"\2", b"\0"

    def call(device=None, **controls):
        named = {"device": string(device)} if device else {}
        return string("setControls") + mapping(controls=mapping(**controls), **named)

    def set_controls(payload, reply=listed):
        sent = probe.send(payload)
        assert daemon.answer("setControls", reply) == payload
        assert probe.result(sent) == reply

    def expect_calls(*calls):
        assert [daemon.answer("setControls", None) for _ in calls] == list(calls)

    first = probe.send(call(torch=true))
    daemon.accept()
    daemon.answer("setControls", listed)
    probe.result(first)
    start = probe.send(string("startCamera") + mapping(device=string("b")))
    daemon.start()
    daemon.answer("attach", NULL, files)
    probe.result(start)
    set_controls(call(focus=integer(10), autoFocus=false, zoom=integer(2), reset=true))
    set_controls(call("b", focus=integer(30), zoom=null))
    set_controls(call(focus=integer(999)), b"\1" + string("bad_arguments") + NULL)
    daemon.link.shutdown(socket.SHUT_RDWR)

    daemon.accept()
    of_b = call("b", autoFocus=false), call("b", focus=integer(30))
    expect_calls(call(torch=true), *of_b)
    daemon.answer("startCamera", b"\0" + integer(1))
    expect_calls(*of_b)
    for method in ("getPreviewWidth", "getPreviewHeight"):
        daemon.answer(method, b"\0" + integer(2))
    daemon.answer("attach", NULL, files)

    # The torch goes out with the camera.
    stop = probe.send(STOP)
    daemon.answer("stopCamera", NULL)
    probe.result(stop)
    daemon.link.shutdown(socket.SHUT_RDWR)
    until(
        lambda: not [name for name in descriptors(probe.pid) if name.startswith("socket:")],
        "the client to hang up",
    )
    probe.send(START)
    daemon.accept()
    expect_calls(*of_b)
    daemon.answer("startCamera", NULL)


def test_client_outlasts_nonsense_from_the_daemon(rig):
    daemon, probe = FakeDaemon(rig), Probe(rig)
    call = probe.send(START)
    daemon.accept()
    chance = random.Random(1)
    events = [string("onCameraState") + b"\x0d\1" + b"\x0c\1" * 100_000]
    for _ in range(2000):
        start = chance.choice([string("onCameraState") + b"\x0d", string("onBarcodeDetected"), b""])
        events.append(start + bytes(chance.choices([*range(16), 254, 255], k=chance.randrange(24))))
    for event in events:
        daemon.event(event)
    until(
        lambda: [line["hex"] for line in probe.lines if "event" in line] == [e.hex() for e in events],
        "events",
    )
    with daemon.writing:
        daemon.link.sendall(b"\xff" * 12)
    probe.expect_error(call, "daemon_lost")

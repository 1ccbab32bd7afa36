"""How the C client finds, starts and greets a daemon, and what it says when it cannot."""

import os
import select
import subprocess

import pytest
from bridged.codec import encode, encode_failure
from fake_daemon import FakeDaemon, greeting
from probe import NULL, PROBE_TEXTURE, START, Probe
from rig import PATIENCE_SECONDS, shared_memory

NOBODY = 65534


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


def test_client_gives_up_on_a_socket_whose_service_has_failed(fake_daemon, probe):
    probe.expect_error(probe.send(START), "daemon_missing")
    assert b"systemctl" in probe.result(probe.last_id)
    # The service is mended, and first meets the connection that was given up.
    fake_daemon.listener.accept()[0].close()
    call = probe.send(encode("getStatus", None))
    fake_daemon.accept()
    fake_daemon.answer("getStatus", NULL)
    assert probe.result(call) == NULL


def test_client_waits_for_a_daemon_that_its_connection_activates(rig, fake_daemon, probe):
    rig.install("demo")
    listener = fake_daemon.listener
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


def test_client_trusts_another_users_daemon_only_by_name(rig, request):
    if os.geteuid() != 0:
        pytest.skip("only root can listen as another user")
    rig.socket = rig.folder / "bridged.sock"
    daemon = FakeDaemon(rig.socket)
    request.addfinalizer(daemon.close)
    # A client sees the user who last called listen().
    os.seteuid(NOBODY)
    try:
        daemon.listener.listen()
    finally:
        os.seteuid(0)
    named = Probe(rig, BRIDGED_SOCKET=str(rig.socket))
    call = named.send(encode("getStatus", None))
    daemon.accept()
    daemon.answer("getStatus", NULL)
    assert named.result(call) == NULL
    unnamed = Probe(rig, BRIDGED_SOCKET="", XDG_RUNTIME_DIR=str(rig.folder))
    unnamed.expect_error(unnamed.send(START), "daemon_missing")


def test_client_names_the_cure_for_a_daemon_that_is_too_old(fake_daemon, probe):
    for hello in (b"", greeting("0.4.9"), greeting("three"), NULL):
        call = probe.send(START)
        fake_daemon.accept(hello)
        probe.expect_error(call, "unsupported")
        assert b"too old" in probe.result(call) and b"Install bridged" in probe.result(call)
    call = probe.send(encode("getStatus", None))
    fake_daemon.accept(greeting("0.10.0"))
    fake_daemon.answer("getStatus", NULL)
    assert probe.result(call) == NULL


def test_client_uses_its_own_daemon_beside_an_old_one(rig, fake_daemon, probe):
    rig.install("demo")
    call = probe.send(START)
    fake_daemon.accept(b"")
    assert probe.result(call) == PROBE_TEXTURE and shared_memory(rig.daemon)


def test_client_passes_on_why_it_is_turned_away(fake_daemon, probe):
    call = probe.send(START)
    refusal = encode_failure("limit_exceeded", "Too many clients")
    fake_daemon.accept(refusal)
    assert probe.result(call) == refusal

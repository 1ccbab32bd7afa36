"""Starting and stopping daemons, by hand and through the pytest plugin."""

import os
import re
import signal
from pathlib import Path

import pytest
from bridged import Daemon, DaemonError, Disconnected


def test_closing_leaves_nothing_behind(bridged_program, ticket):
    with Daemon(ticket, program=bridged_program) as daemon:
        pid = daemon.pid
        daemon.connect().start_camera()
    assert not Path(f"/proc/{pid}").exists() and not daemon.socket_path.parent.exists()
    assert "listening at" in daemon.log


def test_a_daemon_that_cannot_start_says_why(bridged_program, tmp_path):
    with pytest.raises(DaemonError, match="(?s)did not start: it exited with status 2.*absent.png"):
        Daemon(tmp_path / "absent.png", program=bridged_program)
    with pytest.raises(DaemonError, match="there is no program"):
        Daemon("demo", program=tmp_path / "absent")
    with pytest.raises(ValueError, match="name a camera"):
        Daemon(program=bridged_program)


def test_a_killed_daemon_comes_back_on_its_socket(bridged_daemon, ticket):
    daemon = bridged_daemon(ticket)
    client = daemon.connect()
    daemon.kill()
    with pytest.raises(Disconnected):
        client.start_camera()
    daemon.start()
    assert daemon.connect().call("getStatus")["pid"] == daemon.pid


@pytest.mark.parametrize(
    ("number", "complaint"), [(signal.SIGKILL, "died of signal 9"), (signal.SIGSTOP, "did not stop within")]
)
def test_a_crash_or_a_hang_does_not_pass_unnoticed(bridged_program, ticket, number, complaint):
    daemon = Daemon(ticket, program=bridged_program)
    pid = daemon.pid
    os.kill(pid, number)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WSTOPPED | os.WNOWAIT)
    daemon.timeout = 0.1
    with pytest.raises(DaemonError, match=complaint):
        daemon.close()
    assert not Path(f"/proc/{pid}").exists() and not daemon.socket_path.parent.exists()


def test_a_failed_test_shows_the_log_and_still_stops_its_daemon(pytester, bridged_program):
    pytester.makepyfile("def test(bridged_daemon): assert False, f'pid {bridged_daemon(\"demo\").pid}.'")
    result = pytester.runpytest_subprocess(f"--bridged={bridged_program}")
    result.assert_outcomes(failed=1)
    assert "listening at" in result.stdout.str()
    assert not Path("/proc", re.search(r"pid (\d+)\.", result.stdout.str())[1]).exists()


def test_a_missing_program_names_the_option(pytester):
    pytester.makepyfile("def test(bridged_daemon): pass")
    result = pytester.runpytest_subprocess("--bridged=no-such-program")
    result.assert_outcomes(errors=1)
    assert "pass --bridged=PATH" in result.stdout.str()

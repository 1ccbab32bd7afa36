"""An RTSP password must reach the server, and no process's command line or environment."""

import os
import signal
import urllib.parse
from pathlib import Path

from situations.waiting import wait_for

from .media_cases import PASSWORD, serve_rtsp

SECRET = b"s3cret"


def address(stage):
    _, port = serve_rtsp(stage, "door")
    return f"rtsp://admin:{urllib.parse.quote(PASSWORD, safe='')}@127.0.0.1:{port}/door"


def family(stage, process):
    """A process and all that descend from it."""
    children = map(int, stage.run("pgrep", "--parent", str(process), status=None).split())
    return [process] + [member for child in children for member in family(stage, child)]


def expect_no_password(stage, process, log):
    members = family(stage, process)
    assert "bridged-capture\n" in [Path(f"/proc/{member}/comm").read_text() for member in members]
    for path in [Path(f"/proc/{member}/{name}") for member in members for name in ("cmdline", "environ")]:
        assert SECRET not in path.read_bytes(), path.read_bytes()
    assert SECRET not in log.read_bytes()


def test_password_stays_private_however_it_is_given(stage):
    source = address(stage)
    (stage.folder / "bridged.cameras").write_text(f"# The door\n{source}\n")
    options = {"BRIDGED_OPTIONS": f"--camera '{source}'"}
    ways = {
        "flag": (["--camera", source], {}),
        "pipeline": ([f"--camera=gst:rtspsrc location={source} protocols=tcp latency=0 ! decodebin"], {}),
        "expanded": (["--camera", source], options),
        "variable": (["--options-from-env"], options),
        "file": (["--camera-file", "bridged.cameras"], {}),
        "credential": ([], {"CREDENTIALS_DIRECTORY": str(stage.folder)}),
    }
    for name, (flags, variables) in ways.items():
        stage.socket = stage.home / name
        daemon, log = stage.spawn(name, stage.bridged, "serve", "--socket", stage.socket, *flags, **variables)
        wait_for("the daemon", lambda log=log: "listening at" in log.read_text())
        client = stage.connect()
        client.start()
        assert client.next_text() == "door", name
        expect_no_password(stage, daemon.pid, log)
        client.call("stopCamera")


def test_password_stays_private_in_a_command_and_its_daemon(stage):
    watch, log = stage.spawn("watch", stage.bridged, "watch", "--camera", address(stage))
    wait_for("a code", lambda: "door" in log.read_text())
    stage.callback(os.kill, family(stage, watch.pid)[1], signal.SIGTERM)
    expect_no_password(stage, watch.pid, log)

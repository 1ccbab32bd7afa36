"""An RTSP password must reach the server, and no process's command line or environment."""

import os
import signal
import urllib.parse
from pathlib import Path

import pytest
from media import PASSWORD, serve_rtsp
from processes import await_listening, until

SECRET = b"s3cret"


@pytest.fixture(scope="module")
def source(new_stage):
    """The address of an RTSP server, with its password."""
    with new_stage("password_server") as stage:
        _, port = serve_rtsp(stage, "door")
        yield f"rtsp://admin:{urllib.parse.quote(PASSWORD, safe='')}@127.0.0.1:{port}/door"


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


OPTIONS = {"BRIDGED_OPTIONS": "--camera '{source}'"}
WAYS = {
    "flag": (["--camera", "{source}"], {}),
    "pipeline": (["--camera=gst:rtspsrc location={source} protocols=tcp latency=0 ! decodebin"], {}),
    "expanded": (["--camera", "{source}"], OPTIONS),
    "variable": (["--options-from-env"], OPTIONS),
    "file": (["--camera-file", "bridged.cameras"], {}),
    "credential": ([], {"CREDENTIALS_DIRECTORY": "{folder}"}),
}


@pytest.mark.parametrize(("flags", "variables"), WAYS.values(), ids=WAYS)
def test_password_stays_private_however_it_is_given(stage, source, flags, variables):
    (stage.folder / "bridged.cameras").write_text(f"# The door\n{source}\n")
    flags = [flag.format(source=source) for flag in flags]
    variables = {name: value.format(source=source, folder=stage.folder) for name, value in variables.items()}
    daemon, log = stage.spawn(
        "bridged", stage.bridged, "serve", "--socket", stage.socket, *flags, **variables
    )
    await_listening(daemon, log)
    client = stage.connect()
    client.start()
    assert client.next_text() == "door"
    expect_no_password(stage, daemon.pid, log)
    client.stop_camera()


def test_password_stays_private_in_a_command_and_its_daemon(stage, source):
    watch, log = stage.spawn("watch", stage.bridged, "watch", "--camera", source)
    until(lambda: "door" in log.read_text(), "a code")
    stage.callback(os.kill, family(stage, watch.pid)[1], signal.SIGTERM)
    expect_no_password(stage, watch.pid, log)

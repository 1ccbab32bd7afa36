"""Runs the chosen tests of guest/ under pytest inside QEMU. run.sh first fills WORK/share."""

import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import scene
from encode import encode
from guest.feeds import FEEDS, PICTURES, Feed

collect_ignore = ["guest"]

GUEST_PYTEST = "PYTHONPATH=../lib PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {python} -B -m pytest"
# Two guests run at once. These files are about half of the work.
SECOND_GUEST = ("test_feeds.py", "test_loopback.py", "test_torch.py")


def pytest_addoption(parser):
    parser.addoption("--work", type=Path, help="the folder that run.sh has prepared")


def work_folder(config):
    if not config.getoption("--work"):
        raise pytest.UsageError("these tests run through Tests/System/Kernel/run.sh")
    return config.getoption("--work")


def pytest_generate_tests(metafunc):
    if metafunc.function.__name__ == "test_in_guest":
        command = GUEST_PYTEST.format(python=shlex.quote(sys.executable)) + " --collect-only --quiet"
        folder = work_folder(metafunc.config) / "share/guest"
        listed = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True)
        assert listed.returncode == 0, listed.stdout + listed.stderr
        metafunc.parametrize("guest_test", [line for line in listed.stdout.splitlines() if "::" in line])


def write_frames(share):
    for feed in FEEDS + [Feed(name, "MJPG") for name in PICTURES]:
        frame = encode(scene.draw(feed), feed.fourcc, feed.matrix)
        (share / f"{feed.name}.frame").write_bytes(frame + bytes(feed.slack))


def write_jobs(share, tests):
    second = [test for test in tests if test.startswith(SECOND_GUEST)]
    first = [test for test in tests if test not in second]
    for name, chosen in {"first": first, "second": second}.items():
        if chosen:
            arguments = shlex.join(["--verbose", "--color=no", f"--junitxml=/out/{name}.xml", *chosen])
            command = GUEST_PYTEST.format(python="python3")
            (share / f"{name}.job").write_text(f"cd /share/guest && {command} {arguments}\n")


def read_faults(out):
    faults = {}
    for report in out.glob("*.xml"):
        for case in ElementTree.parse(report).iter("testcase"):
            found = [
                child.text or child.tag for child in case if child.tag in ("error", "failure", "skipped")
            ]
            faults.setdefault(f"{case.get('classname')}.py::{case.get('name')}", []).extend(found)
    return faults


@pytest.fixture(scope="session")
def out(pytestconfig):
    """What the guests have left: logs, reports, and each feed's texture."""
    return work_folder(pytestconfig) / "out"


@pytest.fixture(scope="session")
def guest_faults(request, out):
    """Boots the guests once, for all the chosen tests. Gives what went wrong in each that has run."""
    tests = dict.fromkeys(item.callspec.params["guest_test"] for item in request.session.items)
    work = out.parent
    write_frames(work / "share")
    write_jobs(work / "share", tests)
    # A guest that dies leaves no report, which fails its tests.
    subprocess.run([Path(__file__).with_name("boot.sh"), work], check=False)
    return read_faults(out)

"""The fixtures of the tests that run inside the guest."""

from pathlib import Path

import pytest
from machine import Machine


@pytest.fixture(scope="session")
def out():
    """The folder that the host reads afterwards."""
    if "JOB=" not in Path("/proc/cmdline").read_text():
        pytest.exit("These tests load and break drivers. Run them through Tests/System/Kernel/run.sh.")
    return Path("/out")


@pytest.fixture
def folder(out, request):
    """For the test's logs."""
    path = out / request.node.name.removeprefix("test_")
    path.mkdir()
    return path


@pytest.fixture
def machine(folder):
    with Machine(folder) as machine:
        yield machine

"""The fixtures of the tests of cameras that come through GStreamer. run.sh builds their parts."""

import re
from pathlib import Path

import pytest

pytest.register_assert_rewrite("camera_client", "stage")

from desktop import Desktop  # noqa: E402
from stage import Stage  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--work", type=Path, help="the folder in which run.sh has built the parts")
    parser.addoption("--debian", type=Path, help="the Debian 13 folder of debian.sh")


@pytest.fixture(scope="session")
def new_stage(pytestconfig):
    work = pytestconfig.getoption("--work")
    assert work, "these tests run through Tests/System/Cameras/run.sh"
    # The folder's name goes into GStreamer's pipelines unquoted.
    return lambda name: Stage(work, re.sub(r"\W+", "-", name).strip("-"), pytestconfig.getoption("--debian"))


@pytest.fixture
def stage(new_stage, request):
    with new_stage(request.node.name.removeprefix("test_")) as stage:
        print("The logs are in", stage.folder)
        yield stage


@pytest.fixture
def desktop(stage):
    return Desktop(stage)

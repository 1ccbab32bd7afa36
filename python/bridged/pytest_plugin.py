"""The `bridged_daemon` fixture. pytest loads this by itself once the package is installed."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

import pytest

from .daemon import Daemon
from .waiting import DEFAULT_TIMEOUT


class StartDaemon(Protocol):
    """The type of the `bridged_daemon` fixture."""

    def __call__(self, *cameras: str | os.PathLike[str], flags: Sequence[str] = ()) -> Daemon: ...


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("bridged")
    group.addoption("--bridged", metavar="PROGRAM", default="bridged", help="the daemon, if not on PATH")
    group.addoption(
        "--bridged-timeout",
        metavar="SECONDS",
        type=float,
        default=DEFAULT_TIMEOUT,
        help=f"how long a call or a wait may take (default: {DEFAULT_TIMEOUT:g})",
    )


@pytest.fixture(scope="session")
def bridged_program(pytestconfig: pytest.Config) -> Path:
    """The path of the `bridged` program."""
    name = pytestconfig.getoption("--bridged")
    # A test may have changed the folder by now.
    found = shutil.which(pytestconfig.invocation_params.dir / name if os.sep in name else name)
    if found is None:
        pytest.fail(f"There is no program {name!r}. Install bridged, or pass --bridged=PATH.", pytrace=False)
    return Path(found).absolute()


@pytest.fixture
def bridged_daemon(
    bridged_program: Path, pytestconfig: pytest.Config, monkeypatch: pytest.MonkeyPatch
) -> Iterator[StartDaemon]:
    """Call it with pictures or clips to start a daemon whose cameras play them.

    $BRIDGED_SOCKET names the one started last, so the programs that the test runs use it. It is stopped
    after the test, and a failed test shows its log.
    """
    timeout = pytestconfig.getoption("--bridged-timeout")
    with contextlib.ExitStack() as daemons:

        def start(*cameras: str | os.PathLike[str], flags: Sequence[str] = ()) -> Daemon:
            daemon = Daemon(*cameras, program=bridged_program, flags=flags, timeout=timeout)
            daemons.callback(lambda: sys.stderr.write(daemon.log))
            monkeypatch.setenv("BRIDGED_SOCKET", str(daemon.socket_path))
            return daemons.enter_context(daemon)

        yield start

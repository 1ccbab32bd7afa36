"""The fixtures of the Flutter tests. run.sh builds what they need, and calls pytest."""

import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("app", "card", "fake_daemon", "probe", "rig")

import card  # noqa: E402
from app import App, CameraApp, Kiosk  # noqa: E402
from fake_daemon import FakeDaemon  # noqa: E402
from probe import Probe  # noqa: E402
from rig import Rig  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--bundle", type=Path, help="the folder in which engine.sh has built the test app")


@pytest.fixture(scope="session")
def display():
    """A screen for this process alone, since the tests judge what it shows."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x960x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
            yield os.environ["DISPLAY"]
        finally:
            server.terminate()


@pytest.fixture
def rig(bridged_program, pytestconfig, display):
    """Afterwards, every program that the test has started must exit cleanly."""
    bundle = pytestconfig.getoption("--bundle")
    assert bundle, "these tests run through Tests/System/Flutter/run.sh"
    # A socket needs a shorter path than tmp_path's.
    with (
        tempfile.TemporaryDirectory(prefix="bridged-flutter-") as folder,
        contextlib.closing(Rig(Path(folder), bridged_program, bundle, display)) as rig,
    ):
        yield rig


@pytest.fixture
def picture(rig):
    """The test card, which the one camera shows."""
    picture = card.draw(rig.folder / "card.png")
    rig.install(rig.folder / "card.png")
    return picture


@pytest.fixture
def numbered_cards(rig):
    """Every frame of the clip differs from its neighbours in its code and in a patch of grey."""
    clip, cards = rig.folder / "clip", {}
    clip.mkdir()
    for number in range(20):
        text = f"card {number}"
        cards[text] = card.draw(clip / f"{number:02}.png", text=text)
        cards[text].paste((number * 12,) * 3, (220, 100, 280, 160))
        cards[text].save(clip / f"{number:02}.png")
    rig.install(clip)
    return cards


@pytest.fixture
def app(rig):
    """It calls the plugin's channels as it is told."""
    return App(rig)


@pytest.fixture
def kiosk(rig):
    """It uses ScannerController and ScannerView."""
    return Kiosk(rig)


@pytest.fixture
def camera_app(rig):
    """It uses camera_bridged."""
    return CameraApp(rig)


@pytest.fixture
def probe(rig):
    """The plugin's C client, without Flutter."""
    return Probe(rig)


@pytest.fixture
def fake_daemon(rig):
    with contextlib.closing(FakeDaemon(rig.socket)) as daemon:
        yield daemon

"""The manual's example, run from the manual's own text by the installed package."""

import os
import re
import sys
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs/headless-testing.md"


def test_the_package_is_installed_with_its_types_and_the_version_of_its_daemon(client):
    marker = files("bridged") / "py.typed"
    assert marker.is_file() and Path(marker).is_relative_to(sys.prefix)
    assert version("bridged-client") == client.call("hello")["version"]


def test_the_example_passes(pytester, bridged_program, monkeypatch):
    [example] = re.findall(r"^```python\n(.*?)^```", MANUAL.read_text(), re.DOTALL | re.MULTILINE)
    pytester.makepyfile(test_gate=example)
    monkeypatch.setenv("PATH", str(bridged_program.parent), prepend=os.pathsep)
    pytester.runpytest_subprocess().assert_outcomes(passed=example.count("\ndef test_"))

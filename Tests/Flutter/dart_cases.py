"""The checks of Dart code that need no engine."""

import os
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
SDK = os.environ["DART_SDK"]


def run(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600)
    assert done.returncode == 0, done.stdout


def test_dart_of_the_test_app_is_formatted_and_analyzed(rig):
    run(f"{SDK}/bin/dart", "format", "--output=none", "--set-exit-if-changed", HERE / "app")
    # The analyzer cannot be told that ui.dart is dart:ui.
    app = shutil.copytree(HERE / "app", rig.folder / "app")
    (app / "main.dart").write_text((app / "main.dart").read_text().replace("'dart:ui'", "'ui.dart'"))
    run(f"{SDK}/bin/dart", "analyze", "--fatal-infos", app)


def test_dart_packages_are_formatted_analyzed_and_pass_their_tests(_rig):
    run(HERE / "dart.sh", SDK)

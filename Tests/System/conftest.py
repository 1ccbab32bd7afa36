"""The system tests use the Python package from the checkout, with no installing."""

pytest_plugins = ["bridged.pytest_plugin"]

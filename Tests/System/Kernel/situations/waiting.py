"""Waiting on a condition."""

import time

# Only a broken case waits this long.
PATIENCE_SECONDS = 40


def wait_for(what, probe):
    """The first true answer of `probe`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (answer := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return answer

"""Waiting on conditions, never for longer than a stated time."""

import select
import socket
import time
from collections.abc import Callable
from typing import TypeVar

from .errors import WaitTimeout

# In seconds. Only a failing test waits this long, so it leaves room for a busy CI machine.
DEFAULT_TIMEOUT: float = 30

T = TypeVar("T")


class Deadline:
    """The end of a wait that takes several steps."""

    def __init__(self, seconds: float) -> None:
        self._seconds: float = seconds
        self._end: float = time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def error(self, what: str) -> WaitTimeout:
        return WaitTimeout(f"waited {self._seconds:g} s for {what}")

    def poll(self, link: socket.socket, wanted: int = select.POLLIN) -> int:
        """The socket's poll events, or 0 if the time runs out first."""
        poller = select.poll()
        poller.register(link, wanted)
        ready = poller.poll(1000 * self.remaining)
        return ready[0][1] if ready else 0


def wait_until(
    condition: Callable[[], T | None], what: str, *, timeout: float = DEFAULT_TIMEOUT, interval: float = 0.05
) -> T:
    """Gives the first true result of `condition`. `what` completes the error's "waited 30 s for"."""
    deadline = Deadline(timeout)
    while not (result := condition()):
        if not deadline.remaining:
            raise deadline.error(what)
        time.sleep(min(interval, deadline.remaining))
    return result

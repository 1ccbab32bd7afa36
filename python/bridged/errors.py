"""What can go wrong between a client and its daemon."""

from typing import Any


class BridgedError(Exception):
    """The base of this package's errors."""


class CallError(BridgedError):
    """The daemon has refused a call. `code` is one of protocol.md's, such as `no_camera`."""

    def __init__(self, code: str, message: str, details: Any = None) -> None:
        super().__init__(code, message, details)
        self.code: str = code
        self.message: str = message
        self.details: Any = details

    def __str__(self) -> str:
        cure = "" if self.details is None else f" ({self.details})"
        return f"{self.code}: {self.message}{cure}"


class UnknownMethod(BridgedError):
    """The daemon does not implement the method, or its channel."""


class ProtocolError(BridgedError):
    """Bytes or descriptors that protocol.md does not allow."""


class Disconnected(BridgedError, ConnectionError):
    """There is no daemon at the other end, or its ring has closed."""


class WaitTimeout(BridgedError, TimeoutError):
    """What was waited for did not happen in time."""


class DaemonError(BridgedError):
    """A daemon did not start, crashed, or did not stop. The message ends with its log."""

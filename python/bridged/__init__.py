"""A client of the bridged daemon, and a way to start one on a file camera. See docs/headless-testing.md."""

from .client import Client
from .daemon import Daemon
from .errors import (
    BridgedError,
    CallError,
    DaemonError,
    Disconnected,
    ProtocolError,
    UnknownMethod,
    WaitTimeout,
)
from .events import Barcode, Event
from .ring import Frame, Ring
from .waiting import wait_until

__all__ = [
    "Barcode",
    "BridgedError",
    "CallError",
    "Client",
    "Daemon",
    "DaemonError",
    "Disconnected",
    "Event",
    "Frame",
    "ProtocolError",
    "Ring",
    "UnknownMethod",
    "WaitTimeout",
    "wait_until",
]

"""Calls and events on one connection."""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self, cast

from . import codec
from .connection import SCAN_CHANNEL, TEXTURE_CHANNEL, Connection, Message
from .errors import CallError, Disconnected, ProtocolError, UnknownMethod
from .events import Barcode, Event
from .ring import Ring
from .waiting import DEFAULT_TIMEOUT, Deadline

# How many of the events that did not match a wait its timeout quotes.
QUOTED_EVENTS: int = 5


class Client:
    """A connection to the daemon at a socket, for one thread. Options have protocol.md's names.

    Events queue until they are taken. A wait takes the oldest that matches and leaves the others, so it
    neither misses one that came early nor loses one that a later wait wants.
    """

    def __init__(self, socket_path: str | os.PathLike[str], *, timeout: float = DEFAULT_TIMEOUT) -> None:
        # In seconds, for every call and wait that is not given its own.
        self.timeout: float = timeout
        # The id that `start_camera` got last.
        self.texture: int | None = None
        self._connection: Connection = Connection.open(socket_path, timeout)
        self._call_ids: Iterator[int] = itertools.count(1)
        self._methods: dict[int, str] = {}
        self._replies: dict[int, Message] = {}
        self._events: list[Event] = []
        self._rings: list[Ring] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Releases the camera, and closes the rings that were attached."""
        self._connection.close()
        for reply in self._replies.values():
            reply.close_descriptors()
        for ring in self._rings:
            ring.close()

    def call(
        self,
        method: str,
        argument: Any = None,
        *,
        channel: str = SCAN_CHANNEL,
        descriptors: Sequence[int] = (),
        timeout: float | None = None,
    ) -> Any:
        """The result of any method. A refusal is a `CallError`."""
        call_id = self.send(method, argument, channel=channel, descriptors=descriptors)
        return self.result(call_id, timeout=timeout)

    def send(
        self,
        method: str,
        argument: Any = None,
        *,
        channel: str = SCAN_CHANNEL,
        descriptors: Sequence[int] = (),
    ) -> int:
        """Makes a call without waiting for it, and gives its id for `result`."""
        message = Message(codec.encode(method, argument), next(self._call_ids), channel)
        self._methods[message.id] = method
        self._connection.send(bytes(message), self.timeout, descriptors)
        return message.id

    def has_result(self, call_id: int) -> bool:
        self._receive_waiting()
        return call_id in self._replies

    def result(self, call_id: int, *, timeout: float | None = None) -> Any:
        reply = self._await_reply(call_id, timeout)
        reply.close_descriptors()
        return self._unwrap(reply)

    def start_camera(self, **options: Any) -> int:
        """Takes camera and scan options, and gives the texture id."""
        self.texture = int(self.call("startCamera", options or None))
        return self.texture

    def stop_camera(self) -> None:
        self.call("stopCamera")

    def analyze_image(self, picture: bytes | str | os.PathLike[str], **options: Any) -> list[Barcode]:
        """The barcodes in a picture file, which is given by its path or its contents."""
        contents = picture if isinstance(picture, bytes) else Path(picture).read_bytes()
        return cast(list[Barcode], self.call("analyzeImage", {"bytes": contents, **options}))

    def attach(self, **limits: int) -> Ring:
        """A reader of the started camera's frames, which `maxWidth` and `maxHeight` make smaller."""
        if self.texture is None:
            raise ValueError("there is no texture to attach: call start_camera first")
        argument = {"id": self.texture, **limits} if limits else self.texture
        reply = self._await_reply(self.send("attach", argument, channel=TEXTURE_CHANNEL), None)
        try:
            self._unwrap(reply)
            ring = Ring(reply.descriptors, self.timeout)
        finally:
            reply.close_descriptors()
        self._rings.append(ring)
        return ring

    def wait_for_event(
        self, name: str, matches: Callable[[Any], object] = lambda _: True, *, timeout: float | None = None
    ) -> Any:
        """Takes an event of this name whose argument matches, and gives that argument."""
        return self._events.pop(self._find(name, matches, f"the event {name}", timeout)).argument

    def wait_for_state(self, state: str, *, timeout: float | None = None) -> dict[str, Any]:
        """Takes an `onCameraState`, such as "lost" or "back"."""
        what = f"the camera state {state!r}"
        index = self._find("onCameraState", lambda told: told["state"] == state, what, timeout)
        return dict(self._events.pop(index).argument)

    def wait_for_barcode(self, text: str | None = None, *, timeout: float | None = None) -> Barcode:
        """Takes one barcode of this text, or of any. Others of the same frame stay in the queue."""

        def matching(codes: list[Barcode]) -> list[Barcode]:
            return [code for code in codes if text in (None, code["text"])]

        what = "a barcode" if text is None else f"the barcode {text!r}"
        index = self._find("onBarcodeDetected", matching, what, timeout)
        codes = self._events[index].argument
        found = matching(codes)[0]
        codes.remove(found)
        if not codes:
            del self._events[index]
        return found

    def events(self, seconds: float = 0) -> Iterator[Event]:
        """Takes the events that have arrived, and then each as it comes for this long."""
        deadline = Deadline(seconds)
        self._receive_waiting()
        while self._events or self._receive_before(deadline):
            if self._events:
                yield self._events.pop(0)

    def discard_events(self) -> None:
        """Forgets the events so far, so that a wait sees only what happens from now on."""
        # The daemon holds events back from a client that has not been reading. They go before a reply.
        self.call("getPreviewWidth")
        self._events.clear()

    def _deadline(self, timeout: float | None) -> Deadline:
        return Deadline(self.timeout if timeout is None else timeout)

    def _find(self, name: str, matches: Callable[[Any], object], what: str, timeout: float | None) -> int:
        """The place in the queue of the oldest such event, once there is one."""
        deadline = self._deadline(timeout)
        self._receive_waiting()
        index = 0
        while True:
            if index < len(self._events):
                event = self._events[index]
                if event.name == name and matches(event.argument):
                    return index
                index += 1
            elif not self._receive_before(deadline):
                raise deadline.error(f"{what}; {self._describe_queue()}")

    def _describe_queue(self) -> str:
        changes = [text for text, _ in itertools.groupby(map(str, self._events))]
        if not changes:
            return "no other event is waiting"
        return "the last events were: " + ", ".join(changes[-QUOTED_EVENTS:])

    def _await_reply(self, call_id: int, timeout: float | None) -> Message:
        if call_id not in self._methods:
            raise ValueError(f"no call with the id {call_id} awaits its result")
        deadline = self._deadline(timeout)
        while call_id not in self._replies:
            if not self._receive(deadline.remaining):
                raise deadline.error(f"the reply to {self._methods[call_id]}")
        return self._replies.pop(call_id)

    def _unwrap(self, reply: Message) -> Any:
        method = self._methods.pop(reply.id)
        match codec.decode(reply.payload):
            case []:
                raise UnknownMethod(f"the daemon does not implement {method}; it may be too old")
            case [None, result]:
                return result
            case [True, str(code), message, details]:
                raise CallError(code, message or "", details)
        raise ProtocolError(f"the reply to {method} is neither a result nor an error")

    def _receive_waiting(self) -> None:
        """A hang-up is left for the next wait to find, so that what came before it can be taken."""
        with contextlib.suppress(Disconnected):
            while self._receive(0):
                pass

    def _receive_before(self, deadline: Deadline) -> bool:
        """A steady stream of events must not keep a wait alive."""
        return deadline.remaining > 0 and self._receive(deadline.remaining)

    def _receive(self, timeout: float) -> bool:
        """Files one message, if one comes in time."""
        message = self._connection.receive(timeout)
        if message is None:
            return False
        if message.is_reply:
            self._replies[message.id] = message
            return True
        message.close_descriptors()
        match codec.decode(message.payload):
            case [str(name), argument]:
                self._events.append(Event(name, argument))
                return True
        raise ProtocolError("an event is not a name and an argument")

"""The package's client, with what the tests of real cameras ask of it."""

import pytest
from bridged import CallError, Client
from processes import PATIENCE_SECONDS, until


class CameraClient(Client):
    """It keeps every camera state and every text, so that a test can also say what must not have come."""

    def __init__(self, path, is_emulated=False):
        super().__init__(path, timeout=PATIENCE_SECONDS)
        # On an emulated processor one scan can take so long that the daemon rightly reports a stall.
        self._expects_stalls = is_emulated
        self._is_stalled = False
        self._states = []
        self._texts = []
        self.ring = None

    @property
    def states(self):
        """Each onCameraState so far."""
        self._catch_up()
        return self._states

    @property
    def texts(self):
        """The text of each barcode so far."""
        self._catch_up()
        return self._texts

    def refusal(self, method, argument=None):
        return self.refusal_of(self.send(method, argument))

    def refusal_of(self, call):
        with pytest.raises(CallError) as raised:
            self.result(call)
        return raised.value

    def cameras(self, key):
        return [camera[key] for camera in self.call("listCameras")]

    def controls(self, **argument):
        return {control["name"]: control for control in self.call("getControls", argument)}

    def set(self, **controls):
        return {control["name"]: control for control in self.call("setControls", {"controls": controls})}

    def start(self, **options):
        """Starts a camera in a mode that an emulated processor can keep up with, and sees frames."""
        self.start_camera(**{"width": 320, "fps": 10, **options})
        self.ring = self.attach()
        self.await_frames()

    def await_frames(self, count=2):
        wanted = self.ring.latest_number + count
        until(lambda: self.ring.latest_number >= wanted, f"{count} frames")

    def await_states(self, *states):
        """Waits until these are all the states that it has been told."""
        self._listen_until(lambda: len(self._states) >= len(states), f"the states {states}")
        assert tuple(told["state"] for told in self._states) == states, self._states

    def await_recovery(self, *states):
        """The same, and then frames must flow into the ring of the texture that it had before."""
        self.await_states(*states)
        self.await_frames()
        assert self.call("startCamera") == self.texture
        self.await_states(*states)

    def next_text(self):
        count = len(self.texts)
        self._listen_until(lambda: len(self._texts) > count, "a barcode")
        return self._texts[-1]

    def _catch_up(self):
        for event in self.events():
            self._note(event)

    def _listen_until(self, condition, what):
        """It does not poll, which would take an emulated processor away from the daemon."""
        self._catch_up()
        events = self.events(self.timeout)
        while not condition():
            event = next(events, None)
            assert event, f"gave up waiting for {what}; heard {self._states}"
            self._note(event)

    def _note(self, event):
        if event.name == "onCameraState":
            self._note_state(event.argument)
        else:
            self._texts += [code["text"] for code in event.argument]

    def _note_state(self, told):
        """Keeps it, unless it only begins or ends an expected stall of the scanner."""
        if self._expects_stalls and told.get("message", "").startswith("nothing is being scanned"):
            self._is_stalled = True
            return
        if told["state"] == "back":
            was_stalled, self._is_stalled = self._is_stalled, False
            kept = [earlier["state"] for earlier in self._states]
            if was_stalled and kept.count("lost") == kept.count("back"):
                return
        self._states.append(told)

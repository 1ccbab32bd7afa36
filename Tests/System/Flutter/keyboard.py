"""A keyboard on the X server, which presses keys as a person or a hand scanner would."""

import subprocess
from ctypes import CDLL, c_void_p

SHIFT, CONTROL, ALT, ALT_GR, CAPS_LOCK = 50, 37, 64, 108, 66
ENTER, TAB, SPACE, BACKSPACE, LEFT, RIGHT_BRACKET = 36, 23, 65, 22, 113, 35
KEYPAD = [90, 87, 88, 89, 83, 84, 85, 79, 80, 81]
MAIN_BLOCK = [*range(10, 62), SPACE]
LEVELS = [[], [SHIFT], [ALT_GR]]
DEAD_CIRCUMFLEX = 0xFE52

x11, xtest = CDLL("libX11.so.6"), CDLL("libXtst.so.6")
x11.XOpenDisplay.restype = c_void_p


class Keyboard:
    """A chord is the codes of a key that is held, and of those that are pressed meanwhile."""

    def __init__(self, display):
        self.name = display
        self.display = c_void_p(x11.XOpenDisplay(display.encode()))
        # With no window manager, keys go to the window under the pointer.
        self._point_at(5, 470)

    def close(self):
        self.set_layout("us")
        self._point_at(900, 900)
        x11.XCloseDisplay(self.display)

    def _point_at(self, x, y):
        xtest.XTestFakeMotionEvent(self.display, 0, x, y, 0)
        x11.XSync(self.display, False)

    def set_layout(self, layout):
        subprocess.run(["setxkbmap", "-display", self.name, layout], check=True)

    def chords(self, text):
        """What types the text in the present layout."""
        # A connection keeps the first layout that it has seen.
        display = c_void_p(x11.XOpenDisplay(self.name.encode()))
        keysyms = {
            x11.XkbKeycodeToKeysym(display, code, 0, level): [*modifiers, code]
            for level, modifiers in reversed(list(enumerate(LEVELS)))
            for code in MAIN_BLOCK
        }
        x11.XCloseDisplay(display)
        # The keysyms of Latin-1 are its code points.
        keys = {chr(keysym): [chord] for keysym, chord in keysyms.items() if keysym < 0x100}
        keys |= {"\r": [[ENTER]], "\t": [[TAB]], "\b": [[BACKSPACE]], "\x1d": [[CONTROL, RIGHT_BRACKET]]}
        if DEAD_CIRCUMFLEX in keysyms:
            keys["^"] = [keysyms[DEAD_CIRCUMFLEX], [SPACE]]
        return [chord for character in text for chord in keys[character]]

    def send(self, code, is_down, after_ms=0):
        """The server does the waiting, so a busy test does not stretch it."""
        xtest.XTestFakeKeyEvent(self.display, code, is_down, after_ms)

    def press(self, chords, gap_ms, hold_ms=0, after_ms=300):
        """It begins after a pause, which sets it apart from the keys before."""
        for index, chord in enumerate(chords):
            self.send(chord[0], True, gap_ms if index else after_ms)
            for code in chord[1:]:
                self.send(code, True)
                self.send(code, False)
            self.send(chord[0], False, hold_ms)
        x11.XSync(self.display, False)

    def scan(self, chords):
        self.press(chords, gap_ms=2)

    def type(self, text):
        self.press(self.chords(text), gap_ms=60, hold_ms=60)

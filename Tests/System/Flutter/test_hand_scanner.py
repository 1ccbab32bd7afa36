"""HandScannerListener beside a text field, with real key events, GTK's input method and the real daemon."""

import contextlib

import pytest
from app import App
from keyboard import ALT, CAPS_LOCK, ENTER, KEYPAD, LEFT, Keyboard
from rig import until

MILK = "4006381333931"
GS1 = "]d2010950600013435210Lazy-7\x1d21y/z"


class Till(App):
    def __init__(self, rig, layout=None):
        rig.install()
        super().__init__(rig, TEST_APP="hand scanner")
        self.call("listen", layout)

    def reports(self, key, count):
        def found():
            return [line[key] for line in self.lines if key in line]

        until(lambda: len(found()) >= count, f"{count} reports of {key}")
        return found()

    def texts(self, count):
        return [scan["text"] for scan in self.reports("scan", count)]


@pytest.fixture
def keyboard(display):
    with contextlib.closing(Keyboard(display)) as keyboard:
        yield keyboard


def test_scans_stay_out_of_a_field_in_which_a_person_types(rig, keyboard):
    till = Till(rig)
    keyboard.type("Hi")
    keyboard.scan(keyboard.chords(f"{MILK}\r"))
    keyboard.type(" x\b")
    keyboard.scan(keyboard.chords(f"{GS1}\t"))
    keyboard.type("y\r")
    assert till.reports("submitted", 1) == ["Hi y"]
    assert till.reports("field", 6) == ["H", "Hi", "Hi ", "Hi x", "Hi ", "Hi y"]
    assert till.reports("scan", 2) == [
        {"text": MILK, "format": "ean13", "gtin": f"0{MILK}", "batch": None},
        {"text": GS1[3:], "format": "dataMatrix", "gtin": "09506000134352", "batch": "Lazy-7"},
    ]


def test_keys_that_were_held_together_keep_their_order(rig, keyboard):
    till = Till(rig)
    keyboard.press([*keyboard.chords("ab\bc"), [LEFT], *keyboard.chords("d")], gap_ms=5)
    keyboard.type("\r")
    assert till.reports("submitted", 1) == ["adc"]


@pytest.mark.parametrize("desktop", ["de", "fr"])
def test_a_us_scanner_is_recognised_under_another_layout(rig, keyboard, desktop):
    scans = [keyboard.chords(f"{text}\r") for text in (MILK, GS1, "Lazy-7")]
    keyboard.set_layout(desktop)
    till = Till(rig)
    for chords in scans:
        keyboard.scan(chords)
    assert till.texts(2) == [MILK, GS1[3:]]
    assert "Name the scanner's layout" in till.reports("refused", 1)[0]
    till.call("listen", "us")
    keyboard.scan(scans[-1])
    assert till.texts(3)[2:] == ["Lazy-7"]
    # A dead key still composes.
    keyboard.press([keyboard.chords("^")[0], *keyboard.chords("ez\r")], gap_ms=120)
    assert till.reports("submitted", 1) == ["êz"]


def test_a_german_scanner_is_read_under_the_us_layout(rig, keyboard):
    keyboard.set_layout("de")
    scans = [keyboard.chords(f"{text}\r") for text in (GS1, "Größe@2^y")]
    keyboard.set_layout("us")
    till = Till(rig, layout="de")
    for chords in scans:
        keyboard.scan(chords)
    assert till.texts(2) == [GS1[3:], "Größe@2^y"]


def test_alt_codes_need_no_layout(rig, keyboard):
    keyboard.set_layout("fr")
    till = Till(rig)
    codes = [[ALT, *(KEYPAD[int(digit)] for digit in f"{ord(character):03}")] for character in GS1]
    keyboard.scan([*codes, [ENTER]])
    assert till.texts(1) == [GS1[3:]]


def test_a_scan_is_whole_though_the_app_stalls_in_the_middle(rig, keyboard):
    till = Till(rig)
    chords = keyboard.chords("0123456789" * 20 + "\r")
    stall = till.send("stall", 600)
    keyboard.press(chords, gap_ms=5, after_ms=0)
    till.reply(stall)
    assert till.texts(1) == ["0123456789" * 20]


def test_what_cannot_be_read_says_why(rig, keyboard):
    till = Till(rig)
    keyboard.press([[CAPS_LOCK]], gap_ms=0, hold_ms=60)
    keyboard.scan(keyboard.chords("Lazy-7\r"))
    keyboard.press([[CAPS_LOCK]], gap_ms=0, hold_ms=60)
    keyboard.scan(keyboard.chords("]E04006381333930\r"))
    till.reports("refused", 2)
    till.call("listen", "no such")
    caps_lock, check_digit, layout = till.reports("refused", 3)
    assert "Caps Lock" in caps_lock and "]E0" in check_digit and '"no such"' in layout
    assert not till.reports("scan", 0) and not till.reports("field", 0)


@pytest.mark.parametrize("end", ["disabled", "hot restart"])
def test_without_a_listener_a_scanner_types_again(rig, keyboard, end):
    till = Till(rig)
    if end == "hot restart":
        till.write(b"restart\n")
    till.call("disable" if end == "disabled" else "ping")
    keyboard.scan(keyboard.chords(f"{MILK}\r"))
    assert till.reports("submitted", 1) == [MILK]

"""The daemon's table of GS1 application identifiers (AIs), against the one in the `biip` package.

That table gives each value's lengths and characters, and no check digits.
"""

import itertools
import json
import re
from importlib.resources import files

import pytest
from bridged import Daemon

TABLE = json.loads((files("biip.gs1_application_identifiers") / "_application_identifiers.json").read_text())
MEASURES = [entry for entry in TABLE if "31" <= entry["ai"][:2] <= "36"]
each_ai = pytest.mark.parametrize("entry", TABLE, ids=lambda entry: entry["ai"])

LONGEST_VALUE = 90
# These end with two check characters, which leaves no room in a value of one or two.
MODEL_NUMBERS = ("8013", "8014")
# One character from each class that some layout tells apart, and one that none allows.
ODD_CHARACTERS = "Aa-/#!~"
# The places at which a layout can change from one kind of character to another.
PLACES = (0, 1, 2, 3, 13, 14)
# Elements that begin so have this length, with their AI, whether that is assigned or not.
FIXED_LENGTHS = {"04": 18, "14": 8, "18": 8, "19": 8, "41": 16}
# biip's titles, without their units.
QUANTITIES = {"NET WEIGHT": "netWeight", "GROSS WEIGHT": "grossWeight", "NET VOLUME": "netVolume"}
QUANTITIES |= {"VOLUME": "grossVolume", "LENGTH": "length", "WIDTH": "width", "HEIGHT": "height"}
QUANTITIES |= {"AREA": "area", "KG PER m²": "weightPerArea"}
UNITS = {"troy oz": "ozt", "gal.": "gal", None: "kg/m2"}


@pytest.fixture(scope="module")
def parse(bridged_program):
    """The content that the daemon finds in element strings, which is empty if it refuses them."""
    with Daemon("demo", program=bridged_program) as daemon:
        client = daemon.connect()
        yield lambda text: client.call("parseBarcode", {"text": f"]d2{text}"}).get("content", {})


def elements(content):
    return [(element["ai"], element["value"]) for element in content.get("elements", [])]


def is_date(entry):
    return "YYMMDD" in entry["description"]


def allows(entry, value):
    return re.fullmatch(entry["pattern"], entry["ai"] + value) is not None


def sample(entry, length):
    """A value whose dates and check digits hold at every length, so that only its length can be wrong."""
    if entry["ai"] in MODEL_NUMBERS:
        return "!" * (length - 2) + "22"
    if entry["ai"] == "7258":
        return "1/2".ljust(length, "0")[:length]
    if entry["format"].endswith("[-]"):
        return "000000".ljust(length, "-")[:length]
    return (("01" if is_date(entry) else "0") * length)[:length]


def longest_sample(entry):
    values = (sample(entry, length) for length in range(LONGEST_VALUE, 0, -1))
    return next(value for value in values if allows(entry, value))


def disagreements(parse, entry, values):
    """The values that only one of the two tables takes."""
    ai = entry["ai"]
    return [
        value for value in values if (elements(parse(ai + value)) == [(ai, value)]) != allows(entry, value)
    ]


@each_ai
def test_layout(parse, entry):
    ai, longest = entry["ai"], longest_sample(entry)
    shortest = 3 if ai in MODEL_NUMBERS else 1
    lengths = {*range(shortest, 21), len(longest) - 1, len(longest), len(longest) + 1}
    values = [sample(entry, length) for length in lengths if shortest <= length <= len(longest) + 2]
    assert disagreements(parse, entry, values) == []

    # A measure's last digit only counts its decimals, so one of each six will do.
    if ai not in MODEL_NUMBERS and (entry not in MEASURES or ai.endswith("0")):
        places = {place for place in PLACES if place < len(longest)} | {len(longest) - 1}
        changed = [longest[:at] + odd + longest[at + 1 :] for at in places for odd in ODD_CHARACTERS]
        assert disagreements(parse, entry, changed) == []

    # Another digit may break a check digit or a date, so here only biip's refusals count.
    nine = "9" + longest[1:]
    assert allows(entry, nine) or not elements(parse(ai + nine))

    assert ("date" in parse(ai + longest)["elements"][0]) == is_date(entry)
    ends_by_itself = elements(parse(ai + longest + "99X")) == [(ai, longest), ("99", "X")]
    assert ends_by_itself != entry["separator_required"]


@pytest.mark.parametrize("entry", MEASURES, ids=lambda entry: entry["ai"])
def test_measure(parse, entry):
    title, unit, logistic = re.fullmatch(r"(.*?)(?: \((.*)\))?(, log)?", entry["data_title"]).groups()
    assert parse(entry["ai"] + "123456")["measures"] == [
        {
            "ai": entry["ai"],
            "quantity": QUANTITIES[title],
            "value": 123456 / 10 ** int(entry["ai"][3]),
            "unit": UNITS.get(unit) or unit.replace("²", "2").replace("³", "3"),
            "logistic": bool(logistic) or title == "GROSS WEIGHT",
        }
    ]


def test_the_daemon_knows_no_other_ai(parse):
    assigned = {entry["ai"] for entry in TABLE}
    beginnings = (f"{number:04}" for number in range(10_000))
    free = [digits for digits in beginnings if not assigned & {digits[:2], digits[:3], digits}]
    assert free
    for first_two, group in itertools.groupby(free, key=lambda digits: digits[:2]):
        unassigned = [digits.ljust(FIXED_LENGTHS.get(first_two, 10), "0") for digits in group]
        assert parse("\x1d".join(["90X", *unassigned])).get("unknownElements") == unassigned

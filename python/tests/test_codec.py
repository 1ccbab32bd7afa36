"""Literal bytes, in both directions."""

from array import array

import pytest
from bridged import ProtocolError
from bridged.codec import decode, encode

VALUES = [
    (None, "00"),
    (True, "01"),
    (False, "02"),
    (-(1 << 31), "03 00000080"),
    (1 << 31, "04 0000008000000000"),
    (30.0, "06 00000000000000 0000000000003e40"),
    ("ü", "07 02 c3bc"),
    (b"a" * 253, "08 fd" + "61" * 253),
    (b"a" * 254, "08 fe fe00" + "61" * 254),
    (b"a" * 65536, "08 ff 00000100" + "61" * 65536),
    (array("i", [-1]), "09 01 0000 ffffffff"),
    (array("q", [1]), "0a 01 000000000000 0100000000000000"),
    (array("d"), "0b 00 000000000000"),
    (array("f", [1]), "0e 01 0000 0000803f"),
    ([None, [1.0]], "0c 02 00 0c 01 06 0000 000000000000f03f"),
    ({"a": {}}, "0d 01 07 01 61 0d 00"),
]


@pytest.mark.parametrize(("value", "written"), VALUES, ids=[written[:14] for _, written in VALUES])
def test_a_value_has_flutters_bytes(value, written):
    assert encode(value) == bytes.fromhex(written)
    [read] = decode(bytes.fromhex(written))
    assert (read, type(read)) == (value, type(value))


def test_a_payload_that_is_cut_anywhere_is_refused():
    payload = encode({"text": "a", "list": [1, 1 << 40, 0.5, b"ab", array("f", [1])]})
    for end in range(1, len(payload)):
        with pytest.raises(ProtocolError, match="cut short"):
            decode(payload[:end])


@pytest.mark.parametrize(
    ("written", "fault"),
    [("80", "tag 128"), ("0701ff", "UTF-8"), ("0d010c0000", "as a key"), ("0c01" * 200 + "00", "nested")],
    ids=["tag", "string", "key", "depth"],
)
def test_a_bad_payload_is_refused_with_its_fault(written, fault):
    with pytest.raises(ProtocolError, match=fault):
        decode(bytes.fromhex(written))


@pytest.mark.parametrize(("value", "error"), [({1}, TypeError), (1 << 63, OverflowError)])
def test_a_value_that_the_codec_lacks_is_refused(value, error):
    with pytest.raises(error, match="codec"):
        encode(value)

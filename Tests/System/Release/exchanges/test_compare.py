"""The comparison must notice a break."""

from array import array

import pytest
from bridged.codec import INT64, SUCCESS, encode_failure, encode_success
from bridged.connection import Message
from compare import step_differences

CODE = {"text": "a", "gs1": False, "x1": 10, "angle": 359, "frame": 1, "content": {"message": "hi"}}
CHANGES = {"text": "b", "gs1": 0, "x1": 20, "angle": 90, "frame": "1", "content": {"message": "ho"}}
BREAKS = {key: [CODE | {key: value}] for key, value in CHANGES.items()} | {
    "lost key": [{key: value for key, value in CODE.items() if key != "frame"}],
    "added barcode": [CODE, CODE],
    "null": None,
    "added typed list": [CODE | {"added": array("i", [1])}],
}


def differences(old, new):
    recorded, seen = (bytes(Message.reply(payload, 1)).hex() for payload in (old, new))
    return step_differences({"do": "reply", "seen": recorded}, seen)


def test_added_keys_and_varying_values_pass():
    new = CODE | {"x1": 12, "angle": 1, "frame": 9, "added": 1}
    assert differences(encode_success([CODE]), encode_success([new])) == []


@pytest.mark.parametrize("result", BREAKS.values(), ids=BREAKS)
def test_any_other_change_fails(result):
    assert len(differences(encode_success([CODE]), encode_success(result))) == 1


def test_a_small_int_in_eight_bytes_fails():
    assert len(differences(encode_success(1), SUCCESS + bytes([INT64]) + (1).to_bytes(8, "little"))) == 1


def test_a_method_that_is_implemented_now_fails():
    assert differences(b"", encode_success(None))


@pytest.mark.parametrize(("code", "count"), [("no_camera", 1), ("bad_image", 0)])
def test_only_no_camera_has_a_fixed_message(code, count):
    assert len(differences(encode_failure(code, "a"), encode_failure(code, "b"))) == count

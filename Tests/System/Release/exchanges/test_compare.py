"""The comparison must notice a break."""

import unittest
from typing import Any

import wire
from compare import step_differences


def reply(envelope: int, *values: Any) -> str:
    payload = bytes([envelope]) + wire.encode(*values)
    return (wire.HEADER.pack(len(payload), 1, 1, 0) + payload).hex()


class CompareTests(unittest.TestCase):
    CODE = {"text": "a", "gs1": False, "x1": 10, "angle": 359, "frame": 1, "content": {"message": "hi"}}

    def differences(self, old: str, new: str) -> list[str]:
        return step_differences({"do": "reply", "seen": old}, new)

    def test_added_keys_and_varying_values_pass(self) -> None:
        new = {**self.CODE, "x1": 12, "angle": 1, "frame": 9, "added": 1}
        self.assertEqual(self.differences(reply(0, [self.CODE]), reply(0, [new])), [])

    def test_any_other_change_fails(self) -> None:
        changes = {"text": "b", "gs1": 0, "x1": 20, "angle": 90, "frame": "1", "content": {"message": "ho"}}
        results: list[Any] = [[{**self.CODE, key: value}] for key, value in changes.items()]
        results += [
            [{key: value for key, value in self.CODE.items() if key != "frame"}],
            [self.CODE] * 2,
            None,
        ]
        for result in results:
            self.assertEqual(len(self.differences(reply(0, [self.CODE]), reply(0, result))), 1, result)

    def test_only_no_camera_has_a_fixed_message(self) -> None:
        for code, count in (("no_camera", 1), ("bad_image", 0)):
            self.assertEqual(
                len(self.differences(reply(1, code, "a", None), reply(1, code, "b", None))), count
            )

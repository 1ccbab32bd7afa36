"""Plays the release's recorded exchanges against today's daemon."""

import json
from contextlib import closing

import pytest
from compare import step_differences
from rig import RECORDINGS, Rig


@pytest.fixture
def rig(bridged_program):
    with closing(Rig(bridged_program)) as rig:
        yield rig


@pytest.mark.parametrize("recording", sorted(RECORDINGS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_daemon_answers_as_the_release_did(rig, recording):
    faults = []
    for number, line in enumerate(recording.read_text().splitlines(), 1):
        step = json.loads(line)
        place = f"{recording.name}:{number} ({step.get('note', step['do'])})"
        try:
            faults += [f"{place} {text}" for text in step_differences(step, rig.perform(step))]
        except Exception as error:
            error.add_note("\n".join([*faults, f"at {place}"]))
            raise
    assert not faults, "\n".join(faults)

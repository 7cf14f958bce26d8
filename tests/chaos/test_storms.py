"""A few storms for each chore. `python -m tests.chaos.storm` plays as many as you like."""

import pytest

from tests.chaos.chores import CHORES
from tests.chaos.storm import Storm
from tests.life.scenes import SCENES
from uoplugin.api import HANDS, VOICE
from uoplugin.extensions.shipped import shipped_verbs

SEEDS = 6
# Rarer storms that have found a fault.
MEMORABLE = {
    "aim": [1008, 1030],
    "begin_order": [1004, 1008, 1044],
    "chop": [198],
    "craft": [92],
    "gate": [180],
    "heal": [1036],
    "say_what_brings_a_cursor": [192],
    "trade": [31],
    "unequip": [37, 90],
}


def test_every_verb_that_uses_hands_or_voice_has_a_chore():
    """Or, if it needs a life, a scene in which it is pre-empted."""
    verbs = {name for name, verb in shipped_verbs().items() if verb.needs & {HANDS, VOICE}}
    assert verbs - CHORES.keys() - SCENES.keys() == set()


@pytest.mark.parametrize("name", CHORES)
def test_in_a_calm_its_effect_is_seen(name):
    storm = Storm(name, 0)
    entry = storm.stage.do(storm.chore.step, storm.chore.it, limit=60)
    assert (entry.outcome, storm.chore.effect()) == ("done", storm.chore.due)


@pytest.mark.parametrize("name", CHORES)
def test_storms_find_no_fault(name):
    for seed in (*range(SEEDS), *MEMORABLE.get(name, ())):
        storm = Storm(name, seed)
        assert storm.play() == [], f"seed {seed}\n{storm.tell()}"

"""A few seeded inputs for each parser. `python -m tests.fuzz` gives each many more."""

import pytest

from tests.fuzz.targets import TARGETS, feeder

INPUTS = 25


@pytest.mark.parametrize("name", TARGETS)
def test_no_input_finds_a_fault(name):
    feed = feeder(TARGETS[name].read, TARGETS[name].inputs, seed=0)
    assert sum(feed() is not None for _ in range(INPUTS)) > INPUTS / 2, "too few could be made"

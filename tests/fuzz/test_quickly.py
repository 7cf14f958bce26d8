"""A few seeded inputs for each parser. `python -m tests.fuzz` gives each many more."""

import pytest

from tests.fuzz.targets import TARGETS, feed

INPUTS = 25


@pytest.mark.parametrize("name", TARGETS)
def test_no_input_finds_a_fault(name):
    feed(TARGETS[name].read, TARGETS[name].inputs, INPUTS, 0)

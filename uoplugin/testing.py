"""The `stage` fixture. Every pytest run loads this module, so it imports the rest only on use."""

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from uoplugin.practice.stage import Stage


@pytest.fixture
def stage() -> "Stage":
    """A character on the practice shard, in simulated time."""
    from uoplugin.practice.practice_stage import PracticeStage

    return PracticeStage.open()

"""pytest fixtures. Every pytest run loads this module, so it imports the rest only on use."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from uoplugin.practice.scenes.performance import Report
    from uoplugin.practice.stage import Stage


@pytest.fixture
def stage() -> "Stage":
    """A character on uoplugin's practice shard, in simulated time."""
    from uoplugin.practice.practice_stage import PracticeStage

    return PracticeStage.open()


@pytest.fixture
def play_scene(stage: "Stage") -> Callable[[str | Path, str | Path], "Report"]:
    """`play_scene(stack, scene)` fails the test unless the scene's expectations hold.

    Each is a path, a shipped name, or YAML of several lines. The stack may use `stage.verbs`.
    """
    from uoplugin.practice.scenes.files import scene_from, stack_from
    from uoplugin.practice.scenes.performance import perform

    def play(stack: str | Path, scene: str | Path) -> "Report":
        folders = [] if isinstance(stack, str) else [stack.parent]
        report = perform(
            stage,
            stack_from(stack, stage.verbs, *folders),
            scene_from(scene),
            lambda name: stack_from(name, stage.verbs, *folders),
        )
        if not report.passed:
            pytest.fail("\n".join(report.failures()), pytrace=False)
        return report

    return play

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
    """A character on uoplugin's practice shard, in simulated time.

    A verb that crashes raises its error in the test, where in the game its step would only fail.
    """
    from uoplugin.practice.practice_stage import PracticeStage
    from uoplugin.reflexes.events import VerbCrashed

    stage, seen = PracticeStage.open(), 0

    def raise_crashes() -> None:
        nonlocal seen
        news, seen = stage.events[seen:], len(stage.events)
        for event in news:
            if isinstance(event, VerbCrashed):
                raise event.error

    stage.watchers.append(raise_crashes)
    return stage


@pytest.fixture
def play_scene(stage: "Stage") -> Callable[[str | Path, str | Path], "Report"]:
    """`play_scene(stack, scene)` fails the test unless the scene's expectations hold.

    Each is a path, a shipped name, or YAML. The stack may use `stage.verbs`.
    """
    from uoplugin.practice.scenes.files import scene_from, stack_from, stacks_beside
    from uoplugin.practice.scenes.performance import perform

    has_played = False

    def play(stack: str | Path, scene: str | Path) -> "Report":
        nonlocal has_played
        if has_played:
            pytest.fail("the last scene is still on the stage; give each a test of its own")
        has_played, others = True, stacks_beside(stack, stage.verbs)
        report = perform(stage, stack_from(stack, stage.verbs), scene_from(scene), others)
        if not report.passed:
            pytest.fail("\n".join(report.failures()), pytrace=False)
        return report

    return play

"""A shipped stack on the practice shard, with the character of the scene of its name."""

from dataclasses import replace

from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.practice.scenes.crew import Crew
from uoplugin.practice.scenes.files import scene_from, stack_from
from uoplugin.practice.scenes.performance import perform
from uoplugin.reflexes.events import Signal
from uoplugin.reflexes.trace import Entry, Outcome


class Evening:
    def __init__(self, name, seed=0, lag=(0.05, 0.15)):
        self.stage = PracticeStage.open(seed, lag)
        self._stack, self._scene = self._find(name), scene_from(name)

    def play_its_scene(self):
        return perform(self.stage, self._stack, self._scene, self._find)

    def begin(self, **changes):
        """With nobody else about. `changes` are to the character."""
        Crew(self.stage).prepare(replace(self._scene.character, **changes))
        self.stage.play(self._stack)
        return self.stage

    @property
    def alerts(self):
        return [event.text for event in self.stage.events if isinstance(event, Signal)]

    def entries(self, instinct, outcome=Outcome.DONE):
        entries = (event for event in self.stage.events if isinstance(event, Entry))
        return [each for each in entries if (each.instinct, each.outcome) == (instinct, outcome)]

    def _find(self, name):
        return stack_from(name, self.stage.verbs)

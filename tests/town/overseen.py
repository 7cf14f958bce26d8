"""A small town with an Overseer on the practice shard, and a player who stands in it."""

import json
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.town.company import write_town
from uoplugin.game.geometry import Place
from uoplugin.home.folders import Home
from uoplugin.life.rumours.rumour import RumourKind
from uoplugin.practice.shard import walking
from uoplugin.practice.shard.staff import Commands
from uoplugin.protocol.to_shard import Speak
from uoplugin.town.simulation import SimulatedTown

SQUARE = Place(1170, 875)
TOWN = "towns: [{name: Ash, centre: [1170, 875], radius: 8, cast: [{name: Marta}], %s}]"
STACK = "instincts: [{name: answer, when: addressed, do: [converse]}]"
MIND = "mind: {model: scripted, base_url: 'http://127.0.0.1:1/v1', allow: [speech]}"
NO_COOLDOWN = "cooldown: 0s, player_cooldown: 0s"


def overseer_file(folder, section="", town=""):
    more = f"{MIND}\noverseer:\n  account: staff\n  " + section.replace("\n", "\n  ")
    return write_town(folder, more, stack=STACK, towns=TOWN % town)


class Puppet:
    """A model that says and picks whatever it is told to."""

    def __init__(self):
        self.say, self.choice, self.prompts = "", "none", []

    def __call__(self, prompt, purpose):
        self.prompts.append(prompt)
        fresh = f"Stitch {len(self.prompts)}."  # A line that it has just said would be dropped.
        return json.dumps({"say": self.say or fresh, "choice": self.choice})


class Overseen(SimulatedTown):
    def __init__(self, folder, section="", *, town="", prefix="[", seed=0, has_model=True):
        self.model, self._folder = Puppet(), folder
        file = overseer_file(folder, section, town)
        model = self.model if has_model else None
        super().__init__(file, Home(folder), seed, memory=file.memory, model=model)
        self.realm, self.player = self.visitor.realm, self.visitor.me
        self.realm.state(Commands).prefix = prefix
        self.commands = self.realm.state(Commands).given
        walking.teleport(self.realm, self.player, Place(SQUARE.x + 3, SQUARE.y))
        self.run(8)
        self.body = self.venue.characters["Overseer"]

    def restart_with(self, section):
        self.file = overseer_file(self._folder, section)
        self.restart()

    def say(self, text, wait=0):
        self.visitor.player.send(Speak(text))
        self.run(wait)

    def call(self):
        self.say("Overseer, hear me!")
        self.run_until(lambda: not self.body.hidden, 30)
        self.run(8)

    def ask_for(self, act):
        """A whole visit."""
        self.model.choice = act
        self.call()
        self.say("I beg a boon of you")
        self.run_until(lambda: self.body.hidden, 60)
        self.run(2)

    def heard(self):
        journal = self.visitor.core.world.journal
        return [line.text for line in journal if line.serial == self.body.serial]

    def omens(self):
        board = self.society.rumours.board("Ash").result()
        return [each.telling for each in board if each.kind is RumourKind.OMEN]

    def rats(self):
        return [each for each in self.realm.beings.values() if each.name == "a rat"]

    def carried(self):
        return set(self.player.backpack.nested())

    def close(self):
        self._playbook.close()
        self.society.archive.close()


@pytest.fixture
def overseen(tmp_path):
    """Makes any number, each in a folder of its own."""
    with ExitStack() as cleanup:

        def make(*arguments, **options):
            folder = Path(tempfile.mkdtemp(dir=tmp_path))
            return cleanup.enter_context(closing(Overseen(folder, *arguments, **options)))

        yield make

"""A town on the practice shard and simulated time, with one player who starts far away."""

from uoplugin.game.geometry import Place
from uoplugin.home.folders import Home
from uoplugin.hosts.headless.errors import Unavailable
from uoplugin.life.archive import Archive
from uoplugin.life.muse import Muse
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import walking
from uoplugin.town.director import Director
from uoplugin.town.file_reader import load_town
from uoplugin.town.founding import found_society
from uoplugin.town.playbook import Playbook
from uoplugin.town.practice_venue import PracticeVenue

ASH, ELM, FAR = Place(1100, 1100), Place(1200, 1100), Place(1000, 1000)
TOWNS = """
towns:
  - {name: Ash, centre: [1100, 1100], radius: 6, journeys: 0, population: 3}
  - {name: Elm, centre: [1200, 1100], radius: 6, journeys: 0, population: 2}
"""
GREETER = "instincts:\n- {name: greet, when: 'heard(\"ahoy\")', do: [say: Well met]}\n"


def write_town(folder, more="", *, shard="127.0.0.1:2593", stack=GREETER, towns=TOWNS):
    """With no `stack`, the shipped one plays."""
    (folder / "instincts").mkdir(exist_ok=True)
    if stack:
        (folder / "instincts" / "own.yaml").write_text(stack)
        more += "\nstack: own\nfavours: false"
    (folder / "town.yaml").write_text(f"shard: {shard}\n{more}\n{towns}")
    return load_town(folder / "town.yaml")


class Doorman(PracticeVenue):
    """`refusal(member)` gives the error with which its login fails, if it does."""

    def __init__(self, shard):
        super().__init__(shard)
        self.refusal = lambda member: None
        self.attempts = []

    def kick(self, member):
        member.drop(Unavailable("the practice shard hung up"))

    def log_in(self, member):
        self.attempts.append((self.now(), member.persona.name))
        if error := self.refusal(member):
            member.drop(error)
        else:
            super().log_in(member)


class Company:
    """One that is `beside` another stands for a second process."""

    def __init__(self, folder, file, *, only=(), beside=None, playbook=None):
        self.player = beside.player if beside else Arena()
        self.realm, self.run = self.player.realm, self.player.run
        self.run_until = self.player.run_until
        self.told = []
        timeline = self.player.timeline
        self.archive = Archive(file.memory, lambda: 1.8e9 + timeline.now, threaded=False)
        muse = Muse(self.archive.now, lambda job: timeline.after(1, job))
        self.society = found_society(file, self.archive, muse, seed=0)
        self.playbook = playbook or Playbook(Home(folder), self.told.append)
        self.venue = Doorman(self.player.shard)
        self.director = Director(
            file, self.society, self.playbook, self.venue, self.told.append, only
        )
        self.members = self.director.members
        timeline.after(0, self._think)

    def _think(self):
        timeline = self.player.timeline
        timeline.at(self.director.think(timeline.now), self._think)

    def of(self, town):
        return [member for member in self.members if member.town.name == town]

    def states(self, town):
        return {member.state for member in self.of(town)}

    def body(self, member):
        return self.venue.characters[member.persona.name]

    def move(self, place, character=None):
        walking.teleport(self.realm, character or self.player.me, place)

    def close(self):
        self.society.close()

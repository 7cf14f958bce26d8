"""A town's file played on the practice shard, on simulated time: for the demo, and for tests."""

from collections.abc import Callable
from pathlib import Path

from uoplugin.home.folders import Home
from uoplugin.life.archive import Archive
from uoplugin.life.days.clock import Clock, Time
from uoplugin.life.muse import Muse, Prompt, Purpose
from uoplugin.life.society import Society
from uoplugin.practice import grounds
from uoplugin.practice.countryside import countryside
from uoplugin.practice.village import EPOCH, Village
from uoplugin.town.director import Director
from uoplugin.town.file import TownFile
from uoplugin.town.founding import found_society
from uoplugin.town.playbook import Playbook
from uoplugin.town.practice_venue import PracticeVenue

DAWN = 6.0


class SimulatedTown(Village):
    """A village whose cast is a real director's. It begins at dawn, with nobody logged in yet."""

    def __init__(
        self,
        file: TownFile,
        home: Home,
        seed: int = 0,
        *,
        memory: Path | None = None,
        model: Callable[[Prompt, Purpose], str] | None = None,
    ) -> None:
        """The stack, verbs and hooks are the home's. Without a `memory` file nothing is kept."""
        self.file = file
        self.told: list[str] = []
        """What the director would have printed."""
        super().__init__(seed, atlas=countryside(), memory=memory, model=model)
        grounds.lay_out(self.visitor.realm)
        self._playbook = Playbook(home, self.told.append)
        self._playbook.atlas = self.visitor.realm.atlas
        self.venue = PracticeVenue(self.visitor.shard)
        self._direct()

    @property
    def time(self) -> Time:
        """In the first town."""
        return self.society.clock.read(self.society.now(), self.file.towns[0].town)

    def close(self) -> None:
        self._playbook.close()
        self.society.close()

    def restart(self) -> None:
        self.society.archive.close()
        self._alarm.cancel()
        for member in self.director.members:
            member.client.close()
        self.society = self._found_society()
        self._direct()

    def _direct(self) -> None:
        if self.file.lore:
            self.society.lore.read(self.file.lore)
        tell = self.told.append
        self.director = Director(self.file, self.society, self._playbook, self.venue, tell)
        self._think()

    def _think(self) -> None:
        self._alarm = self.visitor.timeline.at(self.director.think(self.visitor.now), self._think)

    def _society_of(self, archive: Archive, muse: Muse) -> Society:
        society = found_society(self.file, archive, muse, self._seed)
        society.clock = Clock.showing(DAWN, EPOCH, self.file.towns[0].town, self.file.day)
        return society

"""What a cast shares. One character alone is a society of one."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from uoplugin.game.geometry import Located
from uoplugin.life.archive import Archive
from uoplugin.life.census import Census
from uoplugin.life.character.mood import Moods
from uoplugin.life.character.personas import Personas
from uoplugin.life.days.clock import Clock
from uoplugin.life.days.haunts import Haunts
from uoplugin.life.days.parties import Parties
from uoplugin.life.days.stays import Stays
from uoplugin.life.days.towns import Town, town_at
from uoplugin.life.days.traffic import Traffic
from uoplugin.life.favours.book import Favours
from uoplugin.life.lore.library import Lore
from uoplugin.life.memory.dossiers import Dossiers
from uoplugin.life.memory.memories import Memories
from uoplugin.life.memory.recall import Recall
from uoplugin.life.muse import Muse
from uoplugin.life.overseer.ledger import OverseerLedger
from uoplugin.life.overseer.office import Overseer
from uoplugin.life.recent import Recent
from uoplugin.life.rumours.boards import Rumours
from uoplugin.life.spellings import Spellings
from uoplugin.life.talk.floor import Floor
from uoplugin.life.talk.own_lines import OwnLines

if TYPE_CHECKING:
    from uoplugin.life.life import Life

SAME_EVENT = 3.0
"""Seconds within which all who are present have had the packets of one event."""


class Society:
    def __init__(
        self, archive: Archive, muse: Muse, towns: Sequence[Town] = (), seed: int | None = None
    ) -> None:
        self.archive = archive
        self.muse = muse
        self.now = archive.now
        """Seconds since 1970. `game.now` has another start, and does not outlast the process."""
        self.random = Random(seed)
        self.towns = {town.name: town for town in towns}
        self.clock = Clock()
        self.own_lines = OwnLines()
        self.spellings = Spellings(archive)
        self.personas = Personas(archive)
        self.moods = Moods(archive)
        self.stays = Stays(archive)
        self.haunts = Haunts(archive)
        self.traffic = Traffic()
        self.parties = Parties()
        self.memories = Memories(archive, muse)
        self.dossiers = Dossiers(self.memories)
        self.lore = Lore(archive)
        self.recall = Recall(self.memories, self.lore)
        self.rumours = Rumours(archive)
        self.favours = Favours(archive, self.memories, self.rumours, Random(seed))
        self.overseer: Overseer | None = None
        self.overseer_ledger = OverseerLedger(archive)
        self.witnessed = Recent(SAME_EVENT, self.now)
        """What one of them has just seen or heard. For the core's thread."""
        self.lives: dict[int, Life] = {}
        """Those in the world just now, by serial. Only the core's thread may loop over it."""
        self.floor = Floor(self)
        self.census = Census(archive, self.lives)

    @property
    def down(self) -> dict[str, str]:
        """The cause, for each part that is."""
        causes = {"model": self.muse.status.trouble, "memory": self.archive.trouble}
        troubles = self.overseer.troubles if self.overseer else {}
        for what, cause in (troubles | self.overseer_ledger.unpayable).items():
            causes[f"overseer, {what}"] = cause
        return {part: cause for part, cause in causes.items() if cause} | self.lore.down

    def close(self) -> None:
        """It waits for what is yet to be written."""
        self.muse.use(None)
        self.lore.close()
        self.archive.close()

    def town_at(self, facet: int, place: Located) -> Town | None:
        return town_at(list(self.towns.values()), facet, place)

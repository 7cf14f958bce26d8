"""What the shard sends every plugin: a running crowd, and wounds at random moments."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from tests.hosts.classicuo import healing
from uoplugin.protocol.from_shard.items import ContainedItem
from uoplugin.protocol.from_shard.mobiles import Hits, MobileMoved, MobileShown
from uoplugin.protocol.version import ClientVersion

VERSION = ClientVersion(7, 0, 102, 3)
# As in the recorded login.
ME, X, Y = 0xA7, 2500, 1300
BACKPACK, POTIONS, POTION_GRAPHIC = 0x40000B6E, 0x40000B74, 0x0F0C

MOBILES = 200
STEP_EVERY = 0.2
WOUND_EVERY = 0.8
"""Longer than a shard's action delay, which a plugin may wait for."""
HEALED_AFTER = 0.25

Entry = tuple[float, str, bytes]
"""A line of tests/hosts/classicuo/Timetable.cs."""


@dataclass
class Runner:
    """It runs east and west, and keeps clear of the row that the character walks."""

    serial: int
    x: int
    y: int

    def told_as(self, kind: type[MobileShown | MobileMoved]) -> bytes:
        body, notoriety = (0x190, 1) if self.serial % 10 else (3, 6)
        return kind(self.serial, body, self.x, self.y, notoriety=notoriety).encode(VERSION)

    def step(self, chance: Random) -> bytes:
        self.x += chance.choice([dx for dx in (-1, 1) if abs(self.x + dx - X) <= 12])
        return self.told_as(MobileMoved)


class Traffic:
    def __init__(self, seed: int) -> None:
        self._chance = chance = Random(seed)
        self._potions = 1000
        self._crowd = [
            Runner(
                0x1000 + number,
                X + chance.randint(-12, 12),
                Y + chance.choice((-1, 1)) * chance.randint(3, 15),
            )
            for number in range(MOBILES)
        ]

    def arrivals(self) -> list[Entry]:
        """The crowd comes into view within a fifth of a second."""
        return [
            (number / 1000, "in", runner.told_as(MobileShown))
            for number, runner in enumerate(self._crowd)
        ]

    def fight(self, wounds: int) -> list[Entry]:
        entries = [entry for number in range(wounds) for entry in self._wound(number)]
        for runner in self._crowd:
            moment = self._chance.uniform(0, STEP_EVERY)
            while moment < wounds * WOUND_EVERY:
                entries.append((moment, "in", runner.step(self._chance)))
                moment += STEP_EVERY
        return entries

    def _wound(self, number: int) -> Iterator[Entry]:
        moment = number * WOUND_EVERY + self._chance.uniform(0.3, 0.4)
        blow, hits, stamina = healing.WOUND
        yield from ((moment, "in", blow), (moment, "timed", hits), (moment, "in", stamina))
        self._potions -= 1
        rest = ContainedItem(POTIONS, POTION_GRAPHIC, BACKPACK, self._potions)
        for packet in (Hits(ME, hits=100, hits_max=100), rest):
            yield moment + HEALED_AFTER, "in", packet.encode(VERSION)

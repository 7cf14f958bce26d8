"""The owner's table: every command that an Overseer may give."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

SLOT = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Command:
    say: str
    """Without the prefix. Its slots take whole numbers and nothing else."""
    expect: tuple[str, ...] = ()
    """If there are any, it has failed unless the shard's answer begins with one of them."""
    aim: bool = False
    """It brings a cursor, which is answered with whoever `{who}` stands for."""

    def filled(self, slots: Mapping[str, int]) -> str:
        return SLOT.sub(lambda slot: format(slots[slot[1]], "d"), self.say)


Commands = tuple[Command, ...]


@dataclass(frozen=True, kw_only=True)
class Gift:
    make: Command
    """It puts one item in the Overseer's own backpack."""
    flaw: Command
    check: Command
    shows: str
    """The shard's whole answer to `check` once the flaw is in, and not before."""
    line: str


@dataclass(frozen=True, kw_only=True)
class Act:
    do: Commands = ()
    cooldown: float = 0.0
    player_cooldown: float = 0.0
    when: str = ""
    """For the model. It completes `Choose it if`."""
    chance: float = 0.0
    line: str = ""
    omen: str = ""
    """The rumour that it starts."""
    undo: Commands = ()
    lasts: float = 0.0
    count: int = 1
    """How many times `do` is given, each with its own `{tag}` and `undo`."""
    most: int = 1000
    """How many may be waiting for their `undo`."""
    gifts: tuple[Gift, ...] = ()
    grant: bool = True
    """Without it, the act is in the table only to end what it once made."""


@dataclass(frozen=True, kw_only=True)
class OverseerTable:
    name: str
    prefix: str
    echo: Command
    prepare: Commands
    seek: Commands
    appear: Commands
    depart: Commands
    discard: Commands
    dress: Commands = ()
    revive: Commands = ()
    visit: Act
    whim: float = 0.0
    """Mean seconds between the visits that nobody has asked for. 0 is never."""
    mend: Act | None = None
    acts: Mapping[str, Act]
    """Those that the model picks from."""
    endings: Mapping[str, Act]
    """Those that have an `undo`, whether or not they are still granted."""

    def commands(self) -> Iterator[Command]:
        yield from (self.echo, *self.prepare, *self.seek, *self.appear, *self.depart)
        yield from (*self.discard, *self.dress, *self.revive)
        for ending in self.endings.values():
            yield from ending.undo
        for act in filter(None, (self.mend, *self.acts.values())):
            yield from act.do
            for gift in act.gifts:
                yield from (gift.make, gift.flaw, gift.check)

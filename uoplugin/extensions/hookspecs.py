"""The hooks that a file may define. A hook names only the arguments that it wants.

Every hook but `on_logout` may also take these:

- `me: Player`: a copy of the player's character.
- `world: Snapshot`: a copy of what is in sight, worn and carried, and of the latest lines. It is
  the costliest to copy.
- `life: Life`: the character's [life](towns.md). Without one, a hook that takes it is not called.
- `tell(text)`: shows a line to the player. The shard does not see it.
- `signal(text)`: wakes the mind, if there is one.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pluggy

from uoplugin.reflexes.trace import Entry
from uoplugin.world.snapshot import Snapshot
from uoplugin.world.things import Gump, Item, Line, Mobile, Player

if TYPE_CHECKING:
    from uoplugin.life.life import Life

PROJECT = "uoplugin"
Tell = Callable[[str], None]

hookspec = pluggy.HookspecMarker(PROJECT)


@hookspec
def verbs() -> None:
    """The loader implements this for each file, from the functions that are marked `@verb`."""


@hookspec
def on_login(me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell) -> None:
    """The character has entered the world."""


@hookspec
def on_logout() -> None:
    """The character has left the world."""


@hookspec
def on_line(
    line: Line,
    mobile: Mobile | None,
    item: Item | None,
    me: Player,
    world: Snapshot,
    life: "Life",
    tell: Tell,
    signal: Tell,
) -> None:
    """The journal has a new line. `mobile` or `item` is where it came from, if that is in sight."""


@hookspec
def on_speech(
    line: Line,
    mobile: Mobile | None,
    me: Player,
    world: Snapshot,
    life: "Life",
    tell: Tell,
    signal: Tell,
) -> None:
    """Someone else has spoken, aloud or to a party, guild or alliance."""


@hookspec
def on_overhear(
    line: Line, mobile: Mobile, me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell
) -> None:
    """As `on_speech`, for a speaker in sight, and once for a whole cast: for the first to hear."""


@hookspec
def on_addressed(
    line: Line, mobile: Mobile, me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell
) -> None:
    """A player has said this to the character, which alone of a cast is to answer it."""


@hookspec
def on_hurt(
    amount: int, me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell
) -> None:
    """The character has lost hit points."""


@hookspec
def on_death(me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell) -> None:
    """The character has died."""


@hookspec
def on_resurrect(me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell) -> None:
    """The character lives again."""


@hookspec
def on_appear(
    mobile: Mobile, me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell
) -> None:
    """A mobile has come into sight. Often its name is not known yet."""


@hookspec
def on_kill(
    mobile: Mobile,
    killer: Mobile | None,
    me: Player,
    world: Snapshot,
    life: "Life",
    tell: Tell,
    signal: Tell,
) -> None:
    """Another mobile has died. `killer` is whoever alone was seen to swing at it just then."""


@hookspec
def on_witness(
    mobile: Mobile,
    killer: Mobile | None,
    me: Player,
    world: Snapshot,
    life: "Life",
    tell: Tell,
    signal: Tell,
) -> None:
    """As `on_kill`, but once for a whole cast, and again if a later witness saw a killer."""


@hookspec
def on_paperdoll(
    mobile: Mobile,
    worn: tuple[Item, ...],
    me: Player,
    world: Snapshot,
    life: "Life",
    tell: Tell,
    signal: Tell,
) -> None:
    """Somebody else's paperdoll has been opened. `mobile.paperdoll` is its heading."""


@hookspec
def on_attacked(
    mobile: Mobile, me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell
) -> None:
    """The mobile has begun a fight with the character."""


@hookspec
def on_bandaged(
    mobile: Mobile, me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell
) -> None:
    """The mobile has begun to bandage the character."""


@hookspec
def on_gump(
    gump: Gump, me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell
) -> None:
    """The shard has opened a gump."""


@hookspec
def on_signal(
    text: str, instinct: str, me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell
) -> None:
    """An instinct has used the verb `signal`."""


@hookspec
def on_step(
    step: Entry, me: Player, world: Snapshot, life: "Life", tell: Tell, signal: Tell
) -> None:
    """A step of an instinct has ended."""

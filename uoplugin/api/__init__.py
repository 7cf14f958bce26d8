"""What most verbs and hooks need. Each module beside this has the rest of one topic.

The shipped ones import nothing else, and docs/python.md lists every name.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar, overload

from uoplugin.game.bans import Ban
from uoplugin.game.bodies import PEOPLE
from uoplugin.game.geometry import Direction, Place, Spot, Tile, direction_to, distance
from uoplugin.game.items import ITEM_KINDS, ItemKind
from uoplugin.game.messages import Message
from uoplugin.game.spells import SPELLS, Intent, Spell
from uoplugin.protocol import to_shard as packets
from uoplugin.protocol.packet import Packet
from uoplugin.reflexes.game import Game
from uoplugin.reflexes.trace import Entry, Outcome
from uoplugin.reflexes.waiting import (
    Again,
    Failed,
    Forbidden,
    Interrupt,
    Refused,
    Steps,
    TimedOut,
    TooSoon,
    Unconfirmed,
    Waits,
)
from uoplugin.rules.terms import (
    Channel,
    Condition,
    ItemTest,
    Name,
    Permission,
    Search,
    Seconds,
    SkillName,
    Typed,
)
from uoplugin.rules.verb import Verb, VerbFunction
from uoplugin.world.snapshot import Snapshot
from uoplugin.world.things import (
    Cursor,
    Gump,
    Item,
    Layer,
    Line,
    LineKind,
    Mobile,
    Notoriety,
    Player,
    Thing,
)
from uoplugin.world.world import World

# fmt: off
__all__ = [
    "HANDS", "ITEM_KINDS", "LEGS", "PEOPLE", "SPELLS", "VOICE", "Again", "Ban", "Channel",
    "Condition", "Cursor", "Direction", "Entry", "Failed", "Forbidden", "Game", "Gump", "Intent",
    "Interrupt", "Item", "ItemKind", "ItemTest", "Layer", "Line", "LineKind", "Message", "Mobile",
    "Name", "Notoriety", "Outcome", "Packet", "Permission", "Place", "Player", "Refused", "Search",
    "Seconds", "SkillName", "Snapshot", "Spell", "Spot", "Steps", "Thing", "Tile", "TimedOut",
    "TooSoon", "Typed", "Unconfirmed", "Waits", "World", "direction_to", "distance", "packets",
    "verb",
]
# fmt: on

LEGS, HANDS, VOICE = Channel.LEGS, Channel.HANDS, Channel.VOICE

_F = TypeVar("_F", bound=VerbFunction)


@overload
def verb(function: _F, /) -> _F: ...
@overload
def verb(
    *,
    needs: Channel | Iterable[Channel] = (),
    permission: Permission | None = None,
    supplies: Iterable[ItemKind | Spell] = (),
    players_only: bool = False,
) -> Callable[[_F], _F]: ...
def verb(
    function: _F | None = None,
    /,
    *,
    needs: Channel | Iterable[Channel] = (),
    permission: Permission | None = None,
    supplies: Iterable[ItemKind | Spell] = (),
    players_only: bool = False,
) -> _F | Callable[[_F], _F]:
    """Makes a function a verb of its own name.

    It takes the `Game`, then the step's arguments, whose types say how a stack may write them.
    `needs` are the channels that it uses. `permission` keeps it from the model unless allowed.
    `supplies` are the items and spells that it may use unasked: if a pinned instinct has the verb,
    the model's rules must leave some. `players_only` keeps it from the model, whatever is allowed.
    """
    channels = frozenset({Channel(needs)} if isinstance(needs, str) else map(Channel, needs))

    def mark(function: _F) -> _F:
        made = Verb(
            function.__name__, function, channels, permission, tuple(supplies), players_only
        )
        vars(function)["verb"] = made
        return function

    return mark(function) if function else mark

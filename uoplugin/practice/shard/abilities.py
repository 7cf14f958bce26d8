"""How each module of the shard says what it reacts to. `shard` imports them all."""

from collections.abc import Callable
from typing import Any, TypeVar

from uoplugin.game.geometry import Place
from uoplugin.game.items import ITEM_KINDS
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import Speak

_P = TypeVar("_P", bound=Packet)
Reaction = Callable[[Realm, Character, Act, _P], None]
Use = Callable[[Realm, Character, Act, Article], None]
Greeting = Callable[[Realm, Character, Act, Being], None]
Obeying = Callable[[Realm, Character, Act, str], bool]
Arrival = Callable[[Realm, Character, Place], None]
Parting = Callable[[Realm, Character], None]

PACKETS: dict[type[Packet], Reaction[Any]] = {}
USES: dict[int, Use] = {}
"""By the item's graphic."""
MOBILE_USES: list[Greeting] = []
LISTENERS: list[Reaction[Speak]] = []
COMMANDS: list[Obeying] = []
ARRIVALS: list[Arrival] = []
PARTINGS: list[Parting] = []


def on_packet(kind: type[_P]) -> Callable[[Reaction[_P]], Reaction[_P]]:
    def register(reaction: Reaction[_P]) -> Reaction[_P]:
        PACKETS[kind] = reaction
        return reaction

    return register


def on_use(*kinds: str) -> Callable[[Use], Use]:
    """A living character has double-clicked an item of one of these kinds, within reach."""

    def register(use: Use) -> Use:
        USES.update({graphic: use for kind in kinds for graphic in ITEM_KINDS[kind].graphics})
        return use

    return register


def on_mobile_use(greeting: Greeting) -> Greeting:
    """A character has double-clicked a mobile, which may be itself."""
    MOBILE_USES.append(greeting)
    return greeting


def on_speech(listener: Reaction[Speak]) -> Reaction[Speak]:
    LISTENERS.append(listener)
    return listener


def on_command(obey: Obeying) -> Obeying:
    """Say whether these words were a command, which nobody then hears."""
    COMMANDS.append(obey)
    return obey


def on_arrival(arrival: Arrival) -> Arrival:
    """A character has stepped or been moved here, from the place that is passed."""
    ARRIVALS.append(arrival)
    return arrival


def on_parting(parting: Parting) -> Parting:
    """A character is dying or logging out."""
    PARTINGS.append(parting)
    return parting

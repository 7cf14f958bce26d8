"""The few staff commands that the Overseer's shipped table gives, answered in ServUO's words."""

import re
from dataclasses import dataclass, field

from uoplugin.game.geometry import Place
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.spells import SPELLS
from uoplugin.practice.shard import (
    abilities,
    belongings,
    casting,
    concentration,
    creatures,
    death,
    hiding,
    view,
    walking,
)
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.practice.shard.species import Species
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.world.things import Notoriety

_RAT = Species("a rat", 238, (6, 6), damage=(1, 2), melee=4)
_CLASSES = {"Longsword": "longsword", "Cloak": "cloak", "GoldRing": "ring"}
_CLASSES |= {"Garlic": "garlic", "MandrakeRoot": "mandrake root"}
_MADE, _INVALID = "1 object generated in 0.0 seconds.", "That is not a valid command."


@dataclass
class Commands:
    """The realm's. Change the `prefix` as an owner might."""

    prefix: str = "["
    given: list[str] = field(default_factory=list)
    """All that staff have said and it took for a command, valid or not."""


@dataclass
class Properties:
    """What staff have set on a thing. Few have any effect here."""

    values: dict[str, str] = field(default_factory=dict)


@abilities.on_command
def _obey(realm: Realm, me: Character, act: Act, text: str) -> bool:
    commands, text = realm.state(Commands), text.strip()
    if not (me.is_staff and text.startswith(commands.prefix)):
        return False
    commands.given.append(text := text.removeprefix(commands.prefix))
    if answer := _answer(realm, me, act, text):
        me.send(Said(answer))
    return True


def _answer(realm: Realm, me: Character, act: Act, text: str) -> str:
    numbers = [int(each) for each in re.findall(r"(?<= )-?\d+\b", text)]
    match text.split():
        case ["Echo", *said]:
            return " ".join(said)
        case ["Sound", _]:
            return ""
        case ["Cast", "BlessSpell"]:
            casting.cast(realm, me, act, SPELLS["bless"].id)
        case ["Go", _] if numbers and (being := realm.beings.get(numbers[0])):
            walking.teleport(realm, me, being.place, being.z)
        case ["Go", _, _, _] if len(numbers) == 3:
            walking.teleport(realm, me, Place(*numbers[:2]), numbers[2])
        case ["TileXYZ", _, _, "1", "1", _, "Rat", "set", *settings]:
            _set(realm, creatures.spawn(realm, _RAT, Place(*numbers[:2])), settings)
            return _MADE
        case ["Facet", "Delete", "where", "BaseCreature", name, "==", value, "limit", "1"]:
            for being in realm.beings.values():
                if being.state(Properties).values.get(name) == value:
                    creatures.remove(realm, being)
                    return "The mobile has been deleted."
            return "Nothing was found to use this command on."
        case ["Self", *words]:
            return _do_to(realm, me, words)
        case ["Serial", _, *words] if numbers:
            thing = realm.find(numbers[0])
            return _do_to(realm, thing, words) if thing else "That is not a valid serial."
        case _:
            return _INVALID
    return ""


def _do_to(realm: Realm, thing: Being | Article, words: list[str]) -> str:
    match thing, words:
        case _, ["Set", *settings] if settings and len(settings) % 2 == 0:
            _set(realm, thing, settings)
            return "Property has been set."
        case _, ["Get", name]:
            value = thing.state(Properties).values.get(name, "0")
            if name.startswith("Attributes.") and value.removeprefix("-").isdecimal():
                value += f" (0x{int(value) & 0xFFFFFFFF:X})"
            return f"{name} = {value}"
        case Article(), ["Delete"]:
            belongings.consume(realm, thing, thing.amount)
            return "The item has been deleted."
        case Character(), ["AddToPack", kind] if kind in _CLASSES:
            belongings.give(realm, thing, belongings.make(realm, ITEM_KINDS[_CLASSES[kind]]))
            return _MADE
        case Character(), ["Hide"]:
            hiding.conceal(realm, thing)
            return "They have been hidden."
        case Character(), ["Unhide"]:
            concentration.reveal(realm, thing)
            return "They have been revealed."
        case Character(dead=False), ["Resurrect"]:
            return "They are not dead."
        case Character(), ["Resurrect"]:
            death.resurrect(realm, thing)
            return "They have been resurrected."
    return _INVALID


def _set(realm: Realm, thing: Being | Article, settings: list[str]) -> None:
    pairs = dict(zip(settings[::2], settings[1::2], strict=False))
    thing.state(Properties).values |= pairs
    if not isinstance(thing, Character):
        return
    if pairs.get("Blessed") == "true":
        thing.notoriety = Notoriety.INVULNERABLE
    if pairs.get("Hidden") == "true":
        hiding.conceal(realm, thing)
    if pairs.get("Mana", "").isdecimal():
        thing.mana = int(pairs["Mana"])
    if pairs.get("BodyValue", "").isdecimal():
        thing.body = int(pairs["BodyValue"])
        view.placed(thing)
        view.appeared(realm, thing)

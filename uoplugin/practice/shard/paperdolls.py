"""A double click on a person opens their paperdoll, which is headed by their titles."""

from dataclasses import dataclass

from uoplugin.game.bodies import PEOPLE
from uoplugin.practice.shard import view
from uoplugin.practice.shard.abilities import on_mobile_use
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Being, Character, Creature, Realm
from uoplugin.protocol.from_shard.login import Paperdoll


@dataclass
class Renown:
    """Nothing in the game changes it: stage it with `me.state(Renown)`."""

    heading: str = "{name}"
    """Such as `The Glorious Lord {name}, Grandmaster Swordsman`."""


@on_mobile_use
def _show(realm: Realm, me: Character, act: Act, person: Being) -> None:
    in_view = not person.hidden and me in view.watchers(realm, person.place)
    if person.body in PEOPLE and person is not me and in_view:
        trade = person.species.title if isinstance(person, Creature) else ""
        heading = person.state(Renown).heading.format(name=person.name)
        me.send(Paperdoll(person.serial, f"{heading} {trade}".strip(), flags=0))

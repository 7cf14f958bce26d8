"""The practice shard's nearest match for each mobile of the real game."""

from dataclasses import replace

from uoplugin.game.bodies import AGGRESSIVE, PEOPLE, body_name
from uoplugin.game.landmarks import PLACE_BY_TITLE, plain_words
from uoplugin.practice.shard.species import SPECIES, Species
from uoplugin.world.snapshot import Snapshot
from uoplugin.world.things import Mobile

# A client is not told how strong a monster is, so it goes by a word of its name.
_MONSTERS = {
    "ogre": "balron cyclops daemon demon dragon drake fiend hydra lich lord nightmare queen "
    "succubus titan wyrm wyvern",
    "ettin": "elemental gargoyle golem knight minotaur mummy troll",
    "dog": "bat larva mongbat rat slime snake",
}


def understudy(mobile: Mobile, snapshot: Snapshot) -> Species:
    """It keeps the name, body and notoriety, since rules go by those."""
    hostile, title = mobile.serial in snapshot.hostiles, snapshot.titles.get(mobile.serial, "")
    kind = _person(title, hostile) if mobile.body in PEOPLE else _creature(mobile, hostile)
    species = SPECIES[kind]
    return replace(
        species,
        name=mobile.name or species.name,
        body=mobile.body,
        notoriety=mobile.notoriety,
        hunts_within=SPECIES["orc"].hunts_within if hostile else 0,
    )


def keeper_of(place: str) -> Species | None:
    """None for a place that is known by a thing, such as a forge."""
    for title, name in PLACE_BY_TITLE.items():
        if name == place:
            return replace(SPECIES[_person(title, hostile=False)], title=f"the {title}")
    return None


def _person(title: str, hostile: bool) -> str:
    trades = (kind for kind, each in SPECIES.items() if each.title == f"the {title}")
    return "murderer" if hostile else next(trades, "townsfolk")


def _creature(mobile: Mobile, hostile: bool) -> str:
    words = set(plain_words(f"{mobile.name} {body_name(mobile.body)}").split())
    is_monster = hostile or mobile.body in AGGRESSIVE
    for kind, names in _MONSTERS.items() if is_monster else ():
        if words.intersection(names.split()):
            return kind
    alike = (kind for kind, each in SPECIES.items() if each.body == mobile.body)
    return next(alike, "orc" if is_monster else "dog")

"""What the served shard has to offer: the countryside, its townsfolk, zombies, and a kit."""

from uoplugin.game.geometry import Place, Spot
from uoplugin.game.items import ITEM_KINDS
from uoplugin.practice.countryside import LANDMARKS, SETTLEMENTS, countryside
from uoplugin.practice.shard import belongings, creatures, doors
from uoplugin.practice.shard.realm import Character, Realm
from uoplugin.practice.shard.species import SPECIES, ZOMBIE

_GRAVEYARD = LANDMARKS["graveyard"]
START = Place(_GRAVEYARD.x - 15, _GRAVEYARD.y)
"""In sight of the zombies, and just too far for them to notice."""
WELCOME = "Welcome to the practice shard. The graveyard is just east, and the town 45 tiles west."
RISING_INTERVAL = 20.0

_GRAVES = tuple(
    Place(_GRAVEYARD.x + dx, _GRAVEYARD.y + dy) for dx, dy in ((-3, 0), (1, -4), (1, 4))
)
_WORN = ("katana", "shirt", "long pants", "boots")
_CARRIED = {
    **{"bandage": 100, "heal potion": 10, "cure potion": 5, "gold": 500, "spellbook": 1},
    "book": 1,
    **{kind.name: 50 for kind in ITEM_KINDS["reagents"].each},
}
_SKIN = 0x83EA


def lay_out(realm: Realm) -> None:
    realm.atlas = countryside()
    for settlement in SETTLEMENTS:
        for door in settlement.doors:
            doors.hang(realm, Spot(*door.place, 0), door.graphic)
        for species, place in settlement.residents:
            creatures.root(creatures.spawn(realm, SPECIES[species], place))
    risen = {grave: creatures.spawn(realm, ZOMBIE, grave) for grave in _GRAVES}

    def raise_the_dead() -> None:
        for grave, zombie in risen.items():
            if zombie.dead:
                risen[grave] = creatures.spawn(realm, ZOMBIE, grave)

    realm.timeline.every(RISING_INTERVAL, raise_the_dead)


def outfit(realm: Realm, me: Character) -> None:
    me.place, me.hue = START, _SKIN
    for name in _WORN:
        kind = ITEM_KINDS[name]
        belongings.attach(realm, belongings.make(realm, kind), me, kind.layer)
    for name, amount in _CARRIED.items():
        belongings.put_in(realm, belongings.make(realm, ITEM_KINDS[name], amount), me.backpack)

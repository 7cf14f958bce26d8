"""The table of things: who and what is in view, the most telling first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import nsmallest
from string import ascii_lowercase, ascii_uppercase

from uoplugin.game.bodies import AGGRESSIVE, PEOPLE, body_name
from uoplugin.game.geometry import Direction, direction_to, distance
from uoplugin.game.items import CONTAINERS, kind_of
from uoplugin.mind.view.situation import Situation
from uoplugin.terrain.column import PERSON_HEIGHT
from uoplugin.terrain.doors import STOCK_DOORS
from uoplugin.terrain.tile_data import DOOR
from uoplugin.wording import excerpt
from uoplugin.world.inventory import CORPSE
from uoplugin.world.snapshot import Snapshot
from uoplugin.world.things import Item, LineKind, Mobile, Notoriety, Thing

MOST_SIGHTINGS = 26
MOST_ALIKE = 5
"""Of bystanders with one body, or items with one graphic."""
ME, A_DOOR = "@", "+"
HEADING = "mark serial name kind distance direction dx dy status"

_JUST_NOW = 60.0
_CONDITIONS = ("dead", "poisoned", "frozen", "hidden")
# A thing is ranked as if it were so many tiles farther away than it is.
_PRESSING, _FAMILIAR, _TITLED, _AN_ITEM, _A_BEAST, _ONE_MORE_ALIKE = -30, -15, -8, 3, 6, 4


@dataclass(frozen=True, slots=True)
class Sighting:
    mark: str
    """What stands for it on the map. Things on one tile share a mark."""
    serial: int
    name: str
    """As the shard or a stranger gave it."""
    kind: str
    distance: int
    direction: Direction | None
    dx: int
    dy: int
    status: tuple[str, ...]

    def __str__(self) -> str:
        way = self.direction.name.lower() if self.direction is not None else "here"
        where = f"{self.distance} {way} {self.dx} {self.dy}"
        row = f"{self.mark} {serial(self.serial)} {excerpt(self.name)} {self.kind} {where}"
        return f"{row} {', '.join(self.status)}".rstrip()


def serial(number: int) -> str:
    return f"0x{number:X}"


def conditions(mobile: Mobile) -> list[str]:
    return [word for word in _CONDITIONS if getattr(mobile, word)]


def item_name(item: Item, situation: Situation) -> str:
    """The shard's name for it, or else that of the game files."""
    if item.name or item.multi or not situation.ground:
        return item.name
    return situation.ground.facet.tile_data.static(item.graphic).name


def is_door(item: Item, situation: Situation) -> bool:
    """On the character's own storey."""
    if item.multi or abs(item.z - situation.snapshot.me.z) >= PERSON_HEIGHT:
        return False
    ground = situation.ground
    flags = ground.facet.tile_data.static(item.graphic).flags if ground else 0
    return bool(flags & DOOR) or item.graphic in STOCK_DOORS


def sightings(
    situation: Situation, *, mobiles: bool = True, items: bool = True
) -> tuple[list[Sighting], int]:
    """Those that matter most, and how many there are in all. Scenery does not count."""
    snapshot, me = situation.snapshot, situation.snapshot.me
    speakers = {
        line.serial
        for line in snapshot.journal
        if situation.now - line.time < _JUST_NOW and line.kind is not LineKind.LABEL
        if me.name.casefold() in line.text.casefold()
    }
    things: list[Mobile | Item] = [*snapshot.mobiles] if mobiles else []
    things += [item for item in snapshot.ground if items and item_kind(item, situation)]
    alike: Counter[object] = Counter()
    ranks = {}
    for thing in sorted(things, key=lambda thing: distance(me, thing)):
        handicap = _handicap(thing, snapshot, speakers)
        looks = handicap, thing.body if isinstance(thing, Mobile) else thing.graphic
        if alike[looks] < MOST_ALIKE or handicap < 0:
            ranks[thing] = distance(me, thing) + handicap + _ONE_MORE_ALIKE * alike[looks]
        alike[looks] += 1
    chosen = nsmallest(MOST_SIGHTINGS, ranks, key=ranks.__getitem__)
    return list(_marked([_sighting(thing, situation) for thing in chosen], chosen)), len(things)


def _handicap(thing: Thing, snapshot: Snapshot, speakers: set[int | None]) -> int:
    if not isinstance(thing, Mobile):
        return _AN_ITEM
    if thing.serial in snapshot.hostiles or thing.serial == snapshot.opponent:
        return _PRESSING
    if thing.pet or thing.serial in snapshot.friends or thing.serial in speakers:
        return _FAMILIAR
    if thing.body not in PEOPLE:
        return _A_BEAST
    return _TITLED if thing.serial in snapshot.titles else 0


def _marked(rows: list[Sighting], things: list[Mobile | Item]) -> Iterator[Sighting]:
    marks, capitals, small = {(0, 0): ME}, iter(ascii_uppercase), iter(ascii_lowercase)
    for row, thing in zip(rows, things, strict=True):
        if (tile := (row.dx, row.dy)) not in marks:
            letters = capitals if isinstance(thing, Mobile) else small
            marks[tile] = A_DOOR if row.kind == "door" else next(letters)
        yield replace(row, mark=marks[tile])


def _sighting(thing: Mobile | Item, situation: Situation) -> Sighting:
    me = situation.snapshot.me
    if isinstance(thing, Mobile):
        name, kind = thing.name, mobile_kind(thing)
        status = _mobile_status(thing, situation.snapshot)
    else:
        name, kind = item_name(thing, situation), item_kind(thing, situation)
        status = _item_status(thing)
    tiles, dx, dy = distance(me, thing), thing.x - me.x, thing.y - me.y
    if abs(thing.z - me.z) >= PERSON_HEIGHT:
        status.append("above" if thing.z > me.z else "below")
    way = direction_to(me, thing) if tiles else None
    return Sighting("", thing.serial, name, kind, tiles, way, dx, dy, tuple(status))


def mobile_kind(mobile: Mobile) -> str:
    if mobile.body in PEOPLE:
        return "person"
    if mobile.body in AGGRESSIVE:
        return "monster"
    return "animal" if body_name(mobile.body) else "creature"


def _mobile_status(mobile: Mobile, snapshot: Snapshot) -> list[str]:
    is_hostile = mobile.serial in snapshot.hostiles
    is_evident = is_hostile and mobile.body not in PEOPLE
    title = snapshot.titles.get(mobile.serial, "")
    facts = {
        f"title {excerpt(title)}": title,
        "hostile": is_hostile,
        "my opponent": mobile.serial == snapshot.opponent,
        "my pet": mobile.pet,
        "friend": mobile.serial in snapshot.friends,
        mobile.notoriety.name.lower(): mobile.notoriety is not Notoriety.UNKNOWN and not is_evident,
        f"hits {mobile.hits_percent:.0f}%": mobile.hits_percent < 100 and not mobile.dead,
    }
    return [fact for fact, holds in facts.items() if holds] + conditions(mobile)


def item_kind(item: Item, situation: Situation) -> str:
    """As rules name it, if they can. Empty for scenery."""
    if item.multi:
        return ""
    if kind := kind_of(item.graphic):
        return kind.name
    if is_door(item, situation):
        return "door"
    if item.graphic in CONTAINERS:
        return "container"
    return "item" if item.name or item.movable else ""


def _item_status(item: Item) -> list[str]:
    if item.graphic == CORPSE or item.graphic in CONTAINERS:  # A corpse's amount is its body.
        return ["opened" if item.opened else "not opened"]
    return [f"amount {item.amount}"] if item.amount > 1 else []

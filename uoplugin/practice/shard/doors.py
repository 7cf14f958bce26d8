"""Doors. They swing aside when opened, and shut by themselves once the doorway is clear."""

from dataclasses import dataclass

from uoplugin.game.geometry import Place, Spot
from uoplugin.game.journeys import Travel
from uoplugin.practice.shard import abilities, belongings, ground, looks, view, walking
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Character, Realm
from uoplugin.practice.timeline import Timer
from uoplugin.protocol.to_shard import OpenDoor
from uoplugin.terrain.doors import STOCK_DOORS

STAYS_OPEN, TRIES_AGAIN = 20.0, 10.0

_WAYS_TO_HANG = ((-1, 1), (1, 1), (-1, 0), (1, -1), (1, 1), (1, -1), (0, 0), (0, -1))
_SWINGS = {graphic: _WAYS_TO_HANG[n % 16 // 2] for n, graphic in enumerate(STOCK_DOORS)}


@dataclass
class Latch:
    locked: bool = False
    closing: Timer | None = None
    """Set while it is open."""


def hang(realm: Realm, spot: Spot, graphic: int, *, locked: bool = False) -> Article:
    """`graphic` is that of a stock door when shut."""
    door = Article(serial=next(realm.item_serials), graphic=graphic, name="door")
    realm.articles[door.serial] = door
    door.state(Latch).locked, door.state(looks.Fixture).is_fixed = locked, True
    belongings.put_down(realm, door, spot.place, spot.z)
    return door


@abilities.on_packet(OpenDoor)
def _open_ahead(realm: Realm, me: Character, act: Act, packet: OpenDoor) -> None:
    door = ground.around(realm, me.place).door_at(Spot(*me.place.toward(me.facing), me.z))
    if door and not me.dead:
        view.message(realm, me, Travel.OPENING_DOOR)
        _use(realm, me, act, realm.articles[door.serial])


def _use(realm: Realm, me: Character, act: Act, door: Article) -> None:
    latch = door.state(Latch)
    if latch.closing:
        _shut(realm, door)
    elif latch.locked:
        view.overhead(realm, me, Travel.DOOR_LOCKED)
    else:
        door.place, door.graphic = _swung(door, 1), door.graphic + 1
        view.article(realm, door)
        _shut_later(realm, door, STAYS_OPEN)


abilities.USES.update(dict.fromkeys(STOCK_DOORS, _use))


def _shut_later(realm: Realm, door: Article, seconds: float) -> None:
    def try_to_shut() -> None:
        if door.place and not _shut(realm, door):
            _shut_later(realm, door, TRIES_AGAIN)

    door.state(Latch).closing = realm.timeline.after(seconds, try_to_shut)


def _shut(realm: Realm, door: Article) -> bool:
    doorway, latch = _swung(door, -1), door.state(Latch)
    if not latch.closing or walking.standing_at(realm, doorway, door.z):
        return False
    latch.closing.cancel()
    door.place, door.graphic, latch.closing = doorway, door.graphic - 1, None
    view.article(realm, door)
    return True


def _swung(door: Article, sign: int) -> Place:
    assert door.place
    dx, dy = _SWINGS[door.graphic]
    return Place(door.place.x + sign * dx, door.place.y + sign * dy)

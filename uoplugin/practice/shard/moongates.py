"""Public moongates, which list Trammel's towns, and gates that lead to one place."""

from dataclasses import dataclass

from uoplugin.game.britannia import PUBLIC_MOONGATES
from uoplugin.game.geometry import Place, Spot, distance
from uoplugin.game.journeys import GATE_WARNING, MOONGATE_GUMP, MOONGATE_TOWNS, Travel
from uoplugin.game.landmarks import MOONGATES, PUBLIC_MOONGATE
from uoplugin.practice.shard import (
    abilities,
    belongings,
    creatures,
    gumps,
    looks,
    pets,
    view,
    walking,
)
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Character, Realm
from uoplugin.protocol.to_shard import GumpReply

DELAY = 1.0
PETS_WITHIN = 3

_LIST, _WARNING = 0x6007, 0x6008
_TRAMMEL, _TRAMMEL_CHOSEN, _OKAY, _CANCEL = 1012000, 1012012, 1011036, 1011012


@dataclass
class Gate:
    leads_to: Spot | None = None
    """None for a public moongate."""
    warning: int | None = None
    """The message that it asks about first, as one does that leads out of town."""


def public(realm: Realm, spot: Spot) -> Article:
    gate = Article(serial=next(realm.item_serials), graphic=PUBLIC_MOONGATE, name="Blue Moongate")
    return _raise(realm, gate, spot)


def summon(realm: Realm, spot: Spot, leads_to: Spot, warning: int | None = None) -> Article:
    gate = Article(serial=next(realm.item_serials), graphic=PUBLIC_MOONGATE, name="a moongate")
    gate.state(looks.Fixture).is_fixed = True
    gate.state(Gate).leads_to, gate.state(Gate).warning = leads_to, warning
    return _raise(realm, gate, spot)


def gate_at(realm: Realm, place: Place) -> Article | None:
    here = realm.lying.near(place, 0)
    return next((each for each in here if each.graphic in MOONGATES), None)


def transport(realm: Realm, me: Character, spot: Spot) -> None:
    """The pets that are near come too."""
    near = [pet for pet in pets.pets_of(realm, me) if distance(pet.place, me.place) <= PETS_WITHIN]
    for pet in near:
        pet.z = spot.z
        creatures.move(realm, pet, spot.place)
    walking.teleport(realm, me, spot.place, spot.z)


def _raise(realm: Realm, gate: Article, spot: Spot) -> Article:
    realm.articles[gate.serial] = gate
    belongings.put_down(realm, gate, spot.place, spot.z)
    return gate


@abilities.on_arrival
def _step_in(realm: Realm, me: Character, origin: Place) -> None:
    if distance(origin, me.place) > 1:
        return
    if gate := gate_at(realm, me.place):
        _enter(realm, me, gate, reach=0)
    elif gumps.is_open(me, _LIST) and not gate_at(realm, origin):
        gumps.close(me, _LIST)


def _use(realm: Realm, me: Character, act: Act, gate: Article) -> None:
    _enter(realm, me, gate, reach=1)


abilities.USES.update(dict.fromkeys(MOONGATES, _use))


def _enter(realm: Realm, me: Character, gate: Article, reach: int) -> None:
    state = gate.state(Gate)

    def is_near(tiles: int) -> bool:
        return gate.place is not None and distance(me.place, gate.place) <= tiles

    def confirm(act: Act, reply: GumpReply) -> None:
        if reply.button and state.leads_to and is_near(1):
            transport(realm, me, state.leads_to)

    def work() -> None:
        if state.warning and is_near(reach):
            words = gumps.text(10, 10, GATE_WARNING), gumps.text(10, 40, state.warning)
            gumps.show(me, _WARNING, *words, *_buttons(), on_reply=confirm)
        elif state.leads_to and is_near(reach):
            transport(realm, me, state.leads_to)

    if state.leads_to:
        realm.timeline.after(DELAY, work)
    elif is_near(1):
        _list_towns(realm, me, gate)


def _list_towns(realm: Realm, me: Character, gate: Article) -> None:
    def choose(act: Act, reply: GumpReply) -> None:
        if not (reply.button and reply.switches and reply.switches[0] < len(PUBLIC_MOONGATES)):
            return
        town = list(PUBLIC_MOONGATES.values())[reply.switches[0]]
        if distance(me.place, town) <= 1:
            view.message(realm, me, Travel.ALREADY_THERE)
        elif gate.place is None or distance(me.place, gate.place) > 1:
            view.message(realm, me, Travel.GATE_TOO_FAR)
        else:
            transport(realm, me, town)

    parts = [*_buttons(), gumps.text(5, 5, MOONGATE_GUMP), gumps.text(30, 35, _TRAMMEL)]
    parts += [gumps.page(1), gumps.text(30, 35, _TRAMMEL_CHOSEN)]
    for number, town in enumerate(PUBLIC_MOONGATES):
        y = 35 + 25 * number
        parts += [
            gumps.switch(200, y, number, radio=True),
            gumps.text(225, y, MOONGATE_TOWNS[town]),
        ]
    gumps.close(me, _LIST)
    gumps.show(me, _LIST, *parts, on_reply=choose)


def _buttons() -> list[gumps.Part]:
    okay = gumps.button(10, 210, 1), gumps.text(45, 210, _OKAY)
    return [*okay, gumps.button(10, 235, 0), gumps.text(45, 235, _CANCEL)]

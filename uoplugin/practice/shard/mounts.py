"""Riding. A mount leaves the world, and is worn as an item."""

from dataclasses import dataclass

from uoplugin.game.dealings import RIDEABLE, Dealing
from uoplugin.game.geometry import distance
from uoplugin.game.items import ItemKind
from uoplugin.game.layers import Layer
from uoplugin.practice.shard import belongings, view
from uoplugin.practice.shard.abilities import on_mobile_use
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Being, Character, Realm

_SADDLE = ItemKind("mount", frozenset({0x3E9F}))


@dataclass
class _Ride:
    steed: Being | None = None


def dismount(realm: Realm, me: Character) -> None:
    ride, saddle = me.state(_Ride), me.worn(Layer.MOUNT)
    if ride.steed and saddle:
        steed, ride.steed = ride.steed, None
        belongings.consume(realm, saddle)
        steed.place, steed.z = me.place, me.z
        realm.beings[steed.serial] = steed
        view.appeared(realm, steed)


@on_mobile_use
def _ride(realm: Realm, me: Character, act: Act, steed: Being) -> None:
    if steed is me:
        dismount(realm, me)
    elif steed.body in RIDEABLE and not me.dead:
        if excuse := _excuse(me, steed):
            view.message(realm, me, excuse)
            return
        me.state(_Ride).steed = steed
        view.gone(realm, steed)
        del realm.beings[steed.serial]
        belongings.attach(realm, belongings.make(realm, _SADDLE), me, Layer.MOUNT)


def _excuse(me: Character, steed: Being) -> Dealing | None:
    excuses = {
        Dealing.MOUNT_DISMOUNT_FIRST: me.worn(Layer.MOUNT),
        Dealing.MOUNT_TOO_FAR: distance(me.place, steed.place) > 1,
        Dealing.MOUNT_WILD: steed.master is None,
        Dealing.MOUNT_NOT_YOURS: steed.master is not me,
        Dealing.MOUNT_ILL: steed.poison is not None,
    }
    return next((excuse for excuse, holds in excuses.items() if holds), None)

"""A small world for expressions to look at."""

from itertools import count

from uoplugin.game.items import ITEM_KINDS
from uoplugin.protocol.from_shard.items import ContainedItem, Equipped, GroundItem
from uoplugin.protocol.from_shard.login import LoginConfirmed
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.rules.context import Context
from uoplugin.rules.expression import Expression
from uoplugin.rules.scope import Scope
from uoplugin.world.things import Layer, LineKind, Mobile, Notoriety
from uoplugin.world.world import World

BACKPACK = 0x4000_0000


def condition(source):
    return Expression(source, Context(), condition=True, sets_it=True)


def graphic(kind):
    return min(ITEM_KINDS[kind].graphics)


class Scene:
    """Dupre stands at 100, 100 with 93 of 100 hits and an open, empty backpack."""

    def __init__(self):
        self.world = World()
        self.scope = Scope(self.world)
        self._serials = count(100)
        self.apply(LoginConfirmed(1, 400, 100, 100))
        self.apply(Equipped(BACKPACK, graphic("backpack"), Layer.BACKPACK, 1))
        self.world.backpack.opened = True
        me = self.world.me
        me.name, me.hits, me.hits_max = "Dupre", 93, 100

    def apply(self, packet, time=0.0):
        self.world.apply(packet, time)

    def value(self, source):
        return Expression(source, Context()).evaluate(self.scope)

    def holds(self, source):
        self.scope.it = self.scope.heard_line = None
        return bool(condition(source).evaluate(self.scope))

    def mobile(self, name, east, serial=None, **fields):
        mobile = Mobile(serial or next(self._serials), name, x=100 + east, y=100, **fields)
        mobile.named = True
        self.world.mobiles[mobile.serial] = mobile
        return mobile

    def hostile(self, name, east, **fields):
        return self.mobile(name, east, notoriety=Notoriety.MURDERER, **fields)

    def carry(self, kind, amount=1, inside=None, opened=False):
        serial = BACKPACK + next(self._serials)
        self.apply(
            ContainedItem(serial, graphic(kind), inside.serial if inside else BACKPACK, amount)
        )
        self.world.items[serial].opened = opened
        return self.world.items[serial]

    def drop(self, kind, amount, east):
        serial = BACKPACK + next(self._serials)
        self.apply(GroundItem(serial, graphic(kind), 100 + east, 100, amount=amount))
        return self.world.items[serial]

    def say(self, text, speaker=None, kind=LineKind.SPEECH, *, serial=0, name="", time=0.0):
        if speaker:
            serial, name = speaker.serial, speaker.name
        self.apply(Said(text, serial, name, kind), time)
        return self.world.journal[-1]

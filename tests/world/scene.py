"""A world that is fed through real bytes, and the recordings."""

from pathlib import Path

from uoplugin.protocol.codec import TO_SHARD, Codec
from uoplugin.protocol.from_shard.items import ContainedItem, ContainerContents, ContainerOpened
from uoplugin.protocol.from_shard.login import LoginConfirmed
from uoplugin.protocol.from_shard.mobiles import MobileShown, MobileStatus, Worn
from uoplugin.protocol.version import LATEST
from uoplugin.world.things import Layer
from uoplugin.world.world import World

RECORDINGS = sorted((Path(__file__).parents[1] / "recordings").glob("*.jsonl"))

ME, OTHER = 1, 2
HUMAN, ZOMBIE, COW = 400, 3, 216
PACK, BAG, POUCH, GEM, COINS = range(0x4000_0001, 0x4000_0006)
X, Y = 1000, 1000


def inside(serial, container, amount=1):
    return ContainedItem(serial, 0x0E76, container, amount)


def opening(container, *serials):
    contents = tuple(inside(serial, container) for serial in serials)
    return ContainerOpened(container), ContainerContents(contents)


def login(serial=ME, name="Edric"):
    return (
        LoginConfirmed(serial, HUMAN, X, Y),
        MobileShown(serial, HUMAN, X, Y, equipment=(Worn(PACK, 0x0E75, Layer.BACKPACK),)),
        MobileStatus(serial, name, 90, 90, detail=5),
    )


class Scene:
    def __init__(self, version=LATEST, *, logged_in=True):
        self.events = []
        self.world = World(on_event=self.events.append)
        self.codec = Codec(version)
        self.now = 0.0
        if logged_in:
            self.play(*login())
            self.events.clear()

    def play(self, *packets):
        for packet in packets:
            decode = self.codec.to_shard if type(packet) in TO_SHARD else self.codec.from_shard
            self.world.apply(decode(packet.encode(self.codec.version)), self.now)
        return self.world

    def meet(self, body, notoriety=3, serial=OTHER, x=X + 2, **more):
        self.play(MobileShown(serial, body, x, Y, notoriety=notoriety, **more))
        return self.world.mobiles[serial]

    def kinds_of_event(self):
        return [type(event).__name__ for event in self.events]


def serials(things):
    return {thing.serial for thing in things}

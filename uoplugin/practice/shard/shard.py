"""The shard's door: bytes from a client go to the ability that they concern."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from uoplugin.practice import shard as package
from uoplugin.practice.shard import abilities, combat, creatures, login
from uoplugin.practice.shard.ledger import PLAYER, Act
from uoplugin.practice.shard.realm import Character, Creature, Realm
from uoplugin.practice.shard.species import Build
from uoplugin.practice.timeline import Timeline
from uoplugin.protocol import to_shard
from uoplugin.protocol.version import ClientVersion

PULSE = 0.1
"""How often creatures think and swings are looked at."""

for _module in iter_modules(package.__path__, f"{package.__name__}."):
    import_module(_module.name)  # each registers its abilities


class Shard:
    """It has no I/O or clock: bytes and a `Timeline` drive it, and one seed decides all chance."""

    def __init__(self, timeline: Timeline, seed: int = 0) -> None:
        self.realm = Realm(timeline, seed)
        timeline.every(PULSE, self._pulse)

    def connect(
        self, build: Build, version: ClientVersion, deliver: Callable[[bytes], None]
    ) -> Character:
        """`deliver` gets each whole packet. The character enters once its client chooses it."""
        return login.create(self.realm, build, version, deliver)

    def receive(self, me: Character, data: bytes, by: str = PLAYER) -> None:
        """Takes one whole packet. `by` names its sender in the ledger, and changes nothing else."""
        packet = me.codec.to_shard(data)
        if isinstance(packet, to_shard.PlayCharacter):
            login.enter(self.realm, me)
        elif packet and me.online and (reaction := abilities.PACKETS.get(type(packet))):
            reaction(self.realm, me, Act(self.realm.now, by), packet)

    def _pulse(self) -> None:
        for being in list(self.realm.beings.values()):
            if being.dead:
                continue
            if isinstance(being, Creature):
                creatures.think(self.realm, being)
            if being.opponent:
                combat.swing(self.realm, being)

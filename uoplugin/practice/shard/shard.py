"""The shard's door: bytes from a client go to the ability that they concern."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from uoplugin.game.geometry import Tile
from uoplugin.practice import shard as package
from uoplugin.practice.shard import (
    abilities,
    casting,
    combat,
    creatures,
    cursors,
    handling,
    login,
    speech,
)
from uoplugin.practice.shard.ledger import PLAYER, Act, CursorFate
from uoplugin.practice.shard.realm import Character, Creature, Realm
from uoplugin.practice.shard.species import Build
from uoplugin.practice.timeline import Timeline
from uoplugin.protocol import to_shard
from uoplugin.protocol.packet import Packet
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
        elif packet and me.online:
            act = Act(self.realm.now, by)
            if reaction := abilities.PACKETS.get(type(packet)):
                reaction(self.realm, me, act, packet)
            else:
                self._handle_hands(me, packet, act)

    def _handle_hands(self, me: Character, packet: Packet, act: Act) -> None:
        realm = self.realm
        match packet:
            case to_shard.Cast(spell):
                casting.cast(realm, me, act, spell)
            case to_shard.TargetAnswer(cancels=True):  # whatever its id
                cursors.close(me, CursorFate.CANCELLED, act)
            case to_shard.TargetAnswer(id, serial, x, y, z, graphic):
                cursors.answer(realm, me, act, id, serial, Tile(x, y, z, graphic))
            case to_shard.DoubleClick(serial):
                handling.use(realm, me, act, serial)
            case to_shard.UseOn(serial, target):
                handling.bandage(realm, me, act, serial, target)
            case to_shard.SetWarMode(war) if handling.begin_action(realm, me):
                combat.set_war(realm, me, war)
            case _:
                self._handle_the_rest(me, packet, act)

    def _handle_the_rest(self, me: Character, packet: Packet, act: Act) -> None:
        realm = self.realm
        match packet:
            case to_shard.Attack(serial):
                combat.attack(realm, me, serial)
            case to_shard.Speak(text, kind):
                speech.say(realm, me, text, kind)
                for listener in abilities.LISTENERS:
                    listener(realm, me, act, packet)
            case to_shard.StatusRequest(serial, query):
                login.answer_query(realm, me, query, serial)
            case to_shard.SingleClick(serial):
                login.label(realm, me, serial)
            case to_shard.TooltipRequest(serials):
                login.tooltips(realm, me, serials)
            case to_shard.Resync():
                login.resync(realm, me)

    def _pulse(self) -> None:
        for being in list(self.realm.beings.values()):
            if being.dead:
                continue
            if isinstance(being, Creature):
                creatures.think(self.realm, being)
            combat.swing(self.realm, being)
        for pulse in abilities.PULSES:
            pulse(self.realm)

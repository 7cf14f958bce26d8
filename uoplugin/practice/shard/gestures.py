"""Bows and salutes."""

from uoplugin.game.bodies import PEOPLE
from uoplugin.game.gestures import ANIMATIONS
from uoplugin.game.layers import Layer
from uoplugin.practice.shard import view
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Character, Realm
from uoplugin.protocol.from_shard.talk import Animated
from uoplugin.protocol.to_shard import Animate

_NUMBERS: dict[str, tuple[int | None, int]] = {name: key for key, name in ANIMATIONS.items()}


@on_packet(Animate)
def _animate(realm: Realm, me: Character, act: Act, packet: Animate) -> None:
    is_able = me.body in PEOPLE and not me.dead and not me.worn(Layer.MOUNT)
    if is_able and packet.gesture in _NUMBERS:
        for watcher in view.watchers(realm, me.place):
            if watcher is me or not me.hidden:
                watcher.send(Animated(me.serial, *_NUMBERS[packet.gesture]))

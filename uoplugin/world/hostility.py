"""Who is a danger to the player. Grey is not enough: a sparrow is as grey as a zombie."""

import math
from collections import deque
from collections.abc import Callable, Container, Iterable
from operator import attrgetter

from uoplugin.bounded import remember
from uoplugin.game.bodies import AGGRESSIVE
from uoplugin.game.geometry import direction_to, distance
from uoplugin.protocol.from_shard.mobiles import Damage, Fighting, Swing
from uoplugin.protocol.from_shard.player import Opponent, PartyLeft, PartyMembers
from uoplugin.protocol.from_shard.talk import Animated
from uoplugin.protocol.to_shard import Attack, TargetAnswer
from uoplugin.world.things import Mobile, Notoriety, Player

GRUDGE = 120.0
"""Seconds for which an attacker stays hostile, as long as the shard holds it an aggressor."""
MAX_ATTACKERS = 256
FATAL_WITHIN = 0.5
"""Seconds between a swing and a death that it caused."""
MOST_BLOWS = 16

_ATTACK_GROUP = 0
_OLD_ATTACKS = frozenset({4, 5, 6, *range(9, 15), 18, 19, *range(26, 30), 31})
_AT_WAR = attrgetter("war")
_SAFE = frozenset({Notoriety.INNOCENT, Notoriety.ALLY, Notoriety.INVULNERABLE})
_FOES = frozenset({Notoriety.ENEMY, Notoriety.MURDERER})
# Dungeon monsters that share a body with a harmless creature.
_LOOK_HARMLESS = frozenset(
    {"a sewer rat", "a hell cat", "an insane dryad", "Crystal Lattice Seeker", "Grobu"}
)


def _is_poised(fighter: Mobile, at: Mobile) -> bool:
    is_ready = fighter.war and distance(fighter, at) == 1
    return is_ready and fighter.direction == direction_to(fighter, at)


class Sides:
    def __init__(self, me: Player, on_attack: Callable[[int], None]) -> None:
        self.party: frozenset[int] = frozenset()
        self.opponent: int | None = None
        self.friends: frozenset[int | str] = frozenset()
        """The stack's list: serials, and names in lower case."""
        self.fellows: Container[int] = ()
        """The character's own cast, which may have monsters in it."""
        self.attacked_at: dict[int, float] = {}
        """When each last attacked the character, the latest last."""
        self._me = me
        self._on_attack = on_attack
        self._chosen: int | None = None
        self._swing, self._swung_at = Swing(0, 0), 0.0
        self._blows: deque[tuple[int, float]] = deque(maxlen=MOST_BLOWS)
        self._provoked: int | None = None

    def is_friend(self, mobile: Mobile) -> bool:
        if mobile.serial in self.party or mobile.notoriety is Notoriety.ALLY:
            return True
        listed = self.friends
        return bool(listed) and (mobile.serial in listed or mobile.name.casefold() in listed)

    def is_hostile(self, mobile: Mobile, now: float) -> bool:
        serial = mobile.serial
        if mobile.notoriety in _SAFE or mobile.dead or mobile.pet:
            return False
        is_dangerous = (
            mobile.body in AGGRESSIVE
            or mobile.notoriety in _FOES
            or mobile.name in _LOOK_HARMLESS
            or (mobile.war and serial == self.opponent)
            or (serial in self.attacked_at and now < self.attacked_at[serial] + GRUDGE)
        )
        return is_dangerous and not (
            serial == self._me.serial or serial in self.fellows or self.is_friend(mobile)
        )

    def killer_of(self, victim: Mobile, in_view: Iterable[Mobile], now: float) -> Mobile | None:
        """ServUO tells the attacker alone whom a swing is at. Others see the arm move."""
        if self._swing.defender == victim.serial and now - self._swung_at < FATAL_WITHIN:
            suspects = [mobile for mobile in in_view if mobile.serial == self._swing.attacker]
        else:
            struck = {serial for serial, time in self._blows if now - time < FATAL_WITHIN}
            suspects = [m for m in in_view if m.serial in struck and _is_poised(m, victim)]
        return suspects[0] if len(suspects) == 1 else None

    def hostiles(self, mobiles: Iterable[Mobile], now: float) -> list[Mobile]:
        """A crowd of innocents is passed over without a call for each."""
        return [m for m in mobiles if m.notoriety not in _SAFE and self.is_hostile(m, now)]

    def forgives_at(self, now: float) -> float:
        """When the next grudge runs out."""
        for time in self.attacked_at.values():
            if now < time + GRUDGE:
                return time + GRUDGE
        return math.inf

    def on_party(self, packet: PartyMembers | PartyLeft) -> None:
        members = frozenset(packet.members)
        self.party = members if len(members) > 1 and self._me.serial in members else frozenset()

    def on_choice(self, packet: Attack | TargetAnswer) -> None:
        self._chosen = packet.serial

    def on_opponent(self, packet: Opponent, now: float) -> None:
        # ServUO tells of an attack only by making the attacker our opponent unasked.
        self.opponent = packet.serial or None
        if self.opponent and self.opponent != self._chosen:
            self._blame(self.opponent, now)
        elif self.opponent:
            self._chosen, self._provoked = None, self.opponent

    def on_swing(self, packet: Swing, now: float) -> None:
        self._swing, self._swung_at = packet, now
        if packet.defender == self._me.serial:
            self._blame(packet.attacker, now)

    def on_animated(self, packet: Animated, now: float) -> None:
        if packet.action in _OLD_ATTACKS if packet.group is None else packet.group == _ATTACK_GROUP:
            self._blows.append((packet.serial, now))

    def on_fighting(self, packet: Fighting, now: float) -> None:
        if packet.target == self._me.serial:
            self._blame(packet.serial, now)

    def on_damage(self, packet: Damage, in_view: Iterable[Mobile], now: float) -> None:
        """Nothing names one who joins a fight, so it is known by how it stands."""
        me = self._me
        for mobile in filter(_AT_WAR, in_view) if packet.serial == me.serial else ():
            is_safe = mobile.notoriety in _SAFE or mobile.pet or self.is_friend(mobile)
            if _is_poised(mobile, me) and not is_safe:
                self._blame(mobile.serial, now)

    def on_death(self, serial: int) -> None:
        self.attacked_at.pop(serial, None)
        if serial == self.opponent:
            self.opponent = None

    def _blame(self, serial: int, now: float) -> None:
        last = self.attacked_at.get(serial)
        remember(self.attacked_at, serial, now, MAX_ATTACKERS)
        if serial != self._provoked and (last is None or now - last >= GRUDGE):
            self._on_attack(serial)

"""What packets say of mobiles, the player among them."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from uoplugin.bounded import remember
from uoplugin.game.bodies import GHOSTS, body_name
from uoplugin.game.buffs import BUFFS
from uoplugin.game.geometry import DIRECTIONS
from uoplugin.game.skills import SKILLS
from uoplugin.protocol.from_shard.mobiles import (
    FROZEN,
    HIDDEN,
    POISON_BAR,
    WAR,
    YELLOW_BAR,
    BondedStatus,
    HealthBars,
    Hits,
    Mana,
    MobileMoved,
    MobileShown,
    MobileStatus,
    PlayerPlaced,
    Stamina,
    Vitals,
)
from uoplugin.protocol.from_shard.player import Buff, Skills, WarMode
from uoplugin.protocol.serials import is_mobile
from uoplugin.world.events import Appeared, Died, Hurt, Resurrected, WorldEvent
from uoplugin.world.things import Mobile, Notoriety, Player, Skill

MAX_MOBILES = 5_000
MAX_REMEMBERED = 1_000
NEW_AFTER = 60.0
"""Seconds out of view, after which a mobile is a newcomer again."""
_BLESSED_BAR = 2

# Indexed by the byte on the wire, which is far quicker than calling an enum.
NOTORIETIES = (*Notoriety, *[Notoriety.UNKNOWN] * (256 - len(Notoriety)))
_FLAGS = tuple(
    tuple(byte & bit != 0 for bit in (FROZEN, WAR, HIDDEN, YELLOW_BAR)) for byte in range(256)
)


class _Acquaintance(NamedTuple):
    name: str
    pet: bool


class Population:
    def __init__(self, announce: Callable[[WorldEvent], None], clock: Callable[[], float]) -> None:
        self.fellows: Mapping[int, str] = {}
        self.me = Player(0)
        self.others: dict[int, Mobile] = {}
        self.arrivals: dict[int, float] = {}
        """When each in view came, but for those who had only just left."""
        self._announce = announce
        self._clock = clock
        self._left_at: dict[int, float] = {}
        self._out_of_sight: dict[int, _Acquaintance] = {}

    def get(self, serial: int) -> Mobile | None:
        return self.me if serial == self.me.serial else self.others.get(serial)

    def name_of(self, serial: int) -> str:
        known = self.get(serial) or self._out_of_sight.get(serial)
        return known.name if known else ""

    def introduce(self, serial: int) -> Mobile | None:
        if not is_mobile(serial) or len(self.others) >= MAX_MOBILES:
            return None
        mobile = self.others[serial] = Mobile(serial)
        # The shard does not repeat these when a mobile comes back into view.
        if acquaintance := self._out_of_sight.pop(serial, None):
            mobile.name, mobile.pet, mobile.named = acquaintance.name, acquaintance.pet, True
        if serial in self.fellows:
            give_name(mobile, self.fellows[serial])
        if self._clock() - self._left_at.pop(serial, -math.inf) > NEW_AFTER:
            self.arrivals[serial] = self._clock()
        self._announce(Appeared(mobile))
        return mobile

    def forget(self, serial: int) -> None:
        mobile = self.others.pop(serial, None)
        self.arrivals.pop(serial, None)
        if mobile:
            remember(self._left_at, serial, self._clock(), MAX_REMEMBERED)
        if mobile and mobile.named and (mobile.pet or not mobile.dead):
            known = _Acquaintance(mobile.name, mobile.pet)
            remember(self._out_of_sight, serial, known, MAX_REMEMBERED)

    def update(self, mobile: Mobile, packet: MobileMoved | MobileShown | PlayerPlaced) -> bool:
        """Says whether it has changed in more than where it stands and which way it faces."""
        mobile.x, mobile.y, mobile.z = packet.x, packet.y, packet.z
        mobile.direction = DIRECTIONS[packet.direction]
        poisoned = mobile.poisoned if packet.poisoned is None else packet.poisoned
        flags = _FLAGS[packet.flags]
        is_alike = (mobile.frozen, mobile.war, mobile.hidden, mobile.blessed) == flags and (
            mobile.body,
            mobile.hue,
            mobile.poisoned,
        ) == (packet.body, packet.hue, poisoned)
        if is_alike:
            return False
        mobile.frozen, mobile.war, mobile.hidden, mobile.blessed = flags
        mobile.hue, mobile.poisoned = packet.hue, poisoned
        if packet.body != mobile.body:
            self.set_body(mobile, packet.body)
        return True

    def set_body(self, mobile: Mobile, body: int) -> None:
        dead = body in GHOSTS
        if mobile is self.me and mobile.body and dead != mobile.dead:
            self._announce(Died() if dead else Resurrected())
        mobile.body, mobile.dead = body, dead
        if not mobile.named and mobile is not self.me:
            mobile.name = body_name(body)

    def on_status(self, packet: MobileStatus) -> None:
        mobile = self.get(packet.serial)
        if not mobile:
            return
        give_name(mobile, packet.name)
        self._set_hits(mobile, packet.hits, packet.hits_max)
        me = self.me
        if mobile is not me:
            mobile.pet = packet.renamable
        elif packet.detail:
            me.strength, me.dexterity = packet.strength, packet.dexterity
            me.intelligence, me.gold, me.weight = packet.intelligence, packet.gold, packet.weight
            me.mana, me.mana_max = packet.mana, packet.mana_max
            me.stamina, me.stamina_max = packet.stamina, packet.stamina_max
            me.particulars = packet.particulars
            # Older shards leave the limit for the client to work out.
            me.weight_max = packet.weight_max or 40 + 7 * packet.strength // 2

    def on_hits(self, packet: Hits | Vitals) -> None:
        if mobile := self.get(packet.serial):
            self._set_hits(mobile, packet.hits, packet.hits_max)

    def on_mana(self, packet: Mana | Vitals) -> None:
        if packet.serial == self.me.serial:
            self.me.mana, self.me.mana_max = packet.mana, packet.mana_max

    def on_stamina(self, packet: Stamina | Vitals) -> None:
        if packet.serial == self.me.serial:
            self.me.stamina, self.me.stamina_max = packet.stamina, packet.stamina_max

    def on_vitals(self, packet: Vitals) -> None:
        self.on_hits(packet)
        self.on_mana(packet)
        self.on_stamina(packet)

    def on_health_bars(self, packet: HealthBars) -> None:
        if mobile := self.get(packet.serial):
            for bar in packet.bars:
                if bar.colour == POISON_BAR:
                    mobile.poisoned = bar.level > 0
                elif bar.colour == _BLESSED_BAR:
                    mobile.blessed = bar.level > 0

    def on_bonded_status(self, packet: BondedStatus) -> None:
        if pet := self.others.get(packet.serial):
            pet.dead = packet.dead

    def on_war_mode(self, packet: WarMode) -> None:
        self.me.war = packet.war

    def on_skills(self, packet: Skills) -> None:
        for level in packet.levels:
            if 0 <= level.id < len(SKILLS):
                skill = Skill(level.value / 10, level.base / 10, level.cap / 10, level.lock)
                self.me.skills[SKILLS[level.id]] = skill

    def on_buff(self, packet: Buff) -> None:
        if packet.serial == self.me.serial and packet.icon in BUFFS:
            buff = {BUFFS[packet.icon]}
            self.me.buffs = self.me.buffs | buff if packet.active else self.me.buffs - buff

    def _set_hits(self, mobile: Mobile, hits: int, hits_max: int) -> None:
        # Old shards send no damage packet, so a wound is a fall in hits, unless a curse lowered
        # the maximum.
        if mobile is self.me and (lost := min(mobile.hits, hits_max) - hits) > 0:
            self._announce(Hurt(lost))
        mobile.hits, mobile.hits_max = hits, hits_max


def give_name(mobile: Mobile, name: str) -> None:
    if name := name.strip():
        mobile.name, mobile.named = name, True

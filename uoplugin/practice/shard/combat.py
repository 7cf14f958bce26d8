"""Melee. The shard swings by itself at the opponent, in or out of war mode."""

from dataclasses import dataclass, field

from uoplugin.game.geometry import distance
from uoplugin.game.weapon_abilities import WEAPON_ABILITIES
from uoplugin.practice.shard import concentration, ground, specials, view, wounds
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Being, Character, Creature, Realm
from uoplugin.practice.shard.temper import Temper
from uoplugin.protocol.from_shard.player import WarMode
from uoplugin.protocol.to_shard import Attack

_FISTS = ((4, 8), 2.0)
_WEAPON = ((22, 30), 3.0)
"""Damage at 100 skill, and seconds between swings."""
_GRUDGE = 120.0


@dataclass
class _Feuds:
    """Until when each has a fight with this character, whoever began it."""

    until: dict[Being, float] = field(default_factory=dict)


def set_war(realm: Realm, me: Character, war: bool) -> None:
    me.war = war
    me.send(WarMode(war))
    if not war:
        engage(me, None)
    view.changed(realm, me)


def attack(realm: Realm, me: Character, serial: int) -> None:
    victim = realm.beings.get(serial)
    if not victim or victim is me or victim.dead or victim.hidden or me.dead:
        return
    if ground.in_sight(realm, me, victim):
        engage(me, victim)
        provoke(realm, me, victim)


def engage(fighter: Being, opponent: Being | None) -> None:
    if fighter.opponent is not opponent:
        fighter.opponent = opponent
        view.opponent(fighter)


def provoke(realm: Realm, attacker: Being, victim: Being) -> None:
    """Each of the two takes on the other, unless already in a fight. A pet waits for its order."""
    concentration.reveal(realm, attacker)
    for fighter, opponent in ((attacker, victim), (victim, attacker)):
        temper = fighter.state(Temper)
        temper.calm_until = 0.0
        is_new = _note_feud(realm, fighter, opponent)
        if fighter is victim and not (temper.guards if fighter.master else is_new):
            continue
        if not opponent.dead and (fighter.opponent is None or _is_nearer(opponent, fighter)):
            engage(fighter, opponent)
        if isinstance(fighter, Creature) and not fighter.war:
            fighter.war = True
            view.changed(realm, fighter)


def _note_feud(realm: Realm, fighter: Being, opponent: Being) -> bool:
    """Whether it is news. A character hits back by itself only at a new attacker."""
    if not isinstance(fighter, Character):
        return True
    feuds = fighter.state(_Feuds).until
    is_new = realm.now >= feuds.get(opponent, 0.0)
    for settled in [each for each, until in feuds.items() if until <= realm.now]:
        del feuds[settled]
    feuds[opponent] = realm.now + _GRUDGE
    return is_new


def stand_down(realm: Realm, creature: Being) -> None:
    creature.opponent = None
    if creature.war:
        creature.war = False
        view.changed(realm, creature)


def _is_nearer(attacker: Being, victim: Being) -> bool:
    """A wild creature turns on whoever is nearer than its opponent."""
    if isinstance(victim, Character) or victim.master or victim.opponent is None:
        return False
    return distance(victim.place, attacker.place) < distance(victim.place, victim.opponent.place)


def is_armed(being: Being) -> bool:
    return any(article.graphic in WEAPON_ABILITIES for article in being.contents)


def swing(realm: Realm, fighter: Being) -> None:
    """If the opponent is beside it and its arm is ready."""
    victim = fighter.opponent
    if victim is None or victim.hidden or fighter.hidden or realm.now < fighter.next_swing:
        return
    if distance(fighter.place, victim.place) > 1:
        return
    if isinstance(fighter, Character) and fighter.casting:
        return
    if isinstance(fighter, Creature):
        (least, most), interval, scale = fighter.species.damage, fighter.species.swing_time, 1.0
    else:
        (least, most), interval = _WEAPON if is_armed(fighter) else _FISTS
        scale = 0.4 + 0.006 * fighter.melee
    fighter.next_swing = realm.now + interval
    provoke(realm, fighter, victim)
    view.swing(realm, fighter, victim)
    if realm.chance((fighter.melee + 20) / (2 * (victim.melee + 20))):
        if isinstance(fighter, Character):
            scale *= specials.spend(fighter)
        wounds.hurt(realm, victim, round(realm.random.randint(least, most) * scale), fighter)


@on_packet(Attack)
def _on_attack(realm: Realm, me: Character, act: Act, packet: Attack) -> None:
    attack(realm, me, packet.serial)

"""Melee. The shard swings by itself at the opponent, in or out of war mode."""

from uoplugin.game.geometry import distance
from uoplugin.practice.shard import belongings, view, wounds
from uoplugin.practice.shard.realm import Being, Character, Creature, Realm
from uoplugin.protocol.from_shard.player import WarMode

_FISTS = ((4, 8), 2.0)
_WEAPON = ((22, 30), 3.0)
"""Damage at 100 skill, and seconds between swings."""
_WEAPONS = belongings.ONE_HANDED_WEAPONS | belongings.TWO_HANDED_WEAPONS


def set_war(realm: Realm, me: Character, war: bool) -> None:
    me.war = war
    me.send(WarMode(war))
    if not war:
        engage(me, None)
    view.changed(realm, me)


def attack(realm: Realm, me: Character, serial: int) -> None:
    victim = realm.beings.get(serial)
    if victim and victim is not me and not victim.dead and not me.dead:
        engage(me, victim)
        provoke(realm, me, victim)


def engage(fighter: Being, opponent: Being | None) -> None:
    if fighter.opponent is not opponent:
        fighter.opponent = opponent
        view.opponent(fighter)


def provoke(realm: Realm, attacker: Being, victim: Being) -> None:
    """Each of the two takes on the other, unless already in a fight."""
    for fighter, opponent in ((attacker, victim), (victim, attacker)):
        if fighter.opponent is None and not opponent.dead:
            engage(fighter, opponent)
        if isinstance(fighter, Creature) and not fighter.war:
            fighter.war = True
            view.changed(realm, fighter)


def swing(realm: Realm, fighter: Being) -> None:
    """If the opponent is beside it and its arm is ready."""
    victim = fighter.opponent
    if victim is None or realm.now < fighter.next_swing:
        return
    if distance(fighter.place, victim.place) > 1:
        return
    if isinstance(fighter, Character) and fighter.casting:
        return
    if isinstance(fighter, Creature):
        (least, most), interval, scale = fighter.species.damage, fighter.species.swing_time, 1.0
    else:
        armed = any(article.graphic in _WEAPONS for article in fighter.contents)
        (least, most), interval = _WEAPON if armed else _FISTS
        scale = 0.4 + 0.006 * fighter.melee
    fighter.next_swing = realm.now + interval
    provoke(realm, fighter, victim)
    view.swing(fighter, victim)
    if realm.chance((fighter.melee + 20) / (2 * (victim.melee + 20))):
        wounds.hurt(realm, victim, round(realm.random.randint(least, most) * scale), fighter)

"""Hiding and stealth."""

from dataclasses import dataclass

from uoplugin.game.geometry import Place, distance
from uoplugin.game.skills import SkillMessage
from uoplugin.practice.shard import concentration, cursors, training, view
from uoplugin.practice.shard.abilities import on_arrival, on_speech
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Being, Character, Realm
from uoplugin.protocol.from_shard.items import Removed
from uoplugin.protocol.from_shard.player import WarMode
from uoplugin.protocol.to_shard import Speak

DELAY = 10.0
_HIDING_FOR_STEALTH = 30


@dataclass
class Stealth:
    steps: int = 0
    """How many may still be taken unseen."""


def conceal(realm: Realm, being: Being) -> None:
    if being.hidden:
        return
    for watcher in view.watchers(realm, being.place):
        if watcher is not being:
            watcher.send(Removed(being.serial))
    being.hidden, being.state(Stealth).steps = True, 0
    view.buff(being, "hidden", on=True)
    view.changed(realm, being)


@training.on_skill("hiding")
def _hide(realm: Realm, me: Character, act: Act) -> float:
    cursors.take_back(me, act)
    if _is_watched(realm, me):
        concentration.reveal(realm, me)
        view.overhead(realm, me, SkillMessage.CANNOT_HIDE_NOW)
        return 0.0
    if training.check(realm, me, "hiding", 0, 100):
        if me.war:
            me.war = False
            me.send(WarMode(False))
        conceal(realm, me)
        view.overhead(realm, me, SkillMessage.HIDDEN)
    else:
        concentration.reveal(realm, me)
        view.overhead(realm, me, SkillMessage.NOT_HIDDEN)
    return DELAY


def _is_watched(realm: Realm, me: Character) -> bool:
    reach = min(8 + (100 - training.skill(me, "hiding")) // 2, view.RANGE)
    foes = (one for one in realm.beings.values() if one.opponent is me or one is me.opponent)
    return any(distance(foe.place, me.place) <= reach for foe in foes)


@training.on_skill("stealth")
def _sneak(realm: Realm, me: Character, act: Act) -> float:
    if not me.hidden:
        view.message(realm, me, SkillMessage.MUST_HIDE_FIRST)
    elif training.skill(me, "hiding") < _HIDING_FOR_STEALTH:
        view.message(realm, me, SkillMessage.NOT_HIDDEN_WELL_ENOUGH)
        concentration.reveal(realm, me)
    elif training.check(realm, me, "stealth", -20, 60):
        me.state(Stealth).steps = max(1, int(training.skill(me, "stealth") / 5))
        view.message(realm, me, SkillMessage.MOVING_QUIETLY)
    else:
        view.message(realm, me, SkillMessage.NOT_QUIET)
        concentration.reveal(realm, me)
    return DELAY


@on_arrival
def _be_seen_moving(realm: Realm, me: Character, origin: Place) -> None:
    stealth = me.state(Stealth)
    if me.hidden and stealth.steps:
        stealth.steps -= 1
    elif distance(origin, me.place) == 1:
        concentration.reveal(realm, me)


@on_speech
def _be_heard(realm: Realm, me: Character, act: Act, speech: Speak) -> None:
    concentration.reveal(realm, me)

"""Poison, from level 0 (lesser) to 4 (lethal)."""

from typing import NamedTuple

from uoplugin.game.messages import Message
from uoplugin.practice.shard import view, wounds
from uoplugin.practice.shard.realm import Being, Realm


class _Level(NamedTuple):
    least: int
    most: int
    share_of_hits: float
    interval: float
    ticks: int


_LEVELS = (
    _Level(4, 16, 0.075, 2.25, 10),
    _Level(8, 18, 0.10, 3.25, 10),
    _Level(12, 20, 0.15, 4.25, 10),
    _Level(16, 30, 0.30, 5.25, 15),
    _Level(20, 50, 0.35, 5.25, 20),
)
_FIRST_TICK = 3.0


def inflict(realm: Realm, victim: Being, level: int) -> None:
    if victim.dead or (victim.poison is not None and victim.poison >= level):
        return
    if victim.poison_timer:
        victim.poison_timer.cancel()
    victim.poison = level
    view.buff(victim, "poison", on=True)
    view.overhead(realm, victim, Message.POISONED_LESSER + 2 * level)
    view.poisoned(realm, victim)
    least, most, share, interval, ticks = _LEVELS[level]

    def tick(left: int) -> None:
        if left == 0:
            cure(realm, victim, Message.POISON_WORN_OFF)
            return
        victim.poison_timer = realm.timeline.after(interval, lambda: tick(left - 1))
        wounds.hurt(realm, victim, min(max(1 + int(victim.hits * share), least), most))

    victim.poison_timer = realm.timeline.after(_FIRST_TICK, lambda: tick(ticks))


def cure(realm: Realm, patient: Being, message: Message) -> None:
    patient.forget_poison()
    view.buff(patient, "poison", on=False)
    view.message(realm, patient, message)
    view.poisoned(realm, patient)

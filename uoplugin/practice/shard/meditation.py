"""Meditation, which adds to the usual return of mana."""

from uoplugin.game.skills import SkillMessage
from uoplugin.practice.shard import belongings, concentration, training, view
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Character, Realm

DELAY = 10.0
_SECONDS_A_POINT = 1.0


@training.on_skill("meditation")
def _meditate(realm: Realm, me: Character, act: Act) -> float:
    concentration.reveal(realm, me)
    missing = me.build.intelligence - me.mana
    if me.cursor:
        view.message(realm, me, SkillMessage.TOO_BUSY_TO_FOCUS)
        return DELAY / 2
    if missing <= 0:
        view.message(realm, me, SkillMessage.AT_PEACE)
        return DELAY
    belongings.clear_hands(realm, me)
    if realm.chance(0.5 + (training.skill(me, "meditation") - missing) / 50):
        training.practise(me, "meditation")
        view.message(realm, me, SkillMessage.IN_TRANCE)
        view.buff(me, "meditation", on=True)
        _breathe(realm, me)
    else:
        view.message(realm, me, SkillMessage.CANNOT_FOCUS)
    return DELAY


def _breathe(realm: Realm, me: Character) -> None:
    def gain() -> None:
        me.mana = min(me.mana + 1, me.build.intelligence)
        view.mana(me)
        if me.mana < me.build.intelligence:
            _breathe(realm, me)
        else:
            concentration.disrupt(realm, me, SkillMessage.AT_PEACE)

    me.state(concentration.Trance).timer = realm.timeline.after(_SECONDS_A_POINT, gain)

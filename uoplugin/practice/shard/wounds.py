"""Losing and regaining hits."""

from uoplugin.game.messages import Message
from uoplugin.practice.shard import concentration, death, view
from uoplugin.practice.shard.realm import Being, Character, Realm

HITS_REGENERATION = 3.3
MANA_REGENERATION = 1.5
STAMINA_REGENERATION = 1.0
"""Seconds for each point."""

_LIGHTEST_SLIP = 26


def hurt(realm: Realm, victim: Being, amount: int, attacker: Being | None = None) -> None:
    if victim.dead or amount <= 0:
        return
    if isinstance(victim, Character):
        concentration.disturb(realm, victim)
    concentration.reveal(realm, victim)
    view.damage(victim, attacker, amount)
    victim.hits = max(0, victim.hits - amount)
    if victim.hits == 0:
        death.die(realm, victim)
        return
    if (
        isinstance(victim, Character)
        and victim.bandaging
        and amount > _LIGHTEST_SLIP + victim.build.dexterity // 12
    ):
        victim.bandaging.slips += 1
        view.message(realm, victim, Message.BANDAGE_SLIPPED)
    view.hits(realm, victim)


def heal(realm: Realm, patient: Being, amount: int, *, aloud: bool = False) -> None:
    amount = min(amount, patient.hits_max - patient.hits)
    if patient.dead or amount <= 0:
        return
    patient.hits += amount
    if aloud and isinstance(patient, Character):
        view.healed(realm, patient, amount)
    view.hits(realm, patient)


def regenerate(realm: Realm, me: Character) -> None:
    """Starts the slow return of hits, mana and stamina."""

    def mana() -> None:
        if not me.dead and me.mana < me.build.intelligence:
            me.mana += 1
            view.mana(me)

    def stamina() -> None:
        if not me.dead and me.stamina < me.build.dexterity:
            me.stamina += 1
            view.stamina(me)

    realm.timeline.every(HITS_REGENERATION, lambda: heal(realm, me, 1))
    realm.timeline.every(MANA_REGENERATION, mana)
    realm.timeline.every(STAMINA_REGENERATION, stamina)

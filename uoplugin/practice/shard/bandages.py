"""Bandages, by cursor or in one packet."""

from uoplugin.game.bodies import PEOPLE
from uoplugin.game.geometry import distance
from uoplugin.game.messages import Message
from uoplugin.game.spells import Intent
from uoplugin.practice.shard import belongings, cursors, healers, poison, training, view, wounds
from uoplugin.practice.shard.abilities import on_use
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Bandaging, Being, Character, Realm
from uoplugin.protocol.from_shard.talk import PREPEND, Localized

RANGE = 2
_TIMER_STEP = 0.25
"""ServUO looks at a bandage this often, so it ends up to this much late."""
_HEALING, _VETERINARY = ("healing", "anatomy"), ("veterinary", "animal lore")


@on_use("bandage")
def _use(realm: Realm, me: Character, act: Act, bandage: Article) -> None:
    view.message(realm, me, Message.BANDAGE_WHO)
    cursors.offer(
        realm,
        me,
        act,
        "bandage",
        Intent.HELPFUL,
        range=RANGE,
        on_target=lambda target: _begin(realm, me, bandage, target),
    )


def use_on(realm: Realm, me: Character, act: Act, bandage: Article, patient: Being) -> None:
    cursors.take_back(me, act)
    view.message(realm, me, Message.BANDAGE_WHO)
    if cursors.in_reach(realm, me, patient, RANGE):
        _begin(realm, me, bandage, patient)


def _begin(realm: Realm, me: Character, bandage: Article, patient: cursors.Target) -> None:
    if bandage.serial not in realm.articles:
        return
    if not isinstance(patient, Being):
        view.message(realm, me, Message.BANDAGE_NOT_ON_THAT)
        return
    if patient.hits == patient.hits_max and patient.poison is None:
        view.message(realm, me, Message.BANDAGE_NOT_HURT)
        return
    dexterity = me.build.dexterity
    seconds = min(max(11 - dexterity // 20, 4), 8) if patient is me else max(4 - dexterity // 60, 2)
    if _skills_for(patient) is _VETERINARY:
        seconds = 2
    job = me.bandaging = Bandaging(patient)  # One that was running is forgotten without a word.
    view.buff(me, _buff_for(patient), on=True)
    if isinstance(patient, Character) and patient is not me:
        patient.send(Localized(Message.BANDAGED_BY, affix=me.name, affix_flags=PREPEND))
    view.message(realm, me, Message.BANDAGE_BEGUN)
    belongings.consume(realm, bandage)
    if patient is me and min(_skills(me, me)) >= 80:
        realm.timeline.after(seconds / 2, lambda: _cure_halfway(realm, me, job))
    lateness = realm.random.uniform(0, _TIMER_STEP)
    realm.timeline.after(seconds + lateness, lambda: _finish(realm, me, job))


def _cure_halfway(realm: Realm, me: Character, job: Bandaging) -> None:
    if me.bandaging is job and me.poison is not None:
        skill = sum(_skills(me, me)) - 120
        if me.poison == 0 or realm.chance(skill / 80 / me.poison):
            poison.cure(realm, me, Message.BANDAGE_CURED)


def _finish(realm: Realm, me: Character, job: Bandaging) -> None:
    if me.bandaging is not job:
        return
    me.bandaging = None
    patient, healed = job.patient, 0
    if me.dead:
        view.message(realm, me, Message.BANDAGE_HEALER_DIED)
    elif distance(me.place, patient.place) > RANGE:
        view.message(realm, me, Message.BANDAGE_PATIENT_LEFT)
    elif patient.dead:
        _resurrect(realm, me, job)
    elif patient.poison is not None:
        view.message(realm, me, Message.BANDAGE_DONE)
        _cure(realm, me, job, patient.poison)
    elif patient.hits == patient.hits_max:
        view.message(realm, me, Message.BANDAGE_LITTLE_TO_HEAL)
    else:
        healed = _healing(realm, me, job)
        view.message(realm, me, Message.BANDAGE_DONE if healed else Message.BANDAGE_BARELY_HELPED)
    view.buff(me, _buff_for(patient), on=False)
    wounds.heal(realm, patient, healed)


def _resurrect(realm: Realm, me: Character, job: Bandaging) -> None:
    healing, anatomy = _skills(me, job.patient)
    able = min(healing, anatomy) >= 80 and realm.chance((healing - 68) / 50 - 0.02 * job.slips)
    if able and isinstance(job.patient, Character):
        view.message(realm, me, Message.BANDAGE_RESURRECTED)
        healers.offer(realm, job.patient)
    else:
        view.message(realm, me, Message.BANDAGE_NO_RESURRECTION)


def _skills_for(patient: Being) -> tuple[str, str]:
    return _HEALING if patient.body in PEOPLE else _VETERINARY


def _skills(me: Character, patient: Being) -> list[float]:
    return [training.skill(me, name) for name in _skills_for(patient)]


def _buff_for(patient: Being) -> str:
    return "healing" if isinstance(patient, Character) else "veterinary"


def _cure(realm: Realm, me: Character, job: Bandaging, level: int) -> None:
    healing, anatomy = _skills(me, job.patient)
    chance = (healing - 30) / 50 - 0.1 * level - 0.02 * job.slips
    if min(healing, anatomy) < 60 or not realm.chance(chance):
        view.message(realm, me, Message.BANDAGE_CURE_FAILED)
        return
    if job.patient is not me:
        view.message(realm, me, Message.BANDAGE_CURED_OTHER)
    poison.cure(realm, job.patient, Message.BANDAGE_CURED)


def _healing(realm: Realm, me: Character, job: Bandaging) -> int:
    healing, anatomy = _skills(me, job.patient)
    for name in _skills_for(job.patient):
        training.practise(me, name)
    if not realm.chance((healing + 10) / 100 - 0.02 * job.slips):
        return 0
    amount = 4 + realm.random.uniform(anatomy / 8 + healing / 5, anatomy / 6 + healing / 2.5)
    return max(0, int(amount * (1 - 0.35 * job.slips)))

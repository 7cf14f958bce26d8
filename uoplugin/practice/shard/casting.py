"""A spell's course: the words, the delay, the cursor, and the checks after targeting."""

from uoplugin.game.geometry import direction_to
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.messages import Message
from uoplugin.game.spells import SPELLS_BY_ID, Intent
from uoplugin.practice.shard import belongings, combat, concentration, cursors, sorcery, view
from uoplugin.practice.shard.ledger import Act, CastFate, CastRecord
from uoplugin.practice.shard.realm import Being, Character, Realm

RECOVERY = 1.5
RANGE = 10
CURSOR_LIFETIME = 30.0


def cast(realm: Realm, me: Character, act: Act, spell_id: int) -> None:
    spell = SPELLS_BY_ID.get(spell_id)
    if spell is None:
        view.message(realm, me, Message.SPELL_UNKNOWN)
        return
    concentration.drop_held_spell(realm, me, act)
    record = CastRecord(spell, act)
    me.ledger.casts.append(record)
    if refusal := _refusal(realm, me, record):
        _fail(realm, me, record, CastFate.REFUSED, refusal)
        return
    me.last_cast = record
    view.power_words(realm, me, spell.words)
    view.changed(realm, me)
    belongings.clear_hands(realm, me)
    realm.timeline.after(spell.delay, lambda: _ready(realm, me, record))


def _refusal(realm: Realm, me: Character, record: CastRecord) -> int | None:
    if me.dead:
        return Message.GHOST_CANNOT
    if me.casting:
        record.blocked_by = me.last_cast
        return Message.SPELL_ALREADY_CASTING
    if realm.now < me.next_spell:
        record.blocked_by = me.recovering_from
        return Message.SPELL_NOT_RECOVERED
    if me.mana < record.spell.mana:
        return Message.SPELL_NO_MANA
    return _objection(realm, me, record, None)


def _objection(
    realm: Realm, me: Character, record: CastRecord, target: cursors.Target | None
) -> int | None:
    known = sorcery.SORCERIES.get(record.spell)
    return known.objection(realm, me, target) if known else None


def _ready(realm: Realm, me: Character, record: CastRecord) -> None:
    if record.fate is not CastFate.CASTING:
        return

    def on_close() -> None:
        if record.fate is CastFate.HELD:
            concentration.end(realm, record, CastFate.ABANDONED)

    record.fate = CastFate.HELD
    me.next_spell, me.recovering_from = realm.now + RECOVERY, record
    spell = record.spell
    if spell.cursor is None:
        _release(realm, me, record, me)
    else:
        if (known := sorcery.SORCERIES.get(spell)) and known.prompt:
            view.overhead(realm, me, known.prompt)
        cursors.offer(
            realm,
            me,
            record.asked,
            spell.name,
            spell.cursor,
            range=RANGE,
            on_target=lambda target: _release(realm, me, record, target),
            on_close=on_close,
            allows_ground=spell.cursor is Intent.NEUTRAL,
            lifetime=CURSOR_LIFETIME,
        )
    view.changed(realm, me)


def _release(realm: Realm, me: Character, record: CastRecord, target: cursors.Target) -> None:
    spell = record.spell
    if record.fate is not CastFate.HELD:  # Its cursor had been withdrawn.
        view.overhead(realm, me, Message.SPELL_FIZZLED)
        return
    being = target if isinstance(target, Being) else None
    if being is None and spell.cursor is not Intent.NEUTRAL:
        return
    record.target = being.serial if being else None
    reagents = [me.carried(ITEM_KINDS[name]) for name in spell.reagents]
    if cause := _objection(realm, me, record, target):
        _fail(realm, me, record, CastFate.FAILED, cause)
    elif not all(reagents):
        _fail(realm, me, record, CastFate.FAILED, Message.SPELL_NO_REAGENTS)
    else:
        _attempt(realm, me, record, target)
        for stacks in reagents:
            belongings.consume(realm, stacks[0])


def _attempt(realm: Realm, me: Character, record: CastRecord, target: cursors.Target) -> None:
    spell = record.spell
    skill_for_even_odds = spell.skill + 20
    if me.mana < spell.mana:
        _fail(realm, me, record, CastFate.FAILED, Message.SPELL_NO_MANA)
        return
    if not realm.chance(0.5 + (me.build.magery - skill_for_even_odds) / 40):
        _fail(realm, me, record, CastFate.FAILED, Message.SPELL_FIZZLED)
        return
    concentration.end(realm, record, CastFate.DONE)
    me.mana -= spell.mana
    if known := sorcery.SORCERIES.get(spell):
        known.effect(realm, me, spell, target)
    view.mana(me)
    if isinstance(target, Being) and target is not me:
        if spell.cursor is Intent.HARMFUL:
            combat.provoke(realm, me, target)
        if (facing := direction_to(me.place, target.place)) != me.facing:
            me.facing = facing
            view.placed(me)


def _fail(realm: Realm, me: Character, record: CastRecord, fate: CastFate, why: int) -> None:
    concentration.end(realm, record, fate, why)
    if fate is CastFate.FAILED or why in (Message.SPELL_NO_MANA, Message.GHOST_CANNOT):
        arguments = str(record.spell.mana) if why is Message.SPELL_NO_MANA else ""
        view.overhead(realm, me, why, arguments)
    else:
        view.message(realm, me, why)

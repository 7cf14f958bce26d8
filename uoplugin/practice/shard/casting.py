"""A spell's course: the words, the delay, the cursor, and the checks after targeting."""

from dataclasses import dataclass

from uoplugin.game import spell_messages
from uoplugin.game.geometry import direction_to
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.messages import Message
from uoplugin.game.spells import MANTRAS, SPELLS_BY_ID, Intent, Spell
from uoplugin.practice.shard import (
    belongings,
    combat,
    concentration,
    cursors,
    hiding,
    sorcery,
    specials,
    training,
    view,
)
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act, CastFate, CastRecord
from uoplugin.practice.shard.realm import Being, Character, Realm
from uoplugin.protocol.to_shard import Cast

RECOVERY = 1.5
RANGE = 10
CURSOR_LIFETIME = 30.0

_EMPTY_HANDED = ("magery", "mysticism")
_REFUSES_THE_UNSKILLED = ("bushido", "ninjitsu", "spellweaving")
_FROM_STEALTH = ("backstab", "shadowjump", "surprise attack")


@dataclass
class Devotion:
    """There is no shrine to tithe at, so a character begins with points."""

    points: int = 1000


def cast(
    realm: Realm,
    me: Character,
    act: Act,
    spell_id: int,
    at: cursors.Target | None = None,
    *,
    free: bool = False,
) -> None:
    """With `at` there is no cursor. A `free` spell, such as a runebook's, takes only mana."""
    spell = SPELLS_BY_ID.get(spell_id)
    if spell is None or spell.school == "mastery":
        view.message(realm, me, Message.SPELL_UNKNOWN)
        return
    if spell.is_move:
        _ready_move(realm, me, spell)
        return
    concentration.drop_held_spell(realm, me, act)
    record = CastRecord(spell, act)
    me.ledger.casts.append(record)
    if refusal := _refusal(realm, me, record):
        _fail(realm, me, record, CastFate.REFUSED, refusal)
        return
    me.last_cast = record
    if spell.name not in _FROM_STEALTH:
        concentration.reveal(realm, me)
    if spell.school == "chivalry":
        view.overhead(realm, me, MANTRAS[spell.id % 100 - 1])
    elif spell.words:
        view.power_words(realm, me, spell.words)
    view.changed(realm, me)
    if spell.school in _EMPTY_HANDED:
        belongings.clear_hands(realm, me)
    specials.clear_ability(me)
    realm.timeline.after(spell.delay, lambda: _ready(realm, me, record, at, free))


def _ready_move(realm: Realm, me: Character, move: Spell) -> None:
    if lack := _lack(me, move):
        view.message(realm, me, lack)
    else:
        specials.toggle_move(me, move)


def _lack(me: Character, spell: Spell) -> int | None:
    if me.mana < spell.mana:
        return spell_messages.MANA_FOR_ATTACK if spell.is_move else Message.SPELL_NO_MANA
    if spell.school in _REFUSES_THE_UNSKILLED and training.skill(me, spell.school) < spell.skill:
        return spell_messages.SKILL_FOR_SPELL
    if spell.name in _FROM_STEALTH and not (me.hidden and me.state(hiding.Stealth).steps):
        return spell_messages.STEALTH_NEEDED
    return spell_messages.TITHING_NEEDED if me.state(Devotion).points < spell.tithing else None


def _refusal(realm: Realm, me: Character, record: CastRecord) -> int | None:
    if me.dead:
        return Message.GHOST_CANNOT
    if me.casting:
        record.blocked_by = me.last_cast
        return Message.SPELL_ALREADY_CASTING
    if realm.now < me.next_spell:
        record.blocked_by = me.recovering_from
        return Message.SPELL_NOT_RECOVERED
    return _lack(me, record.spell) or _objection(realm, me, record, None)


def _objection(
    realm: Realm, me: Character, record: CastRecord, target: cursors.Target | None
) -> int | None:
    known = sorcery.SORCERIES.get(record.spell)
    return known.objection(realm, me, target) if known else None


def _ready(
    realm: Realm, me: Character, record: CastRecord, at: cursors.Target | None, free: bool
) -> None:
    if record.fate is not CastFate.CASTING:
        return

    def on_close() -> None:
        if record.fate is CastFate.HELD:
            concentration.end(realm, record, CastFate.ABANDONED)

    record.fate = CastFate.HELD
    me.next_spell, me.recovering_from = realm.now + RECOVERY, record
    spell = record.spell
    if at or spell.cursor is None:
        _release(realm, me, record, at or me, free)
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
            on_target=lambda target: _release(realm, me, record, target, free),
            on_close=on_close,
            allows_ground=spell.on_ground,
            lifetime=CURSOR_LIFETIME,
        )
    view.changed(realm, me)


def _release(
    realm: Realm, me: Character, record: CastRecord, target: cursors.Target, free: bool
) -> None:
    spell = record.spell
    if record.fate is not CastFate.HELD:  # Its cursor had been withdrawn.
        view.overhead(realm, me, Message.SPELL_FIZZLED)
        return
    being = target if isinstance(target, Being) else None
    if being is None and spell.cursor is not Intent.NEUTRAL:
        return
    record.target = being.serial if being else None
    reagents = [me.carried(ITEM_KINDS[name]) for name in spell.reagents if not free]
    if cause := _objection(realm, me, record, target):
        _fail(realm, me, record, CastFate.FAILED, cause)
    elif not all(reagents):
        _fail(realm, me, record, CastFate.FAILED, Message.SPELL_NO_REAGENTS)
    else:
        me.state(Devotion).points -= spell.tithing
        _attempt(realm, me, record, target, free)
        for stacks in reagents:
            belongings.consume(realm, stacks[0])


def _attempt(
    realm: Realm, me: Character, record: CastRecord, target: cursors.Target, free: bool
) -> None:
    spell = record.spell
    least = spell.skill - 12.5 * (spell.school in _REFUSES_THE_UNSKILLED)
    if me.mana < spell.mana:
        _fail(realm, me, record, CastFate.FAILED, Message.SPELL_NO_MANA)
        return
    if not (free or training.check(realm, me, spell.school, least, least + 40)):
        _fail(realm, me, record, CastFate.FAILED, Message.SPELL_FIZZLED)
        return
    concentration.end(realm, record, CastFate.DONE)
    me.mana -= spell.mana
    if known := sorcery.SORCERIES.get(spell):
        known.effect(realm, me, spell, target)
    view.mana(me)
    if isinstance(target, Being) and target is not me:
        if spell.is_offensive:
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


@on_packet(Cast)
def _on_cast(realm: Realm, me: Character, act: Act, packet: Cast) -> None:
    cast(realm, me, act, packet.spell)

"""Casting."""

from collections.abc import Callable
from dataclasses import dataclass

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    LEGS,
    Again,
    Failed,
    Game,
    Intent,
    Message,
    Mobile,
    Refused,
    Spell,
    Steps,
    Thing,
    distance,
    packets,
    verb,
)

RANGE = 12
# Equipment can lower the cost of a spell this far, so above it only the shard can judge.
CHEAPEST = 0.6
PATIENCE = 3.0
REFUSAL_MEMORY = 30.0

CAUSES: dict[int, str] = {
    Message.SPELL_NO_MANA: "not enough mana",
    Message.SPELL_NO_REAGENTS: "no reagents",
    Message.SPELL_UNKNOWN: "not in a spellbook",
    Message.SPELL_FROZEN: "frozen",
    Message.SPELL_FIZZLED: "fizzled",
    Message.CANNOT_HEAL_SELF: "poisoned or mortally wounded",
    Message.CANNOT_HEAL_OTHER: "poisoned or mortally wounded",
}


@dataclass(frozen=True)
class Refusal:
    """Kept so that a hopeless spell does not tie up the hands again and again."""

    cliloc: int
    until: float
    mana: int
    reagents: int


@verb(needs=(HANDS, LEGS))
def cast(game: Game, spell: Spell, at: Thing | None = None) -> Steps:
    """Casts a spell. Without `at`, a harmful one goes at `it` and any other at oneself."""
    target = at or (game.it if spell.cursor is Intent.HARMFUL else game.me)
    if target is None:
        raise Failed("it needs a target: add `at`")
    _refuse_if_hopeless(game, spell, target)
    try:
        with game.commit():
            yield from _cast(game, spell, target)
    except Refused as refusal:
        if refusal.cliloc == Message.SPELL_FIZZLED:
            raise Again(str(refusal)) from refusal
        until, reagents = game.now + REFUSAL_MEMORY, _reagents_carried(game, spell)
        game.memory["cast", spell.id] = Refusal(refusal.cliloc, until, game.me.mana, reagents)
        raise


def _cast(game: Game, spell: Spell, target: Thing) -> Steps:
    packet, timeout = packets.Cast(spell.id), spell.delay + PATIENCE
    if spell.cursor is None:
        yield from game.request(packet, _mana_is_spent(game), CAUSES, timeout)
        return
    game.check(packets.TargetAnswer(0, target.serial, intent=spell.cursor))
    yield from game.request_cursor(packet, spell.cursor, CAUSES, timeout)
    game.free(LEGS)
    yield from game.target(target)
    game.finish_with(HANDS)
    yield from game.expect(_mana_is_spent(game), CAUSES)


def _mana_is_spent(game: Game) -> Callable[[], bool]:
    """Success has no message of its own."""
    peak = game.me.mana

    def spent() -> bool:
        nonlocal peak
        peak = max(peak, game.me.mana)
        return game.me.mana < peak

    return spent


def _refuse_if_hopeless(game: Game, spell: Spell, target: Thing) -> None:
    if game.me.mana < int(spell.mana * CHEAPEST):
        raise Failed(CAUSES[Message.SPELL_NO_MANA])
    if game.world.get(target.serial) is None:
        raise Failed("the target is out of view")
    if isinstance(target, Mobile) and distance(game.me, target) > RANGE:
        raise Failed("too far away")
    last: Refusal | None = game.memory.get(("cast", spell.id))
    if last and game.now < last.until and _still_holds(last, game, spell):
        raise Failed(CAUSES[last.cliloc])


def _still_holds(refusal: Refusal, game: Game, spell: Spell) -> bool:
    match refusal.cliloc:
        case Message.SPELL_NO_MANA:
            return game.me.mana < spell.mana or game.me.mana <= refusal.mana
        case Message.SPELL_NO_REAGENTS:
            return _reagents_carried(game, spell) <= refusal.reagents
        case _:
            return refusal.cliloc == Message.SPELL_UNKNOWN


def _reagents_carried(game: Game, spell: Spell) -> int:
    """How many of the spell's kinds of reagent are known to be in the backpack."""
    carried = {item.graphic for item in game.world.carried()}
    return sum(not carried.isdisjoint(ITEM_KINDS[name].graphics) for name in spell.reagents)

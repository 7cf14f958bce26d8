"""What a spell lacked is remembered, so that it does not tie up the hands again and again."""

from dataclasses import dataclass

from uoplugin.api import ITEM_KINDS, Game, Spell
from uoplugin.api.fighting import spell_messages as said

# Equipment can lower the cost of a spell this far, so above it only the shard can judge.
CHEAPEST = 0.45
MEMORY = 30.0

_LASTING = (said.NO_BOOK, said.NO_SKILL, said.NO_TITHING, said.NOT_LEARNED)


@dataclass(frozen=True)
class Refusal:
    cause: str
    until: float
    mana: int
    reagents: int


def remember_refusal(game: Game, spell: Spell, cause: str) -> None:
    reagents = _reagents_carried(game, spell)
    game.memory["cast", spell.id] = Refusal(cause, game.now + MEMORY, game.me.mana, reagents)


def lack(game: Game, spell: Spell) -> str:
    """Why it is no use trying the spell now, or nothing."""
    if game.me.mana < int(spell.mana * CHEAPEST):
        return said.NO_MANA
    last: Refusal | None = game.memory.get(("cast", spell.id))
    return last.cause if last and game.now < last.until and _still_holds(last, game, spell) else ""


def skill_to_spare(game: Game, spell: Spell) -> float | None:
    """How far the caster's skill is above the least that can work, if that is known."""
    skill = game.me.skills.get(spell.school)
    return skill.value - spell.skill if skill else None


def _still_holds(refusal: Refusal, game: Game, spell: Spell) -> bool:
    match refusal.cause:
        case said.NO_MANA:
            return game.me.mana < spell.mana or game.me.mana <= refusal.mana
        case said.NO_REAGENTS:
            return _reagents_carried(game, spell) <= refusal.reagents
        case cause:
            return cause in _LASTING


def _reagents_carried(game: Game, spell: Spell) -> int:
    """How many of the spell's kinds of reagent are known to be in the backpack."""
    carried = {item.graphic for item in game.world.carried()}
    return sum(not carried.isdisjoint(ITEM_KINDS[name].graphics) for name in spell.reagents)

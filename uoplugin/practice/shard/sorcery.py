"""What spells do. Those that have no effect here cost the same and do nothing."""

from collections.abc import Callable
from typing import NamedTuple

from uoplugin.game.messages import Message
from uoplugin.game.spells import SPELLS, Spell
from uoplugin.practice.shard import poison, view, wounds
from uoplugin.practice.shard.cursors import Target
from uoplugin.practice.shard.realm import Being, Character, Realm

Effect = Callable[[Realm, Character, Spell, Target], None]
Objection = Callable[[Realm, Character, Target | None], int | None]


class Sorcery(NamedTuple):
    effect: Effect
    objection: Objection = lambda realm, me, target: None
    prompt: int | None = None


SORCERIES: dict[Spell, Sorcery] = {}


def on_spell(
    *names: str, objection: Objection = lambda realm, me, target: None, prompt: int | None = None
) -> Callable[[Effect], Effect]:
    """Gives spells their effect, which follows the spending of the mana.

    `objection` gives the number of a message that refuses the spell at no cost. It is asked before
    the words, with no target, and again with the target. `prompt` is a message that comes with the
    cursor. The target of a spell that has no cursor is the caster.
    """

    def register(effect: Effect) -> Effect:
        SORCERIES.update({SPELLS[name]: Sorcery(effect, objection, prompt) for name in names})
        return effect

    return register


_HEALS = {"heal": (1 / 12, 4), "greater heal": (0.4, 10)}
"""Hits for each point of Magery, and the sides of a die that is added."""

_ATTACKS = {
    "magic arrow": (11, 14, 0.5),
    "harm": (18, 22, 0.0),
    "fireball": (20, 24, 0.5),
    "lightning": (24, 27, 0.0),
    "energy bolt": (41, 45, 0.5),
    "explosion": (41, 45, 3.0),
    "flamestrike": (49, 53, 0.5),
}
"""Least and most damage before skill, and seconds until it lands."""


def _is_poisoned(realm: Realm, me: Character, target: Target | None) -> int | None:
    if isinstance(target, Being) and target.poison is not None:
        return Message.CANNOT_HEAL_SELF if target is me else Message.CANNOT_HEAL_OTHER
    return None


@on_spell(*_HEALS, objection=_is_poisoned)
def _heal(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    assert isinstance(target, Being)
    share, sides = _HEALS[spell.name]
    amount = int(me.build.magery * share) + realm.random.randint(1, sides)
    wounds.heal(realm, target, amount, aloud=True)


@on_spell(*_ATTACKS)
def _attack(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    assert isinstance(target, Being)
    least, most, flight = _ATTACKS[spell.name]
    damage = int(realm.random.randint(least, most) * (0.3 + 0.009 * me.build.magery))
    realm.timeline.after(flight, lambda: wounds.hurt(realm, target, damage, me))


@on_spell("cure")
def _cure(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    assert isinstance(target, Being)
    if target.poison is None:
        return
    if not realm.chance(1 + 0.0075 * me.build.magery - 0.33 * (target.poison + 1)):
        view.message(realm, target, Message.BANDAGE_CURE_FAILED)
        return
    if target is not me:
        view.message(realm, me, Message.BANDAGE_CURED_OTHER)
    poison.cure(realm, target, Message.BANDAGE_CURED)

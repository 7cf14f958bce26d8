"""What spells do. Those that have no effect here cost the same and do nothing."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from uoplugin.game import spell_messages
from uoplugin.game.geometry import Place
from uoplugin.game.messages import Message
from uoplugin.game.spells import SPELLS, Spell
from uoplugin.practice.shard import combat, gumps, hiding, poison, training, view, walking, wounds
from uoplugin.practice.shard.cursors import Target, place_of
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


_HEALS = {"heal": (1 / 12, 4), "greater heal": (0.4, 10), "close wounds": (0.25, 7)}
"""Hits for each point of skill, and the sides of a die that is added."""

_ATTACKS = {
    "magic arrow": (11, 14, 0.5),
    "harm": (18, 22, 0.0),
    "fireball": (20, 24, 0.5),
    "lightning": (24, 27, 0.0),
    "energy bolt": (41, 45, 0.5),
    "explosion": (41, 45, 3.0),
    "flamestrike": (49, 53, 0.5),
    "pain spike": (18, 22, 0.0),
    "poison strike": (32, 36, 0.0),
    "nether bolt": (11, 14, 0.5),
    "eagle strike": (20, 24, 0.5),
    "bombard": (41, 45, 0.5),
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
    amount = int(training.skill(me, spell.school) * share) + realm.random.randint(1, sides)
    wounds.heal(realm, target, amount, aloud=True)


@on_spell(*_ATTACKS)
def _attack(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    assert isinstance(target, Being)
    least, most, flight = _ATTACKS[spell.name]
    damage = int(
        realm.random.randint(least, most) * (0.3 + 0.009 * training.skill(me, spell.school))
    )
    realm.timeline.after(flight, lambda: wounds.hurt(realm, target, damage, me))


@on_spell("cure", "cleanse by fire")
def _cure(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    assert isinstance(target, Being)
    if target.poison is None:
        return
    if not realm.chance(1 + 0.0075 * training.skill(me, spell.school) - 0.33 * (target.poison + 1)):
        view.message(realm, target, Message.BANDAGE_CURE_FAILED)
        return
    if target is not me:
        view.message(realm, me, Message.BANDAGE_CURED_OTHER)
    poison.cure(realm, target, Message.BANDAGE_CURED)


@on_spell("poison")
def _poison(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    assert isinstance(target, Being)
    poison.inflict(realm, target, 0)


@on_spell("invisibility")
def _vanish(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    assert isinstance(target, Being)
    hiding.conceal(realm, target)


def _is_taken(realm: Realm, me: Character, target: Target | None) -> int | None:
    if target is None:
        return None
    taken = realm.walls | {being.place for being in realm.beings.values()}
    return spell_messages.PLACE_BLOCKED if _place_of(target) in taken else None


def _place_of(target: Target) -> Place:
    place = place_of(target)
    assert place, "what is lifted is out of a cursor's reach"
    return place


@on_spell("teleport", "shadowjump", objection=_is_taken)
def _teleport(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    walking.teleport(realm, me, _place_of(target))


@on_spell(*(name for name, spell in SPELLS.items() if spell.has_menu))
def _show_menu(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    gumps.show(me, spell.id, spell.name)


_FOR_A_TIME = (
    *("agility", "bless", "cunning", "strength", "night sight", "confidence"),
    *("divine fury", "enemy of one", "evasion", "counter attack"),
    *("gift of renewal", "gift of life", "arcane empowerment"),
)
_UNTIL_CAST_AGAIN = (
    *("reactive armor", "protection", "magic reflection", "horrific beast", "lich form"),
    *("vampiric embrace", "wraith form", "reaper form", "stone form"),
)
_BUFF_LASTS = 60.0


@dataclass
class _Buffs:
    """Only their icons: they change nothing else."""

    ends: dict[str, float] = field(default_factory=dict)


def _is_unarmed(realm: Realm, me: Character, target: Target | None) -> int | None:
    return spell_messages.WEAPON_NEEDED if target and not combat.is_armed(me) else None


@on_spell("consecrate weapon", "curse weapon", "immolating weapon", objection=_is_unarmed)
@on_spell(*_FOR_A_TIME)
def _buff(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    assert isinstance(target, Being)
    ends = target.state(_Buffs).ends
    end = ends[spell.name] = realm.now + _BUFF_LASTS
    view.buff(target, spell.name, on=True)

    def wear_off() -> None:
        if ends[spell.name] == end:
            view.buff(target, spell.name, on=False)

    realm.timeline.after(_BUFF_LASTS, wear_off)


@on_spell(*_UNTIL_CAST_AGAIN)
def _toggle_buff(realm: Realm, me: Character, spell: Spell, target: Target) -> None:
    ends = me.state(_Buffs).ends
    if not ends.pop(spell.name, None):
        ends[spell.name] = math.inf
    view.buff(me, spell.name, on=spell.name in ends)

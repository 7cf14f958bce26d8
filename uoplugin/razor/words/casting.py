"""Spells and skills. Each only begins: the script waits for the cursor itself."""

from functools import partial
from typing import Literal

from uoplugin.api import HANDS, ITEM_KINDS, LEGS, SPELLS, Ban, Layer, Spell, Steps, packets
from uoplugin.api.fighting import SKILL_TARGETS, SKILLS
from uoplugin.api.things import HAND_LAYERS, OUTFIT_LAYERS
from uoplugin.behaviors import dragging, sorting
from uoplugin.game.spells import SPELLS_BY_ID
from uoplugin.razor.kinds import Unread
from uoplugin.razor.script import Script
from uoplugin.razor.vocabulary import Role, always, command, hotkey
from uoplugin.razor.words import cursors
from uoplugin.razor.words.spellings import SKILL_NAMES, SPELL_NAMES, LayerName, SkillName, SpellName

USABLE_SKILLS = {*SKILL_TARGETS, "cartography"}
DEEP_WOUND = 30
GREATER_HEAL_MANA = 12

_NEED_FREE_HANDS = ("magery", "mysticism")
_HELD_WHILE_CASTING = ITEM_KINDS["books of spells"].graphics | ITEM_KINDS["runebook"].graphics
_LOCKS = ("up", "down", "lock")
_VIRTUES = ("honor", "sacrifice", "valor")
# What matters least in a fight comes first.
_TO_INTERRUPT_WITH = (
    *(Layer.SHIRT, Layer.SHOES, Layer.PANTS, Layer.HELM, Layer.GLOVES, Layer.RING, Layer.NECK),
    *(Layer.WAIST, Layer.INNER_TORSO, Layer.BRACELET, Layer.MIDDLE_TORSO, Layer.EARRINGS),
    *(Layer.ARMS, Layer.CLOAK, Layer.OUTER_TORSO, Layer.OUTER_LEGS, Layer.INNER_LEGS),
    *HAND_LAYERS,
)


@command("cast", needs=(HANDS, LEGS), role=Role.BEGINS)
def cast(script: Script, spell: SpellName, *_: Unread) -> Steps:
    """Begins a spell, by name or number. For magery and mysticism it first empties the hands."""
    game, packet = script.game, packets.Cast(spell.id)
    game.check(packet)
    may_unequip = not any(
        map(game.forbids, (Ban.UNEQUIPPING_TO_CAST, Ban.FREEING_A_HAND_AUTOMATICALLY))
    )
    for layer in HAND_LAYERS if may_unequip and spell.school in _NEED_FREE_HANDS else ():
        if (item := game.world.worn(layer)) and item.graphic not in _HELD_WHILE_CASTING:
            yield from dragging.move_item(game, item, sorting.backpack_of(game))
    yield from game.send(packet)
    game.habits.spell = spell.id


@command("skill", "useskill", needs=HANDS, role=Role.BEGINS)
def use_skill(script: Script, skill: Literal["last"] | SkillName, *_: Unread) -> Steps:
    """Uses a skill, or the `last` one again."""
    habits = script.game.habits
    if skill != "last" and skill not in USABLE_SKILLS:
        yield from script.warn(f"The skill {skill} cannot be used by itself.")
    elif (number := habits.skill if skill == "last" else SKILLS.index(skill)) is not None:
        yield from script.game.send(packets.UseSkill(number))
        habits.skill = number


@command("setskill")
def set_skill(script: Script, skill: SkillName, lock: Literal["up", "down", "lock"]) -> Steps:
    """Lets a skill rise or fall, or locks it."""
    yield from script.game.send(packets.LockSkill(SKILLS.index(skill), _LOCKS.index(lock)))


@command("virtue", needs=HANDS, role=Role.BEGINS)
def virtue(script: Script, which: Literal["honor", "sacrifice", "valor"]) -> Steps:
    """Invokes a virtue, which brings a cursor."""
    yield from script.game.send(packets.InvokeVirtue(1 + _VIRTUES.index(which)))


@command("interrupt", needs=HANDS)
@hotkey("> Interrupt", needs=HANDS)
def interrupt(script: Script, layer: LayerName | None = None) -> Steps:
    """Breaks off the spell that is being cast, by taking something off and putting it back on."""
    layers = _TO_INTERRUPT_WITH if layer is None else OUTFIT_LAYERS & {layer}
    if item := next(filter(None, map(script.game.world.worn, layers)), None):
        yield from dragging.put_on(script.game, item, item.layer or 0)


@hotkey("Last Spell", needs=(HANDS, LEGS), role=Role.BEGINS)
def last_spell(script: Script) -> Steps:
    """Casts the last spell again."""
    if spell := SPELLS_BY_ID.get(script.game.habits.spell or 0):
        yield from cast(script, spell)


def heal_self(script: Script, heal: Spell | None) -> Steps:
    """Casts a cure or a heal, and aims it at the character if that is hurt or poisoned."""
    me = script.game.me
    wound = me.hits_max - me.hits
    is_greater = me.mana >= GREATER_HEAL_MANA and (wound > DEEP_WOUND or wound <= 2)
    heal = heal or SPELLS["greater heal" if is_greater else "heal"]
    spell = SPELLS["cure"] if cursors.blocks_heals(script, me) else heal
    yield from cast(script, spell)
    if me.poisoned or wound > 0:
        queue = script.own(cursors.Queue)
        queue.answer, queue.spell = cursors.answer_with_self, spell


def _register_hotkeys() -> None:
    casts = partial(hotkey, needs=(HANDS, LEGS), role=Role.BEGINS)
    remedies = always(SPELLS["heal"], SPELLS["greater heal"], SPELLS["cure"])
    for skill in USABLE_SKILLS:
        names = [name for name, its in SKILL_NAMES.items() if its == skill]
        hotkey(*names, needs=HANDS, role=Role.BEGINS)(partial(use_skill, skill=skill))
    hotkey("Last Skill", needs=HANDS, role=Role.BEGINS)(partial(use_skill, skill="last"))
    for spell in SPELLS_BY_ID.values():
        names = [name for name, its in SPELL_NAMES.items() if its is spell]
        names = [name for name in names if name not in USABLE_SKILLS]
        casts(*names, mentions=always(spell))(partial(cast, spell=spell))
    for name, heal in {
        "> Smart Heal/Cure Self": None,
        "> Mini-Heal/Cure Self": SPELLS["heal"],
        "> Greater Heal/Cure Self": SPELLS["greater heal"],
    }.items():
        casts(name, mentions=remedies)(partial(heal_self, heal=heal))


_register_hotkeys()

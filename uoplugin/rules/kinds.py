"""The types of value in the language: what each is called, and how it is written out."""

import re
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache, partial
from types import GenericAlias, UnionType
from typing import Any, Literal, NewType, Union, get_args, get_origin

from uoplugin.game.buffs import BUFFS
from uoplugin.game.geometry import Direction, Place, Spot
from uoplugin.game.items import ITEM_KINDS, ItemKind
from uoplugin.game.skills import SKILLS
from uoplugin.game.spells import SPELLS, Spell
from uoplugin.rules import values
from uoplugin.rules.nodes import Node, Sequence
from uoplugin.rules.problems import either
from uoplugin.rules.terms import Condition, ItemTest, Name, Search, Seconds, SkillName
from uoplugin.text import with_article
from uoplugin.world.things import Item, Mobile, Notoriety, Player, Thing

Kind = Any
"""A type as a signature spells it: `float`, `Mobile`, `list[Item]`, `Seconds`."""

BuffName = NewType("BuffName", str)
Reply = NewType("Reply", str)
"""The model's words. They fit no parameter, so they can only be tested and said."""
Store = NewType("Store", str)
"""`backpack` or `bank`."""

DIRECTIONS = {direction.name.lower(): direction for direction in Direction} | dict(
    zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), Direction, strict=True)
)
NOTORIETIES = {notoriety.name.lower(): notoriety for notoriety in Notoriety}

_NOUNS: dict[Kind, str] = {
    bool: "true or false",
    int: "whole number",
    float: "number",
    str: "text",
    list: "group",
    Seconds: "time",
    Direction: "direction",
    Notoriety: "notoriety",
    Place: "[x, y]",
    Spot: "[x, y, z]",
    Name: "name",
    Search: "thing",
    Condition: "condition",
    ItemTest: "condition on `item`",
    Spell: "spell",
    ItemKind: "item name",
    SkillName: "skill",
    BuffName: "buff",
    Reply: "line to say",
    Store: "store (`backpack` or `bank`)",
    Thing: "thing",
    Item: "item",
    Mobile: "mobile",
    Player: "mobile",
}


def any_of(listed: list[ItemKind]) -> ItemKind:
    """`[shovel, pickaxe]`."""
    members = tuple(dict.fromkeys(member for kind in listed for member in kind.each))
    graphics = frozenset().union(*(kind.graphics for kind in listed))
    name = either(kind.name for kind in listed)
    return ItemKind(name, graphics, listed[0].usual_graphic, members=members)


def _read_item_kind(node: Node) -> ItemKind:
    if isinstance(node, Sequence) and node.items:
        return any_of([_read_item_kind(item) for item in node.items])
    word = values.read_word(node, "the name of an item")
    if re.fullmatch("0x[0-9a-f]{1,4}", word.lower()):
        graphic = int(word, 16)
        return ItemKind(f"0x{graphic:04X}", frozenset({graphic}))
    if word[0].isdigit():
        raise values.unexpected(node, "the name of an item, or a graphic from 0x0000 to 0xFFFF")
    return values.read_choice(node, ITEM_KINDS, "item")


def _one_of(names: Iterable[str], what: str) -> Callable[[Node], str]:
    return partial(values.read_choice, options={name: name for name in names}, what=what)


BY_NAME: dict[Kind, Callable[[Node], Any]] = {
    Direction: partial(values.read_choice, options=DIRECTIONS, what="direction"),
    Notoriety: partial(values.read_choice, options=NOTORIETIES, what="notoriety"),
    Spell: partial(values.read_choice, options=SPELLS, what="spell"),
    ItemKind: _read_item_kind,
    SkillName: _one_of(SKILLS, "skill"),
    BuffName: _one_of(BUFFS.values(), "buff"),
    Store: _one_of(("backpack", "bank"), "container"),
}
"""Readers for the kinds whose values are names out of a table."""


def members(annotation: Any) -> tuple[Kind, ...]:
    """The kinds in a union, without None."""
    is_union = get_origin(annotation) in (Union, UnionType)
    kinds = get_args(annotation) if is_union else (annotation,)
    return tuple(kind for kind in kinds if kind is not type(None))


@cache
def _origin(kind: Kind) -> Kind:
    return get_origin(kind) or kind


def is_group(kind: Kind) -> bool:
    return _origin(kind) is list


def group_of(member: Kind) -> Kind:
    return GenericAlias(list, member)


def member_of(kind: Kind) -> Kind:
    """A single thing is its own member."""
    return get_args(kind)[0] if is_group(kind) else kind


def is_table(kind: Kind) -> bool:
    return _origin(kind) is dict


def is_choice(kind: Kind) -> bool:
    return _origin(kind) is Literal


def is_thing(kind: Kind) -> bool:
    return isinstance(kind, type) and issubclass(kind, Thing)


def fits_any(found: Kind, wanted: Iterable[Kind]) -> bool:
    return any(_fits(found, kind) for kind in wanted)


def _fits(found: Kind, wanted: Kind) -> bool:
    if is_group(wanted):
        return is_group(found)
    if is_thing(wanted):
        return is_thing(found) and issubclass(found, wanted)
    return bool(found == wanted) or (found is float and wanted is int)


def common(kinds: Iterable[type[Thing]]) -> type[Thing]:
    """The narrowest kind of thing that all of these are."""
    first, *others = kinds
    return next(base for base in first.__mro__ if all(issubclass(k, base) for k in others))


def noun(kind: Kind) -> str:
    if is_choice(kind):
        return " | ".join(map(show, get_args(kind)))
    if is_table(kind):
        return "{{{}: {}, ...}}".format(*map(noun, get_args(kind)))
    return _NOUNS[_origin(kind)]


def a(*kinds: Kind) -> str:
    """`a number or an item`."""
    return either(
        noun(kind)
        if kind in (bool, str, Place, Spot) or is_table(kind) or is_choice(kind)
        else with_article(noun(kind))
        for kind in kinds
    )


def name_of(thing: Thing) -> str:
    return thing.name or ("someone" if isinstance(thing, Mobile) else "something")


def show(value: object) -> str:
    """A value in the words that a player would use."""
    match value:
        case None:
            return "nothing"
        case bool():
            return "true" if value else "false"
        case Enum():
            return value.name.lower()
        case float():
            return f"{round(value, 1 if abs(value) >= 1 else 2) + 0.0:.2f}".rstrip("0").rstrip(".")
        case Thing():
            return name_of(value)
        case Spell() | ItemKind():
            return value.name
        case Place() | Spot():
            return ", ".join(map(str, value))
        case dict():
            return ", ".join(f"{show(each)} {show(key)}" for key, each in value.items())
        case list():
            return f"a group of {len(value)}" if value else "empty"
    return str(value)

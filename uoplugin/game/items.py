"""Kinds of item by name."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ItemKind:
    """What people mean by `bandage` or `heal potion`: any item with one of these graphics."""

    name: str
    graphics: frozenset[int]


ITEM_KINDS: dict[str, ItemKind] = {}
"""By lower-case name, plurals and other spellings included."""

POTIONS: frozenset[int] = frozenset()
"""The graphics of everything that can be drunk."""

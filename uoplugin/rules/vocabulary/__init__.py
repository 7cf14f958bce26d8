"""Every name, function and computed attribute of expressions. A new condition goes here."""

from collections.abc import Iterable

from uoplugin.rules import registry
from uoplugin.rules.kinds import NOTORIETIES, a
from uoplugin.rules.vocabulary import (
    character,
    days,
    faces,
    favours,
    groups,
    news,
    numbers,
    overseer,
    regard,
    searches,
    talk,
)
from uoplugin.world.things import Item, Mobile, Player, Thing

__all__ = [
    "character",
    "days",
    "describe",
    "faces",
    "favours",
    "groups",
    "news",
    "numbers",
    "outline",
    "overseer",
    "regard",
    "searches",
    "talk",
]

_FILTERS = (
    "`within` is in tiles. `named` takes whole words of a name. `where` is a condition on `it`, "
    "the candidate. `except`, `by` and `x in` take a thing, a group, an item name, a name in "
    "quotes, or a list of these. `in=` takes `bank` or a container. `[me, party, pets]` is a group."
)


def describe() -> str:
    """The whole vocabulary as a Markdown list, for the model and the manual."""
    lines = ["`it`: what the last search in `when`, `if` or `while` found."]
    lines += [f"`{word.name}` ({a(word.kind)}): {word.summary}" for word in registry.NAMES.values()]
    lines += [
        f"`{registry.usage(word)}`{' (a search)' if word.searches else ''}: {word.summary}"
        for word in registry.FUNCTIONS.values()
    ]
    lines.append(_FILTERS)
    for owner, kind, parent in (
        ("Every thing has", Thing, None),
        ("An item also has", Item, Thing),
        ("A mobile also has", Mobile, Thing),
        ("`me` also has", Player, Mobile),
    ):
        lines.append(f"{owner} {_listed(_added(kind, parent))}.")
    lines.append(f"A notoriety is one of {_listed(NOTORIETIES)}.")
    return "\n".join(f"- {line}" for line in lines)


def outline() -> str:
    """The words alone, for a model that has little room."""
    functions = (
        f"{word.name}({' '.join(name.rstrip('_') for name in word.signature.parameters)})"
        for word in registry.FUNCTIONS.values()
    )
    return (
        f"Names: it {' '.join(registry.NAMES)}\n"
        f"Functions: {' '.join(functions)}\n"
        'As in: heard("hail", by=friends), nearest(mobiles, except=pets, where=it.poisoned), '
        'count(gold, in=bank), near("the bank"), it.notoriety == murderer\n'
        f"Attributes: {' '.join(registry.attributes(Mobile))}\n"
        f"Of me: {' '.join(_added(Player, Mobile))}\n"
        f"Of items: {' '.join(_added(Item, Thing))}"
    )


def _added(kind: type[Thing], parent: type[Thing] | None) -> list[str]:
    inherited = registry.attributes(parent) if parent else ()
    return [name for name in registry.attributes(kind) if name not in inherited]


def _listed(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)

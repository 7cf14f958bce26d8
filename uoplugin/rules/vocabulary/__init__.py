"""Every name, function and computed attribute of expressions. A new condition goes here."""

from collections.abc import Iterable

from uoplugin.rules import registry
from uoplugin.rules.kinds import NOTORIETIES, a
from uoplugin.rules.vocabulary import character, groups, news, numbers, searches
from uoplugin.world.things import Item, Mobile, Player, Thing

__all__ = ["character", "describe", "groups", "news", "numbers", "searches"]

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
        inherited = registry.attributes(parent) if parent else ()
        lines.append(
            f"{owner} {_listed(n for n in registry.attributes(kind) if n not in inherited)}."
        )
    lines.append(f"A notoriety is one of {_listed(NOTORIETIES)}.")
    return "\n".join(f"- {line}" for line in lines)


def _listed(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)

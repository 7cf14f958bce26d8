"""The verbs and the words of conditions, as a search finds and shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import yaml

from uoplugin.mind.memory import examples
from uoplugin.mind.memory.budget import cost
from uoplugin.ranking import Index
from uoplugin.rules import registry, signature
from uoplugin.rules.docstring import Docstring
from uoplugin.rules.verb import Verb
from uoplugin.world.things import Mobile, Player

_WEIGHTS = (0.5, 1.0, 0.15)
"""Of the name, of the everyday words with the name, and of the meaning."""


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    outline: str
    description: str
    verb: Verb | None = None

    @property
    def forms(self) -> list[str]:
        """Each says more than the last."""
        example = examples.of_verb(self.verb) if self.verb else examples.of_condition(self.name)
        tail = f" As in `{example}`" if example else ""
        return [self.outline, self.outline + tail, self.description + tail]


@lru_cache(maxsize=4)
def entries(verbs: tuple[Verb, ...]) -> list[Entry]:
    return [*map(_verb, verbs), *_conditions()]


@lru_cache(maxsize=4)
def index(verbs: tuple[Verb, ...]) -> Index[Entry]:
    return Index(((entry, _texts(entry)) for entry in entries(verbs)), _WEIGHTS)


def lines(found: Sequence[Entry], budget: int) -> list[str]:
    """As many as fit in outline, and then, best first, with an example and then in full."""
    shown: dict[Entry, str] = {}
    for forms in zip(*(entry.forms for entry in found), strict=True):
        for entry, form in zip(found, forms, strict=True):
            if cost((shown | {entry: form}).values()) <= budget:
                shown[entry] = form
    return list(shown.values())


@cache
def everyday_words() -> dict[str, str]:
    text = Path(__file__).with_name("everyday_words.yaml").read_text(encoding="utf-8")
    return dict(yaml.load(text, yaml.BaseLoader))


def _texts(entry: Entry) -> tuple[str, str, str]:
    """The parts of `say_guild` are no name for it, so such a name is only among its other words."""
    meaning = " ".join(Docstring.of(entry.verb).paragraphs) if entry.verb else entry.description
    is_one_word = "_" not in entry.name
    words = everyday_words().get(entry.name)
    others = entry.name if words is None else f"{words} {entry.name * is_one_word}"
    return entry.name * is_one_word, others, meaning


def _verb(verb: Verb) -> Entry:
    outline, description = signature.outline(verb), signature.describe(verb)
    return Entry(verb.name, f"verb {outline}", f"verb {description}", verb)


def _conditions() -> Iterator[Entry]:
    for name, word in (registry.NAMES | registry.FUNCTIONS).items():
        usage = f"condition {registry.usage(word) if name in registry.FUNCTIONS else name}"
        yield Entry(name, usage, f"{usage}: {word.summary}")
    for name in registry.attributes(Player):
        if name in everyday_words() and name not in registry.NAMES | registry.FUNCTIONS:
            others = f", it.{name}" if name in registry.attributes(Mobile) else ""
            usage = f"condition me.{name}{others}"
            yield Entry(name, usage, usage)

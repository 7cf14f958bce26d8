"""Worked examples, chosen by their likeness to the order. A small model learns from little else."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from uoplugin.home.settings import Asking
from uoplugin.mind.asking.mentions import Mentions
from uoplugin.mind.asking.notation import as_yaml
from uoplugin.mind.asking.tools import PUT_INSTINCT, TELL_PLAYER
from uoplugin.ranking import Index
from uoplugin.wording import fenced

FEWEST, MOST = 2, 3
LEAST_LIKENESS = 0.6
"""As a share of the best one's. An example that is far off misleads."""

_WORTH_OF_SORTS = 0.8
"""Where the best match by words is worth 1."""


@dataclass(frozen=True, slots=True)
class Example:
    order: str
    answer: dict[str, Any]
    """As the JSON way has it."""
    about: str = ""
    """The sorts of thing that it names."""

    @property
    def steps(self) -> list[dict[str, Any]]:
        instincts = self.answer.get(PUT_INSTINCT.name, ())
        return [step for instinct in instincts for step in _flattened(instinct["do"])]

    def answered(self, way: Asking) -> str:
        if way is Asking.JSON:
            return json.dumps(self.answer)
        if words := self.answer.get(TELL_PLAYER):
            return str(words)
        return fenced(as_yaml(self.answer.get(PUT_INSTINCT.name, self.answer)))


@cache
def examples() -> tuple[Example, ...]:
    text = files(__package__).joinpath("examples.yaml").read_text(encoding="utf-8")
    return tuple(
        Example(order, entry["answer"], entry.get("about", ""))
        for entry in yaml.safe_load(text)
        for order in entry["orders"]
    )


def like(named: Mentions, verbs: Collection[str]) -> list[Example]:
    """Among those that need no other verbs. The most alike comes first."""
    by_words = {each.order: score for each, score in _index().search(named.gist)}

    def likeness(example: Example) -> float:
        sorts = set(example.about.split())
        shared = len(sorts & named.sorts) / max(len(sorts | named.sorts), 1)
        return by_words.get(example.order, 0.0) + _WORTH_OF_SORTS * shared

    ranked = sorted(examples(), key=likeness, reverse=True)
    chosen: list[Example] = []
    for example in ranked:
        is_far = likeness(example) < LEAST_LIKENESS * likeness(ranked[0])
        if len(chosen) >= (FEWEST if is_far else MOST):
            break
        is_new = all(example.answer is not each.answer for each in chosen)
        if is_new and all(next(iter(step)) in verbs for step in example.steps):
            chosen.append(example)
    return chosen


def step_with(verb: str) -> str:
    """A step that uses the verb, on one line, if any example has one."""
    steps = (step for each in examples() for step in each.steps if step.get(verb))
    return next((as_yaml([step]).strip() for step in steps), "")


def _flattened(steps: list[Any]) -> Iterator[dict[str, Any]]:
    for step in steps:
        if isinstance(step, str):
            yield {step: None}
        elif inner := [each for key in ("do", "first", "try") for each in step.get(key, ())]:
            yield from _flattened(inner)
        else:
            yield step


@cache
def _index() -> Index[Example]:
    return Index((each, [each.order]) for each in examples())

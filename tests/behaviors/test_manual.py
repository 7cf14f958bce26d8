"""The manual's pages on verbs agree with the code."""

import re
from pathlib import Path

import pytest

from tests.reflexes.playing import equipped, stack, trace
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.rules.signature import parameters

DOCS = Path(__file__).parents[2] / "docs"
TOPICS = "".join(page.read_text(encoding="utf-8") for page in (DOCS / "verbs").glob("*.md"))


@pytest.mark.parametrize("name", shipped_verbs())
def test_a_verb_is_listed_once_with_its_arguments_and_channels(name):
    verb = shipped_verbs()[name]
    [(arguments, channels)] = re.findall(rf"^\| `{name}` \|(.*?)\|(.*?)\|.*\|.*\|", TOPICS, re.M)
    declared = [each.name.rstrip("_") for each in parameters(verb)]
    assert re.findall(r"(?<!= )`(\w+)`", arguments) == declared
    assert set(re.findall("legs|hands|voice", channels)) == verb.needs
    assert f"`{name}`" in (DOCS / "verbs.md").read_text(encoding="utf-8")


def test_the_example_verb_works():
    module = {}
    manual = (DOCS / "writing-verbs.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], module)
    arena = equipped()
    arena.hurt(30)
    arena.play(stack("- {name: a, once: true, do: [snack: heal potion]}", module["snack"]))
    arena.run(3)
    assert trace(arena) == ["a: snack heal potion: done"]

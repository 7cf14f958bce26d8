"""docs/verbs.md agrees with the code."""

import re
from pathlib import Path

from tests.reflexes.playing import equipped, stack, trace
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.rules.signature import parameters

MANUAL = (Path(__file__).parents[2] / "docs" / "verbs.md").read_text(encoding="utf-8")


def test_every_verb_is_listed_with_its_arguments_and_channels():
    for name, verb in shipped_verbs().items():
        arguments, channels = re.search(rf"^\| `{name}` \|(.*?)\|(.*?)\|", MANUAL, re.M).groups()
        assert re.findall(r"(?<!= )`(\w+)`", arguments) == [p.name for p in parameters(verb)]
        assert set(re.findall("legs|hands|voice", channels)) == verb.needs


def test_the_example_verb_works():
    module = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], module)
    arena = equipped()
    arena.hurt(30)
    arena.play(stack("- {name: a, once: true, do: [snack: heal potion]}", module["snack"]))
    arena.run(3)
    assert trace(arena) == ["a: snack heal potion: done"]

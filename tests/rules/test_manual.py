import re
from pathlib import Path

import pytest

from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.rules.context import Context
from uoplugin.rules.expression import Expression
from uoplugin.rules.parse import parse_stack
from uoplugin.world.things import Item


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")


def test_the_manuals_conditions_are_valid():
    table = page("expressions").partition("| To ask |")[2].partition("\n\n")[0]
    examples = re.findall("`(.*?)`", table)
    assert examples
    for example in examples:
        Expression(example, Context(it=Item), condition=True)


@pytest.mark.parametrize("name", ["instincts", "routines", "verbs/flow", "mind/control"])
def test_the_manuals_stacks_are_valid(name):
    examples = re.findall(r"```yaml\n(.*?)```", page(name), re.DOTALL)
    assert examples
    for example in examples:
        assert parse_stack(example, "manual.yaml", shipped_verbs()).instincts

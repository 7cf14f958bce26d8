import re
from pathlib import Path

from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.rules import vocabulary
from uoplugin.rules.parse import parse_stack

MANUAL = (Path(__file__).parents[2] / "docs/instincts.md").read_text(encoding="utf-8")


def test_the_manual_lists_the_vocabulary_as_describe_does():
    assert vocabulary.describe() in MANUAL


def test_the_manuals_stacks_are_valid():
    examples = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
    assert examples
    for example in examples:
        assert parse_stack(example, "manual.yaml", shipped_verbs()).instincts

"""What a model sends: the completion, the commands in it, and the rules that those carry."""

import json

from hypothesis import strategies as st

from tests.fuzz.damage import ODD_TEXT, Target, damaged_text, json_values
from tests.fuzz.scene import VERBS, read_stack
from tests.mind.asking.test_reading import CALL, INSTINCT, STACK
from uoplugin.errors import UserError
from uoplugin.life.talk.replies import read_reply
from uoplugin.mind.asking.coaching import teach
from uoplugin.mind.asking.reading import understand
from uoplugin.mind.asking.tools import ACT, PUT_INSTINCT, TOOLS, WRITE_INSTINCTS, misfit
from uoplugin.mind.models.completion import read_completion
from uoplugin.rules import edits
from uoplugin.rules.parse import parse_errand

_NAMES = {*TOOLS, *(name for tool in TOOLS.values() for name in tool.parameters)}
_KEYS = st.sampled_from((*sorted(_NAMES), "do", "instincts", "say", "goto", "gesture", "choice"))
_VALUES = json_values(_KEYS | st.sampled_from((INSTINCT, STACK, "- stop", *ODD_TEXT)))
_OBJECTS = st.dictionaries(_KEYS, _VALUES, max_size=3)
_SHAPES = (
    f"On it.\n```yaml\n{STACK}```",
    f"<think>Hm.</think>\n# Rests.\n{INSTINCT}On it.",
    f"<tool_call>\n{CALL}\n</tool_call>",
    "I will do this:\n- goto: bank\nand then `say: hello`.",
    "```yaml\nact:\n  - goto: bank\nplan:\n  steps: [a, b]\nremove_instinct: rest\n```",
    "tell_player: {text: &a [b, *a]}\nput_instinct:\n  yaml: |\n    name: a\n    do: stop",
    '*waves* Ann: "Hail, friend." (bows) See you.',
)
_TEXTS = damaged_text(
    st.sampled_from(_SHAPES) | _OBJECTS.map(json.dumps), "<think>", "</think>", '{"a":', "\n#"
)
_CALLS = st.fixed_dictionaries({"name": _KEYS, "arguments": _OBJECTS | _TEXTS})
_MESSAGES = st.fixed_dictionaries(
    {"content": _TEXTS | _VALUES},
    optional={"tool_calls": st.lists(st.fixed_dictionaries({"function": _CALLS}), max_size=2)},
)
_TAKERS = {
    WRITE_INSTINCTS.name: lambda yaml: read_stack(yaml),
    PUT_INSTINCT.name: lambda yaml, before="": read_stack(edits.put(STACK, yaml, before)),
    ACT.name: lambda steps, **_: parse_errand(steps, "steps", "it", read_stack(STACK), VERBS),
}


def read_answer(message):
    answer = read_completion({"choices": [{"message": message}]})
    read_reply(answer.text, "Ann", ["ask"]).line.encode()
    for call in understand(answer, VERBS).calls:
        if not misfit(call) and call.name in _TAKERS:
            try:
                _TAKERS[call.name](**call.arguments)
            except UserError as error:
                teach(error, VERBS, answer.text)


TARGETS = {"answer": Target(_MESSAGES, read_answer)}

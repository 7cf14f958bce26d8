import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from uoplugin.mind.reply import ToolCall, read_completion

STACK = "instincts:\n  - name: rest\n    do: [stop]\n"
ARGUMENTS = json.dumps({"yaml": STACK})
CALL = f'{{"name": "write_instincts", "arguments": {ARGUMENTS}}}'
REWRITE = (ToolCall("write_instincts", {"yaml": STACK}),)


def read(content=None, finish_reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return read_completion({"choices": [choice]})


def native(arguments):
    return read(tool_calls=[{"function": {"name": "write_instincts", "arguments": arguments}}])


@pytest.mark.parametrize(
    "content",
    [
        f"On it.\n```yaml\n{STACK}```",
        f"On it.\n```\n{STACK}```\n",
        f"On it.\n~~~yaml\n{STACK}~~~",
        f'On it.\n```yaml title="rest"\n{STACK}```',
        f"On it. ```yaml\n{STACK}```",
        f"On it.\n```YAML\n{STACK}",
        f"On it.\n```yaml\n{STACK}```".replace("\n", "\r\n"),
        "On it.\n  ```yml\n  instincts:\n    - name: rest\n      do: [stop]\n  ```",
        f"```yaml\ninstincts: old\n```\nOn it.\n```yaml\n{STACK}```\n```yaml\n- stop\n```",
        f"<think>Perhaps\n```yaml\ninstincts: []\n```\n</think>On it.\n```yaml\n{STACK}```",
        f"The template opened the tag.</think>\nOn it.\n```yaml\n{STACK}```",
        f"On it.\n<tool_call>\n{CALL}\n</tool_call>",
        f"On it.\n```json\n{CALL}\n```",
        f"On it. [TOOL_CALLS][{CALL}]",
        "On it. " + CALL.replace("arguments", "parameters"),
        [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": f"On it. {CALL}"}],
    ],
)
def test_a_rewrite_in_the_text_counts_as_the_call(content):
    reply = read(content)
    assert (reply.words, reply.calls) == ("On it.", REWRITE)


def test_a_reply_that_is_only_a_stack_needs_no_fence():
    stack = f"# Rests.\nname: rest\n\n{STACK}"
    assert read(stack).calls == (ToolCall("write_instincts", {"yaml": stack}),)


@pytest.mark.parametrize(
    "arguments",
    [ARGUMENTS, {"yaml": STACK}, json.dumps(ARGUMENTS), ARGUMENTS.replace("\\n", "\n")],
)
def test_arguments_in_each_shape(arguments):
    assert native(arguments).calls == REWRITE


def test_a_fence_inside_the_argument_is_stripped():
    assert native({"yaml": f"\n```yaml\n{STACK}```\n"}).calls == REWRITE


@pytest.mark.parametrize("arguments", [ARGUMENTS[:-9], "", None, "[1]", "[" * 10_000])
def test_broken_arguments_are_still_a_call(arguments):
    assert native(arguments).calls == (ToolCall("write_instincts", None),)


@pytest.mark.parametrize(
    "content",
    ["ok", "Your instincts: all is well.", "Try\n```\n@why\n```", f"<think>{CALL}</think>ok"],
)
def test_talk_is_no_call(content):
    assert read(content).calls == ()


def test_a_thought_that_was_cut_off_leaves_nothing():
    reply = read(f"<think>Perhaps\n```yaml\n{STACK}```", finish_reason="length")
    assert (reply.words, reply.calls, reply.cut_off) == ("", (), True)


def test_an_error_in_the_choice_is_no_completion():
    assert read(f"```yaml\n{STACK}", finish_reason="error") is None


ANY_JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["", "text", ARGUMENTS, CALL]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["function", "name", "arguments", "text"]), inner)
    ),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(ANY_JSON, ANY_JSON)
def test_any_message_can_be_read(content, calls):
    assert isinstance(read(content, tool_calls=calls).words, str)

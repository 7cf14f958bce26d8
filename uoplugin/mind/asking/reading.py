"""Finds the commands in an answer, in each of the shapes that models give them.

Every shape is read whichever way the model was asked, since servers drop tools and schemas
without saying so.
"""

import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from uoplugin.errors import UserError
from uoplugin.mind.asking.coaching import promised
from uoplugin.mind.asking.notation import as_yaml
from uoplugin.mind.asking.tools import (
    ACT,
    PUT_INSTINCT,
    REMOVE_INSTINCT,
    TELL_PLAYER,
    TOOLS,
    WRITE_INSTINCTS,
)
from uoplugin.mind.models.completion import read_arguments
from uoplugin.mind.models.model import Answer, ToolCall
from uoplugin.rules.fragments import read_text
from uoplugin.rules.nodes import Node, Sequence, Table
from uoplugin.rules.signature import STEP_KEYWORDS
from uoplugin.rules.verb import Verb

MOST_CALLS = 12

_TAKE_YAML = {WRITE_INSTINCTS.name: "yaml", PUT_INSTINCT.name: "yaml", ACT.name: "steps"}
_FENCE = re.compile(r"(?<![`~])(```++|~~~++) ?(\w*+)[^\n`~]*+\n(.*?)(?:\1|\Z)", re.S)
_STACK = re.compile(r"^instincts:", re.M | re.I)
_INSTINCT = re.compile(r"^(?:routines:|(?:- ++)?\{?(?:name|when|do):)", re.M)
# It also matches comments that lead to no rules, so that they are passed over only once.
_BARE_RULES = re.compile(r"^(?:#.*+\n\s*+)*+(instincts:|routines:|(?:- )?name: )?", re.M | re.I)
_HAS_STEPS = re.compile(r"\b(?:do|instincts):", re.I)
_PROSE = re.compile(r"^(?![ #-]|\w++:).", re.M)
_TOOL_KEY = re.compile(rf"^({'|'.join(TOOLS)}):", re.M)
_STEP = re.compile(r"(?:- ++)?\{?(\w++)(?::|$)", re.M)
_STEP_IN_WORDS = re.compile(r"^- (\w++: .++)|`(?:- )?(\w++: [^`\n]++)`", re.M)
_CALL = re.compile(r'\{\s*"name"\s*:\s*"(\w+)"\s*,\s*"(?:arguments|parameters)"\s*:\s*')
_CALL_OPENING = re.compile(r"<tool_call>|\[TOOL_\w+\]|<\|python_tag\|>|```|~~~")

Verbs = Mapping[str, Verb]


@dataclass(frozen=True, slots=True)
class Reply:
    words: str
    """What the model said to the player."""
    calls: tuple[ToolCall, ...]


def understand(answer: Answer, verbs: Verbs) -> Reply:
    if answer.cut_off:  # Half a stack can be valid.
        return Reply("", ())
    text = answer.text.replace("\r\n", "\n").strip("\n")
    words, written = _written_calls(text) or _json_answer(text, verbs) or _yaml_in(text, verbs)
    calls = [_tidy(call, verbs) for call in (answer.calls or written)[:MOST_CALLS]]
    return Reply(words.strip(), tuple(c for n, c in enumerate(calls) if c not in calls[:n]))


def _written_calls(text: str) -> tuple[str, list[ToolCall]] | None:
    """Tool calls that the server did not recognise."""
    found = list(islice(_CALL.finditer(text), MOST_CALLS))
    if not found:
        return None
    words = _CALL_OPENING.split(text[: found[0].start()])[0].rstrip("[ \n")
    return words, [ToolCall(call[1], read_arguments(text[call.end() :])) for call in found]


def _json_answer(text: str, verbs: Verbs) -> tuple[str, list[ToolCall]] | None:
    """An object whose keys are tools."""
    fence = _FENCE.search(text)
    found = read_arguments(fence[3] if fence and not text.lstrip().startswith("{") else text)
    if found is None:
        return None
    words, answer = found.get(TELL_PLAYER), {k: v for k, v in found.items() if k != TELL_PLAYER}
    if "instincts" in answer:
        answer = {WRITE_INSTINCTS.name: answer}
    elif "do" in answer:
        answer = {PUT_INSTINCT.name: answer}
    calls = [
        call
        for name, value in answer.items()
        if name in verbs or value not in (None, "", [], {})
        for call in _calls_of(name, value)
    ]
    return (words if isinstance(words, str) else "") or ("" if calls else "ok"), calls


def _calls_of(name: str, value: Any) -> Iterator[ToolCall]:
    """The value is the arguments by name, or the first one alone; a list may be several calls."""
    if name not in TOOLS:
        yield ToolCall(name, value if isinstance(value, dict) else {"": value})
    elif isinstance(value, list) and name in (PUT_INSTINCT.name, REMOVE_INSTINCT.name):
        for each in value[:MOST_CALLS]:
            yield _call_of(name, each)
    else:
        yield _call_of(name, value)


def _call_of(name: str, value: Any) -> ToolCall:
    first = next(iter(TOOLS[name].parameters))
    return ToolCall(name, value if isinstance(value, dict) else {first: value})


def _yaml_in(text: str, verbs: Verbs) -> tuple[str, list[ToolCall]]:
    blocks = [(fence[2].lower(), textwrap.dedent(fence[3])) for fence in _FENCE.finditer(text)]
    if not blocks:
        return _without_fences(text, verbs)
    calls = [call for label, block in blocks for call in _block(label, block, verbs)]
    # Models show the old stack before the new one, and then quote pieces of it.
    if stacks := [call for call in calls if call.name == WRITE_INSTINCTS.name]:
        calls = [stacks[-1], *(call for call in calls if call.name not in _TAKE_YAML)]
    return _FENCE.sub("", text) if calls else text, calls


def _block(label: str, block: str, verbs: Verbs) -> list[ToolCall]:
    if _STACK.search(block):
        return [_call_of(WRITE_INSTINCTS.name, block)]
    rules, keyed = _TOOL_KEY.split(block, maxsplit=1)[0], list(_keyed_calls(block))
    if _INSTINCT.search(rules) and not _is_step(rules, verbs):
        return [_call_of(PUT_INSTINCT.name, rules), *keyed]
    # Any other YAML is taken too, so that the model learns why it will not do.
    if _is_step(rules, verbs) or (label in ("yaml", "yml") and rules.strip() and not keyed):
        return [_call_of(ACT.name, rules), *keyed]
    return keyed


def _keyed_calls(block: str) -> Iterator[ToolCall]:
    """`tool: arguments`. Rules are passed on as they were written, for their own parser."""
    _, *parts = _TOOL_KEY.split(block, maxsplit=MOST_CALLS)
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        is_bare = name in _TAKE_YAML and not re.match(r"\s*(\||\{?(yaml|steps|before):)", body)
        if is_bare:
            yield _call_of(name, textwrap.dedent(body).lstrip("\n"))
            continue
        try:
            yield from _calls_of(name, _plain(read_text(f"{name}: {body}").root)[name])
        except UserError:
            yield ToolCall(name, None)


def _plain(node: Node | None) -> Any:
    if isinstance(node, Table):
        return {key: _plain(entry.value) for key, entry in node.entries.items()}
    if isinstance(node, Sequence):
        return [_plain(item) for item in node.items]
    return node and node.text


def _without_fences(text: str, verbs: Verbs) -> tuple[str, list[ToolCall]]:
    text = textwrap.dedent(text).lstrip()
    if _TOOL_KEY.match(text):
        return "", list(_keyed_calls(text))
    start = next((found for found in _BARE_RULES.finditer(text) if found[1]), None)
    if start and _HAS_STEPS.search(text, start.start()):
        prose = _PROSE.search(text, start.start())
        end = prose.start() if prose else len(text)
        return text[: start.start()] + text[end:], _block("", text[start.start() : end], verbs)
    if text.startswith("- ") and _is_step(text, verbs) and not _PROSE.search(text):
        return "", [_call_of(ACT.name, text)]
    # A model that only explains the stack quotes steps too.
    quoted = [listed or inline for listed, inline in _STEP_IN_WORDS.findall(text)]
    steps = [f"- {step}\n" for step in quoted if _is_step(step, verbs)]
    return text, [_call_of(ACT.name, "".join(steps))] if steps and promised(text) else []


def _is_step(text: str, verbs: Verbs) -> bool:
    step = _STEP.match(text.lstrip())
    return bool(step and (step[1] in verbs or step[1] in STEP_KEYWORDS))


def _tidy(call: ToolCall, verbs: Verbs) -> ToolCall:
    """With text wherever a tool takes text, and without the arguments that were left empty."""
    name, given = call.name, call.arguments
    if given is None:
        return call
    if name not in TOOLS and name in verbs:
        step = {name: given.get("", given)} if given else name
        name, given = ACT.name, {"steps": [step]}
    if key := _TAKE_YAML.get(name):
        try:
            given = _with_yaml(name, key, dict(given))
        except RecursionError:
            return ToolCall(name, None)
    if name == "plan" and isinstance(steps := given.get("steps"), str | list):
        lines = steps.splitlines() if isinstance(steps, str) else steps
        given = {**given, "steps": [s for s in lines if isinstance(s, str) and s.strip()]}
    return ToolCall(name, {key: value for key, value in given.items() if value not in (None, "")})


def _with_yaml(name: str, key: str, given: dict[str, Any]) -> dict[str, Any]:
    before = {"before": given.pop("before")} if "before" in given else {}
    if key not in given and (name == ACT.name or given.keys() & {"do", "instincts"}) and given:
        given = {key: given}  # The rules themselves stand where the arguments should.
    rules = given.get(key)
    if isinstance(rules, dict | list):
        given[key] = as_yaml(rules)
    elif isinstance(rules, str) and (fence := _FENCE.match(rules.lstrip())):
        given[key] = textwrap.dedent(fence[3])
    return given | before

"""Reading a completion, in each of the shapes that models and servers give it."""

import json
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from uoplugin.mind.tools import WRITE_INSTINCTS

# Some templates open the tag in the prompt, and an answer that was cut off never closes it.
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.S)
_FENCE = re.compile(r"(?<![`~])(```++|~~~++) ?(\w*+)[^\n`~]*+\n(.*?)(?:\1|\Z)", re.S)
_STACK = re.compile(r"^ *instincts:", re.M | re.I)
_BARE_STACK = re.compile(r"(?:(?:name:|#).*\n\s*)*instincts:", re.I)
_CALL = re.compile(r'\{\s*"name"\s*:\s*"(\w+)"\s*,\s*"(?:arguments|parameters)"\s*:\s*')
_CALL_OPENING = re.compile(r"<tool_call>|\[TOOL_\w+\]|<\|python_tag\|>|```|~~~")
_JSON = json.JSONDecoder(strict=False)  # Models put real line breaks in strings.


@dataclass(frozen=True, slots=True)
class ToolCall:
    name: str
    arguments: Mapping[str, Any] | None
    """None if they were not a JSON object."""


@dataclass(frozen=True, slots=True)
class Reply:
    words: str
    """What the model said, without its thoughts and calls."""
    calls: tuple[ToolCall, ...]
    cut_off: bool
    """It ran into the output limit. Half a stack can be valid, so nothing in it may be used."""
    prompt_tokens: int
    """As the endpoint counted them; 0 if it did not."""


def read_completion(body: object) -> Reply | None:
    """None if the body is not a completion."""
    match body:
        case {"choices": [{"message": dict(message)} as choice, *_], **rest}:
            if choice.get("finish_reason") == "error":
                return None
            text = _THOUGHTS.sub("", _text(message.get("content"))).replace("\r\n", "\n")
            words, written_calls = _calls_in_text(text)
            calls = _native_calls(message.get("tool_calls")) or written_calls
            cut_off = choice.get("finish_reason") == "length"
            return Reply(words.strip(), calls, cut_off, _prompt_tokens(rest.get("usage")))
    return None


def _text(content: object) -> str:
    match content:
        case str(text) | {"type": "text", "text": str(text)}:
            return text
        case list(parts):
            return "".join(map(_text, parts))
    return ""


def _prompt_tokens(usage: object) -> int:
    match usage:
        case {"prompt_tokens": int(count)}:
            return count
    return 0


def _native_calls(calls: object) -> tuple[ToolCall, ...]:
    found = []
    for call in calls if isinstance(calls, list) else ():
        match call:
            case {"function": {"name": str(name), **rest}}:
                found.append(ToolCall(name, _arguments(rest.get("arguments"))))
    return tuple(found)


def _arguments(value: object) -> Mapping[str, Any] | None:
    try:
        while isinstance(value, str):  # An object, JSON text, or JSON text of JSON text.
            value, _ = _JSON.raw_decode(value.lstrip())
    except (ValueError, RecursionError):
        return None
    if not isinstance(value, dict):
        return None
    text = value.get("yaml")
    if isinstance(text, str) and (fence := _FENCE.match(text.lstrip())):
        return value | {"yaml": textwrap.dedent(fence[3])}
    return value


def _calls_in_text(text: str) -> tuple[str, tuple[ToolCall, ...]]:
    """The words, and a call that the server did not recognise or a stack that stands for one."""
    if call := _CALL.search(text):
        words = _CALL_OPENING.split(text[: call.start()])[0]
        return words, (ToolCall(call[1], _arguments(text[call.end() :])),)
    fences = list(_FENCE.finditer(text))
    stacks = [fence for fence in fences if _STACK.search(fence[3])]
    # A fragment is taken too, so that the model learns why it will not do.
    if found := stacks or [fence for fence in fences if fence[2].lower() in ("yaml", "yml")]:
        return _FENCE.sub("", text), (_rewrite(textwrap.dedent(found[-1][3])),)
    if _BARE_STACK.match(text.lstrip()):
        return "", (_rewrite(text.lstrip()),)
    return text, ()


def _rewrite(yaml: str) -> ToolCall:
    return ToolCall(WRITE_INSTINCTS.name, {"yaml": yaml})

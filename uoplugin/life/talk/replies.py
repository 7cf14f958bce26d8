"""Reading a model's answer: a line, a gesture and a choice are kept, and all else is dropped."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from uoplugin.game.gestures import EMOTES, Gesture
from uoplugin.life.talk.taste import has_web_address
from uoplugin.protocol.to_shard import LONGEST_SPEECH
from uoplugin.text import blank_controls, words

LONGEST_READ = 2000

_SHORTEST_CUT = LONGEST_SPEECH // 3
"""So that a long answer does not come out as its opening `Oh!`"""
_JSON = json.JSONDecoder(strict=False)
_GESTURES = {words(name): each for each, emote in EMOTES.items() for name in (each, emote)}
_ACTION = re.compile(r"\*[^*]*\*|\([^()]*\)")
_SENTENCE_END = re.compile(r"[.!?…。！？](?= |$)|[。！？]")  # noqa: RUF001
_CLAUSE_END = re.compile(r"[,;:—](?= )")
_MARKUP_OR_BLANK = re.compile(r"[][{}<>`\\|@]")
_EMOJI = re.compile("[\U00010000-\U0010ffff]")  # each takes two units of the packet


@dataclass(frozen=True, slots=True)
class Reply:
    line: str = ""
    """Empty if there was nothing fit to say."""
    gesture: Gesture | None = None
    choice: str | None = None
    retort: str = ""
    """In a chat, what the neighbour answers."""


def read_reply(answer: str | None, speaker: str, choices: Collection[str] = ()) -> Reply:
    """Where no schema was enforced, JSON may be in a fence, and plain words count as the line."""
    fields = _fields((answer or "")[:LONGEST_READ])
    said = _text(fields, "say")
    shown = (_text(fields, "gesture"), *_ACTION.findall(said))
    gesture = next(filter(None, (_GESTURES.get(words(each)) for each in shown)), None)
    choice = _text(fields, "choice")
    if not (line := _spoken(said, speaker)):
        return Reply()
    retort = _spoken(_text(fields, "reply"), "")
    return Reply(line, gesture, choice if choice in choices else None, retort)


def _fields(answer: str) -> Mapping[str, Any]:
    if "{" not in answer:
        return {"say": answer.strip().partition("\n")[0]}
    try:
        fields: dict[str, Any] = _JSON.raw_decode(answer, answer.index("{"))[0]
    except (ValueError, RecursionError):
        return {}
    return fields


def _text(fields: Mapping[str, Any], key: str) -> str:
    return value if isinstance(value := fields.get(key), str) else ""


def _spoken(text: str, speaker: str) -> str:
    line = " ".join(blank_controls(_EMOJI.sub("", _ACTION.sub(" ", text))).split())
    label, colon, rest = line.partition(":")
    if colon and speaker and words(label.removesuffix(" says")) in words(speaker):
        line = rest
    line = line.strip(' "“”')
    # A line that begins with a mark may be a command, on one shard or another.
    opens_with_a_word = line.lstrip("'’¿¡")[:1].isalnum()  # noqa: RUF001
    if not opens_with_a_word or _MARKUP_OR_BLANK.search(line) or has_web_address(line):
        return ""
    return _shortened(line)


def _shortened(line: str) -> str:
    if len(line) <= LONGEST_SPEECH:
        return line
    ends = [end.end() for end in _SENTENCE_END.finditer(line) if end.end() <= LONGEST_SPEECH]
    sentences = line[: max(ends, default=0)]
    ends = [end.start() for end in _CLAUSE_END.finditer(line, _SHORTEST_CUT, LONGEST_SPEECH)]
    return f"{line[: ends[-1]]}." if ends and len(sentences) < _SHORTEST_CUT else sentences

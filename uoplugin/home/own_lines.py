"""Reads lines.yaml, in which an owner replaces stock lines or adds to them."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from uoplugin.home.personas import LONGEST_PHRASE
from uoplugin.home.sections import Readers, prose, read_file_keys, read_section, read_table
from uoplugin.life.character.persona import HUMAN_VOICES
from uoplugin.life.character.persona_tables import monsters, trades
from uoplugin.life.talk.own_lines import EVERYONE, OwnLines
from uoplugin.life.talk.phrases import OPTIONAL_SLOTS, SLOT, SURE_SLOTS, TONES, Occasion
from uoplugin.protocol.to_shard import LONGEST_SPEECH
from uoplugin.reflexes.honesty import says_who_plays
from uoplugin.rules import values
from uoplugin.rules.document import read_document, read_source
from uoplugin.rules.nodes import Node, Sequence, Table
from uoplugin.rules.problems import Mistake, Problems, Unknown, nearest_word, quote
from uoplugin.text import words

MOST_LINES, MOST_PHRASES = 200, 2000

_OPENING_MARKS = "{'\"¿¡"


def load_own_lines(path: Path) -> OwnLines:
    """None if there is no such file. Raises a `UserError` that gives each mistake's line."""
    if not path.exists():
        return OwnLines()
    problems = Problems(str(path))

    def tables(node: Node, *, replacing: bool) -> dict[str, Any]:
        read = partial(_table, problems=problems, replacing=replacing)
        return _each_entry(node, read, "`everyone:`, or a voice, kind, trade or name", problems)

    def phrases(node: Node) -> tuple[str, ...]:
        listed = Sequence(node.line, values.read_words(node))
        found = values.read_each(listed, prose(LONGEST_PHRASE), problems, MOST_PHRASES)
        return tuple(filter(str.strip, map(words, found)))

    readers: Readers = {
        "replace": partial(tables, replacing=True),
        "add": partial(tables, replacing=False),
        "never_repeat": phrases,
    }
    with problems.at(1):
        root = read_document(read_source(path), problems).root
        found = read_table(
            read_file_keys(root, "`replace:` or `add:`", problems), readers, problems
        )
    problems.check()
    return OwnLines(**found)


def doubtful_speakers(own: OwnLines) -> Iterator[str]:
    """Those that look like slips. They are no mistakes, since a name or a trade may be anything."""
    known = [words(each).strip() for each in (EVERYONE, *HUMAN_VOICES, *trades(), *monsters())]
    for speaker in sorted(map(str.strip, own.speakers)):
        if speaker not in known and (meant := nearest_word(speaker, known, 0.8)):
            yield f"{quote(speaker)} counts only as a name or a trade of yours; is it `{meant}`?"


def _each_entry(
    node: Node, read: Callable[[Node], Any], wanted: str, problems: Problems
) -> dict[str, Any]:
    if not isinstance(node, Table):
        raise values.unexpected(node, wanted)
    found = {}
    for entry in node.entries.values():
        with problems.at(entry.key.line):
            found[words(entry.key.text)] = read(entry.value)
    return found


def _table(node: Node, problems: Problems, *, replacing: bool) -> dict[str, Any]:
    def topic(node: Node) -> dict[str, Any]:
        readers = dict.fromkeys(("openers", "answers"), partial(_lines, is_whole=True))
        return read_section(node, readers, problems, *readers)

    def chatter(node: Node) -> dict[str, Any]:
        topics = _each_entry(node, topic, "topics, each with `openers` and `answers`", problems)
        return {name.strip(): lines for name, lines in topics.items()}

    def refuse(node: Node) -> None:
        raise Mistake("the answer to `are you a bot?` cannot be changed")

    readers: Readers = {
        **{each.value: partial(_lines, occasion=each, is_whole=replacing) for each in Occasion},
        Occasion.BOT.value: refuse,
        "chatter": chatter,
    }
    found = read_table(node, readers, problems)
    return {"chatter": found.pop("chatter", {}), "lines": found}


def _lines(node: Node, occasion: Occasion = Occasion.REMARK, *, is_whole: bool) -> str:
    """A list, or a block with one on each line. If `is_whole`, there are no others."""
    texts = (values.read_text(item) for item in values.read_list(node))
    lines = [" ".join(line.split()) for text in texts for line in text.splitlines() if line.strip()]
    if not 0 < len(lines) <= MOST_LINES:
        raise values.unexpected(node, f"from 1 to {MOST_LINES} lines")
    sure = {"me", *SURE_SLOTS.get(occasion, ())}
    for line in lines:
        _check(line[2:] if line[:2] in TONES else line, sure, occasion)
    always_fit = (line[:2] not in TONES and set(SLOT.findall(line)) <= sure for line in lines)
    if is_whole and not any(always_fit):
        slots = ", ".join(f"{{{slot}}}" for slot in sorted(sure))
        raise Mistake(f"one of these lines must have no `+` or `-`, and no slot but {slots}")
    return "".join(f"{line}\n" for line in lines)


def _check(line: str, sure: set[str], occasion: Occasion) -> None:
    slots, known = set(SLOT.findall(line)), sorted(sure | OPTIONAL_SLOTS)
    if unknown := slots.difference(known):
        raise Unknown("slot", min(unknown), known)
    if occasion is Occasion.FAVOUR_OFFER and not slots >= set(SURE_SLOTS[occasion]):
        cause = "must give {recipient}, {town} and {reward}"
    elif not {*"{}"}.isdisjoint(SLOT.sub("", line)):
        cause = "has a brace that is no part of a slot, such as {name}"
    elif len(line) > LONGEST_SPEECH:
        cause = f"is longer than the {LONGEST_SPEECH} characters that can be said"
    elif not (line[0].isalnum() or line[0] in _OPENING_MARKS):
        cause = "begins with a mark, as a shard's commands do"
    elif says_who_plays(line):
        cause = "claims that a person is playing"
    else:
        return
    raise Mistake(f"{quote(line)} {cause}")

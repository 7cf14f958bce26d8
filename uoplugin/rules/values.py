"""Reads plain values from nodes. Each reader raises a `Mistake` that says what it wanted."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import TypeVar

from uoplugin.rules.nodes import Node, Scalar, Sequence, Table, identifier, is_blank, is_null
from uoplugin.rules.problems import Consequence, Mistake, Problems, Unknown, nearest_word, quote
from uoplugin.rules.terms import Seconds
from uoplugin.rules.yaml_errors import QUOTE_IT

T = TypeVar("T")

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_UNITS = {
    unit: seconds
    for units, seconds in (
        ("ms msec msecs millisecond milliseconds", 0.001),
        ("s sec secs second seconds", 1.0),
        ("m min mins minute minutes", 60.0),
        ("h hr hrs hour hours", 3600.0),
    )
    for unit in units.split()
}
_JOINERS = "\u200c\u200d"  # Invisible, but Persian and emoji are spelt with them.
_NOT_LETTERS = str.maketrans("", "", " \t_-'\u2019")
_DECIMAL = r"(?:[0-9]{1,10}(?:\.[0-9]{1,10})?|\.[0-9]{1,10})"
_NUMBER = re.compile(rf"[+-]?{_DECIMAL}")
_HEX = re.compile("0x[0-9a-f]{1,8}")
_TIME_PART = re.compile(rf"({_DECIMAL}) *([a-z]+) *")
_TIME = re.compile(rf"(?:{_TIME_PART.pattern}){{1,4}}")


def unexpected(node: Node, wanted: str) -> Mistake:
    if isinstance(node, Scalar):
        found = quote(node.text) if node.text else "nothing"
    else:
        found = "a list" if isinstance(node, Sequence) else "keys and values"
    return Mistake(f"expected {wanted}, found {found}", node.line)


def read_word(node: Node, wanted: str) -> str:
    """The text of a scalar that is not empty."""
    if not isinstance(node, Scalar) or not node.text.strip():
        raise unexpected(node, wanted)
    return node.text.strip()


def read_text(node: Node) -> str:
    """Free text, in which YAML's own signs may have been meant as text."""
    if not isinstance(node, Scalar):
        raise Mistake(f"{unexpected(node, 'text')}; {QUOTE_IT}", node.line)
    if node.comment[1:2].strip():
        raise Mistake(
            f"YAML drops {quote(node.comment)} as a comment; {QUOTE_IT}, "
            "and if it is a comment, put a space after the `#`",
            node.line,
        )
    return read_word(node, "text")


def read_boolean(node: Node) -> bool:
    word = read_word(node, "true or false").lower()
    if word not in TRUTHS:
        raise unexpected(node, "true or false")
    return TRUTHS[word]


def read_number(node: Node) -> float:
    word = read_word(node, "a number").lower()
    if _HEX.fullmatch(word):
        return float(int(word, 16))
    if not _NUMBER.fullmatch(word):
        raise unexpected(node, "a number")
    return float(word)


def read_integer(node: Node) -> int:
    number = read_number(node)
    if not number.is_integer():
        raise unexpected(node, "a whole number")
    return int(number)


def between(least: int, most: int) -> Callable[[Node], int]:
    def read(node: Node) -> int:
        if not least <= (number := read_integer(node)) <= most:
            raise unexpected(node, f"a number from {least} to {most}")
        return number

    return read


def read_seconds(node: Node) -> Seconds:
    wanted = "a time such as 650ms, 1.5s or 2m"
    word = read_word(node, wanted).lower()
    if re.fullmatch(_DECIMAL, word):
        if float(word):
            raise Mistake(f"`{word}` needs a unit: `{word}ms`, `{word}s` or `{word}m`", node.line)
        return Seconds(0.0)
    if not _TIME.fullmatch(word):
        raise unexpected(node, wanted)
    total = 0.0
    for amount, unit in _TIME_PART.findall(word):
        total += float(amount) * read_choice(Scalar(node.line, unit), _UNITS, "unit of time")
    return Seconds(round(total, 6))


def read_choice(node: Node, options: Mapping[str, T], what: str) -> T:
    """One of `options`, whose keys are in lower case. Spacing and punctuation do not count."""
    word = read_word(node, f"the name of {'an' if what[0] in 'aeio' else 'a'} {what}")
    if (spaced := identifier(word).replace("_", " ")) in options:
        return options[spaced]
    letters = _letters(word)
    for name, option in options.items():
        if _letters(name) == letters:
            return option
    raise Unknown(what, word, options, node.line)


def read_list(node: Node) -> tuple[Node, ...]:
    """The items of a list. A single item may stand alone."""
    if isinstance(node, Sequence):
        return node.items
    return () if is_null(node) else (node,)


def read_each(node: Node, read: Callable[[Node], T], problems: Problems, most: int) -> list[T]:
    items = read_list(node)
    if len(items) > most:
        raise Mistake(f"the list is longer than the limit of {most}", items[most].line)
    found = []
    for item in items:
        with problems.at(item.line):
            found.append(read(item))
    return found


def read_words(node: Node) -> tuple[Node, ...]:
    """A list whose brackets may be left out."""
    if isinstance(node, Scalar) and not is_null(node):
        return tuple(Scalar(node.line, word.strip()) for word in node.text.split(","))
    return read_list(node)


def read_choices(node: Node, options: Mapping[str, T], what: str) -> frozenset[T]:
    """Any number of `options`: `legs`, `legs, hands` or `[legs, hands]`."""
    return frozenset(read_choice(item, options, what) for item in read_words(node))


def read_keys(table: Table, keys: Collection[str], problems: Problems) -> dict[str, Node]:
    """The values of the known keys. Any other key is added to `problems`."""
    values = {}
    for name, entry in table.entries.items():
        key = entry.key
        if name in keys:
            values[name] = entry.value
        elif table.braces and is_blank(entry.value):
            cause = "a space must follow `:`" if ":" in key.text else "a comma ends a value"
            problems.add(key.line, f"stray {quote(key.text)}: inside `{{ }}` {cause}; {QUOTE_IT}")
        else:
            problems.add(key.line, str(Unknown("key", key.text, keys)))
    return values


def require(table: Table, keys: dict[str, Node], key: str, owner: str) -> Node:
    """If a key like it has been reported as unknown, that is enough."""
    if key in keys:
        return keys[key]
    if any(nearest_word(other, [key], 0.5) for other in table.entries.keys() - keys.keys()):
        raise Consequence(key)
    raise Mistake(f"{owner} has no `{key}`", table.line)


def in_quotes(text: str) -> str:
    """For writing in a YAML file."""
    return json.dumps(printable(text), ensure_ascii=False)


def printable(text: str) -> str:
    """The text on one line, without control characters."""
    return "".join(
        c if c.isprintable() or c in _JOINERS else " " if c.isspace() else "" for c in text
    )


@lru_cache(maxsize=2048)
def _letters(text: str) -> str:
    return text.casefold().translate(_NOT_LETTERS)

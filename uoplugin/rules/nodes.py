"""The parts of a YAML document. Each knows its line, and text is never turned into anything."""

import re
from dataclasses import dataclass
from functools import lru_cache

from uoplugin.text import folded

MAX_DEPTH = 32

_SEPARATORS = re.compile(r"[\s_-]+")


@dataclass(frozen=True, slots=True)
class Scalar:
    line: int
    text: str
    quoted: bool = False
    comment: str = ""
    """The comment that ended an unquoted value, from its `#`."""


@dataclass(frozen=True, slots=True)
class Sequence:
    line: int
    items: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Entry:
    key: Scalar
    value: "Node"


@dataclass(frozen=True, slots=True)
class Table:
    """A YAML mapping."""

    line: int
    entries: dict[str, Entry]
    """By `identifier(key)`, in the file's order."""
    braces: bool = False
    """Whether it is written `{like: this}`."""


Node = Scalar | Sequence | Table


@lru_cache(maxsize=1024)
def identifier(text: str) -> str:
    """One spelling for `Away From`, `away-from` and `away_from`."""
    return _SEPARATORS.sub("_", folded(text).strip())


def is_blank(node: Node) -> bool:
    """Whether nothing at all was written."""
    return isinstance(node, Scalar) and not node.text and not node.quoted


def is_null(node: Node) -> bool:
    """Whether it is blank or one of YAML's words for nothing."""
    return isinstance(node, Scalar) and not node.quoted and node.text.lower() in ("", "~", "null")

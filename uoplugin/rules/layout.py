"""Cuts YAML text into its entries, each with its comments, so that they can be moved about.

The text must be one that `read_document` has returned.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

import yaml

from uoplugin.rules.document import LOADER
from uoplugin.rules.nodes import identifier

_COMMENT = re.compile("#.*")


@dataclass(frozen=True, slots=True)
class Piece:
    """An item of a list, or a key with its value, in whole lines."""

    name: str
    """The key, or the item's `name`, as written."""
    body: str
    indent: int = 0
    above: str = ""
    """The comments that touch it."""
    gap: str = ""
    """The blank lines and loose comments before those."""

    @property
    def key(self) -> str:
        return identifier(self.name)

    def at(self, indent: int) -> "Piece":
        by = indent - self.indent
        return Piece(self.name, shift(self.body, by), indent, shift(self.above, by))


@dataclass(slots=True)
class Layout:
    """A list or a table. One that was written in brackets now has a line for each piece."""

    head: str
    pieces: list[Piece]
    tail: str
    indent: int

    @classmethod
    def of(cls, text: str) -> "Layout":
        return _Text(text).layout(nested=False)

    @classmethod
    def under(cls, piece: Piece) -> "Layout":
        """The value of a key, which is the head."""
        return _Text(piece.body).layout(nested=True)

    def find(self, name: str) -> int | None:
        key = identifier(name)
        return next((at for at, piece in enumerate(self.pieces) if piece.key == key), None)

    def insert(self, at: int, piece: Piece) -> None:
        spacing = "\n" if any(each.gap for each in self.pieces) else ""
        self.pieces.insert(at, replace(piece.at(self.indent), gap=spacing if at else ""))
        if not at and len(self.pieces) > 1:
            self.pieces[1] = replace(self.pieces[1], gap=spacing)

    def pop(self, at: int) -> Piece:
        piece = self.pieces.pop(at)
        loose = piece.gap if piece.gap.strip() else ""
        if at == len(self.pieces):
            self.tail = loose + self.tail
            return piece
        following = self.pieces[at]
        gap = loose + following.gap.lstrip("\n") if loose or not at else following.gap
        self.head += "" if at else gap
        self.pieces[at] = replace(following, gap=gap if at else "")
        return piece

    def __str__(self) -> str:
        pieces = (piece.gap + piece.above + piece.body for piece in self.pieces)
        return "".join((self.head, *pieces, self.tail))


@dataclass(frozen=True, slots=True)
class Line:
    code: str
    comment: str
    """With the spaces before it."""
    in_text: bool
    """Whether it has a part of a value of several lines, where a `#` would be text."""


def lines(text: str) -> list[Line]:
    masked = _Text(text).masked
    found, start = [], 0
    for line in text.removesuffix("\n").split("\n"):
        end = start + len(line)
        sign = masked.find("#", start, end)
        code = line if sign < 0 else text[start:sign].rstrip()
        in_text = masked[end] != "\n" or masked[start - 1] != "\n"
        found.append(Line(code, line[len(code) :], in_text))
        start = end + 1
    return found


def shift(text: str, by: int) -> str:
    if by < 0:
        return re.sub(f"(?m)^ {{0,{-by}}}", "", text)
    return re.sub("(?m)^(?=.)", " " * by, text)


@dataclass(slots=True)
class _Span:
    start: int
    end: int
    word: str = ""
    is_list: bool = False
    in_brackets: bool = False
    children: list["_Span"] = field(default_factory=list)

    def entries(self) -> list[tuple["_Span", "_Span"]]:
        """Each key and its value. An item of a list is both."""
        if self.is_list:
            return [(item, item) for item in self.children]
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    @property
    def name(self) -> str:
        named = (value.word for key, value in self.entries() if identifier(key.word) == "name")
        return next(named, self.word)


class _Text:
    def __init__(self, text: str) -> None:
        self.text = text = text if text.endswith("\n") else text + "\n"
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._masked = bytearray(text, "ascii", "replace")  # One byte for each character.
        events = yaml.parse(text, LOADER)
        roots = [self._span(each, events) for each in events if isinstance(each, yaml.NodeEvent)]
        self._root = next((root for root in roots if root.end > root.start), _Span(0, 0))
        self.masked = self._masked.decode()
        """With an `x` for each character of a key or value, so that any `#` is a comment's."""
        self._code = _COMMENT.sub(lambda comment: " " * len(comment[0]), self.masked)

    def layout(self, *, nested: bool) -> Layout:
        span = self._root.children[1] if nested else self._root
        indent = self._column(self._root.start) + 2 if nested else 0
        if span.in_brackets:
            return _Text(self._unfolded(span, indent)).layout(nested=nested)
        if not span.children:
            return Layout(self.text, [], "", indent)
        head, pieces, done = "", list[Piece](), 0
        for key, value in span.entries():
            first = self._code.rfind("-", 0, key.start) if span.is_list else key.start
            indent = self._column(first)
            gap, above = _split_off_comments(self.text[done : first - indent], indent)
            deeper = re.compile(rf"(?:(?: *\n)* {{{indent + 1},}}#.*\n)*")
            done = self._line_end(value.end)
            done += len(comments[0]) if (comments := deeper.match(self.text, done)) else 0
            head, gap = (head, gap) if pieces else (gap, "")
            pieces.append(Piece(key.name, self.text[first - indent : done], indent, above, gap))
        return Layout(head, pieces, self.text[done:], indent)

    def _unfolded(self, span: _Span, indent: int) -> str:
        margin = "\n" + " " * indent
        parts, done = [self.text[: span.start].rstrip()], span.start
        for key, value in span.entries():
            lead = "-" if span.is_list else self.text[key.start : key.end] + ":"
            first, _, rest = self.text[value.start : value.end].partition("\n")
            least = min((len(spaces) for spaces in re.findall(r"(?m)^ *(?=\S)", rest)), default=0)
            rest = rest and "\n" + shift(rest, indent + 2 - least)
            parts += [*self._comments(done, key.start, margin), f"{margin}{lead} {first}{rest}"]
            done = value.end
        end = self._line_end(span.end) - 1
        parts += [*self._comments(done, end, margin), self.text[end:]]
        return "".join(parts).lstrip("\n")

    def _comments(self, start: int, end: int, margin: str) -> Iterator[str]:
        for comment in _COMMENT.finditer(self.masked, start, end):
            beside = self.text.find("\n", start, comment.start()) < 0
            yield (" " if beside else margin) + self.text[comment.start() : comment.end()]

    def _span(self, event: Any, events: Iterator[Any]) -> _Span:
        span = _Span(self._offset(event.start_mark), self._offset(event.end_mark))
        if isinstance(event, yaml.ScalarEvent):
            span.word, start = event.value, span.start
            if event.style in ("|", ">"):
                span.end = start + len(self.text[start : span.end].rstrip())
                start = min(self._line_end(start) - 1, span.end)
            self._masked[start : span.end] = b"x" * (span.end - start)
        elif isinstance(event, yaml.CollectionStartEvent):
            span.is_list = isinstance(event, yaml.SequenceStartEvent)
            span.in_brackets = bool(event.flow_style)
            while not isinstance(child := next(events), yaml.CollectionEndEvent):
                span.children.append(self._span(child, events))
            span.end = self._offset(child.end_mark) if span.in_brackets else span.children[-1].end
        return span

    def _offset(self, mark: Any) -> int:
        return int(self._line_starts[mark.line] + mark.column)

    def _column(self, offset: int) -> int:
        return offset - self.text.rfind("\n", 0, offset) - 1

    def _line_end(self, offset: int) -> int:
        return self.text.find("\n", offset) + 1 or len(self.text)


def _split_off_comments(text: str, indent: int) -> tuple[str, str]:
    """What comes before the comments that end the text, and those."""
    rows = text.splitlines(keepends=True)
    start = len(rows)
    while start and rows[start - 1].lstrip().startswith("#"):
        start -= 1
    # A deeper one could become a part of a `|` text that is put before it.
    while start < len(rows) and rows[start].index("#") > indent:
        start += 1
    return "".join(rows[:start]), "".join(rows[start:])

"""Reads YAML into nodes, within limits, for stacks and settings."""

import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml
from yaml.reader import Reader, ReaderError

from uoplugin.errors import UserError
from uoplugin.rules import values
from uoplugin.rules.nodes import (
    MAX_DEPTH,
    Entry,
    Node,
    Scalar,
    Sequence,
    Table,
    identifier,
    is_blank,
)
from uoplugin.rules.problems import Mistake, Problems, quote
from uoplugin.rules.yaml_errors import QUOTE_IT, reading_mistake, syntax_mistake, too_deep
from uoplugin.text import as_it_looks

VERSION = 1
MAX_BYTES = 256 * 1024

_NODE_BYTES = 8
"""About what indentation and punctuation add to a node that is written out."""
_MAX_REJOINED = 1000
LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
_COMMENT = re.compile(r"\s*(#.*)")
_CURLY_QUOTED = re.compile("\u201c[^\u201c\u201d]*\u201d|\u2018[^\u2018]*\u2019")


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    root: Node | None
    """None for a file of nothing but comments and blank lines."""


def read_source(path: Path, limit: int = MAX_BYTES) -> bytes:
    """A file's bytes, or just enough of them for `read_document` to refuse it as too large."""
    try:
        with path.open("rb") as file:
            # A buffer of the limit's size would leave a hole beside each source that is kept.
            size = min(os.fstat(file.fileno()).st_size, limit)
            data = file.read(size + 1)
            return data if len(data) <= size else data + file.read(limit - size)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from error


def read_document(source: bytes | str, problems: Problems) -> Document:
    """Raises `StackError` if it is not YAML. Repeated keys are only added to `problems`."""
    with problems.at(1):
        text = _decode(source)
        return Document(text, _Builder(text, problems).document())
    raise problems.error()


def read_top_keys(
    root: Node | None, known: Collection[str], wanted: str, problems: Problems
) -> dict[str, Node]:
    """The keys of a stack, or of a file that stacks include."""
    if root is None:
        raise Mistake(f"the file is empty; it needs {wanted}")
    if not isinstance(root, Table):
        raise values.unexpected(root, f"{wanted} at the top")
    check_version(root)
    keys = values.read_keys(root, known, problems)
    if "description" in keys and not isinstance(keys["description"], Scalar):
        problems.add(keys["description"].line, str(values.unexpected(keys["description"], "text")))
    return keys


def check_version(root: Node | None) -> None:
    """Call it first: a newer file may have any keys, and only its version is worth telling."""
    if not (isinstance(root, Table) and "version" in root.entries):
        return
    version = values.read_integer(node := root.entries["version"].value)
    if version > VERSION:
        advice = f"this uoplugin reads version {VERSION}; upgrade it"
        raise Mistake(f"the file is version {version}, but {advice}", node.line)
    if version != VERSION:
        raise values.unexpected(node, f"version {VERSION}")


def _decode(source: bytes | str) -> str:
    data = source.encode(errors="surrogatepass") if isinstance(source, str) else source
    if len(data) > MAX_BYTES:
        raise Mistake(f"the file is larger than the limit of {MAX_BYTES // 1024} KB")
    try:
        text: str = Reader(data).prefix(len(data)).removesuffix("\0")
    except ReaderError as error:
        raise reading_mistake(error, data) from error
    return as_it_looks(text)


class _Builder:
    """Builds nodes from the parser's events, so that a limit stops the parser too."""

    def __init__(self, text: str, problems: Problems) -> None:
        self._lines = text.split("\n")
        self._events: Iterator[Any] = yaml.parse(text, LOADER)
        self._problems = problems
        self._anchors: dict[str, Node] = {}
        self._unused_anchors: dict[str, int] = {}
        self._copied = 0

    def document(self) -> Node | None:
        try:
            roots = [
                root
                for event in self._events
                if isinstance(event, yaml.DocumentStartEvent)
                and not is_blank(root := self._node(next(self._events), 1))
            ]
        except yaml.MarkedYAMLError as error:
            raise syntax_mistake(error, self._lines) from error
        except (OverflowError, ValueError) as error:  # From PyYAML without its C parser.
            raise Mistake("a `\\U` between double quotes is not a character") from error
        if len(roots) > 1:
            raise Mistake("a second document starts here; remove the `---` above", roots[1].line)
        for anchor, line in self._unused_anchors.items():
            self._problems.add(line, f"YAML drops {quote('&' + anchor)} as an anchor; {QUOTE_IT}")
        return roots[0] if roots else None

    def _node(self, event: Any, depth: int) -> Node:
        line = event.start_mark.line + 1
        _check_depth(depth, line)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), line, depth)
        if event.tag:
            advice = f"in a condition, write `not`; {QUOTE_IT}"
            raise Mistake(f"YAML takes a value that starts with `!` for a tag; {advice}", line)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, line)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Sequence(line, tuple(self._children(depth)))
        else:
            node = self._table(self._children(depth), line, bool(event.flow_style))
        if event.anchor:
            self._anchors[event.anchor] = node
            if isinstance(node, Scalar):
                self._unused_anchors[event.anchor] = line
        return node

    def _children(self, depth: int) -> list[Node]:
        children = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(event, depth + 1))
        return children

    def _scalar(self, event: Any, line: int) -> Scalar:
        if event.style:
            return Scalar(line, event.value, quoted=True)
        if curly := _CURLY_QUOTED.fullmatch(event.value):
            return Scalar(line, curly[0][1:-1], quoted=True)
        end = event.end_mark
        for index, continued in enumerate(self._lines[line : end.line + 1], line + 1):
            if continued.lstrip().startswith("- "):
                cause = "is indented too far, so YAML adds it to the text above"
                raise Mistake(f"{quote(continued.strip())} {cause}", index)
        last_line = self._lines[end.line] if end.line < len(self._lines) else ""
        comment = _COMMENT.match(last_line, end.column)
        return Scalar(line, event.value, comment=comment[1] if comment else "")

    def _table(self, children: list[Node], line: int, braces: bool) -> Table:
        entries: dict[str, Entry] = {}
        name = ""
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                raise Mistake(f"YAML reads the brackets here as a key; {QUOTE_IT}", key.line)
            if braces and name and is_blank(value) and (whole := _rejoin(entries[name], key)):
                entries[name] = whole
            elif (name := identifier(key.text)) in entries:
                first = entries[name].key.line
                self._problems.add(key.line, f"{quote(key.text)} is already given on line {first}")
            else:
                entries[name] = Entry(key, value)
        return Table(line, entries, braces)

    def _alias(self, anchor: str, line: int, depth: int) -> Node:
        if anchor not in self._anchors:
            raise Mistake(f"YAML takes {quote('*' + anchor)} for an alias; {QUOTE_IT}", line)
        self._unused_anchors.pop(anchor, None)
        self._count_copy(self._anchors[anchor], line, depth)
        return self._anchors[anchor]

    def _count_copy(self, node: Node, line: int, depth: int) -> None:
        """Hold an alias to the limits, as if what it stands for were written out."""
        _check_depth(depth, line)
        self._copied += _NODE_BYTES + (len(node.text) if isinstance(node, Scalar) else 0)
        if self._copied > MAX_BYTES:
            raise Mistake(f"aliases repeat more than the limit of {MAX_BYTES // 1024} KB", line)
        if isinstance(node, Sequence):
            for item in node.items:
                self._count_copy(item, line, depth + 1)
        elif isinstance(node, Table):
            for entry in node.entries.values():
                self._count_copy(entry.value, line, depth + 1)


def _check_depth(depth: int, line: int) -> None:
    if depth > MAX_DEPTH:
        raise too_deep(line)


def _rejoin(entry: Entry, rest: Scalar) -> Entry | None:
    """Mend `{at: nearest(hostiles, within=3)}`, which YAML cuts at the comma."""
    start = entry.value
    if not isinstance(start, Scalar) or start.quoted or len(start.text) > _MAX_REJOINED:
        return None
    if start.text.count("(") <= start.text.count(")"):
        return None
    return Entry(entry.key, replace(start, text=f"{start.text}, {rest.text}"))

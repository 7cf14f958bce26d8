"""A character's named places on disk, in a file that the player may edit."""

import json
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace

from uoplugin.errors import UserError
from uoplugin.game.landmarks import FACETS, facet_name, place_key
from uoplugin.home.folders import Home
from uoplugin.home.kept import KeptFile
from uoplugin.home.names import copy_stem
from uoplugin.rules import layout
from uoplugin.rules.document import MAX_BYTES, VERSION, check_version, read_document
from uoplugin.rules.nodes import Node, Scalar, Sequence, Table, is_null
from uoplugin.rules.problems import Mistake, Problems
from uoplugin.rules.values import (
    printable,
    read_boolean,
    read_choice,
    read_integer,
    read_keys,
    read_list,
    read_text,
    unexpected,
)
from uoplugin.world.places import LONGEST_NAME, MOST_PLACES, Change, Landmark, Places

_HEADING = """\
# Named places. Edit freely: uoplugin adds those that it finds, and keeps your comments.
# A place is written  - {name: home, facet: trammel, at: [1434, 1699]}  and may have a height.
"""
_FACETS = {name: number for number, name in enumerate(FACETS)}
_KEYS = ("name", "facet", "at", "found")
_LAST_TILE, _LAST_FACET = 0xFFFF, 0xFF
_HEIGHTS = range(-128, 128)


@dataclass(frozen=True)
class _Row:
    """A place with the comments that go with it. They stay when it has gone."""

    landmark: Landmark | None
    above: tuple[str, ...] = ()
    beside: str = ""

    def lines(self) -> list[str]:
        own = f"{_line(self.landmark)}  {self.beside}" if self.landmark else self.beside
        return [f"  {line.strip()}\n" for line in (*self.above, own) if line]


class PlaceFile:
    """It has two authors, so each write starts from what the file holds at that moment."""

    def __init__(self, home: Home, character: str) -> None:
        self.path = home.places / f"{copy_stem('places', character)}.yaml"
        self._file, self._data = KeptFile(home, self.path), b""
        self._heading, self._rows = _HEADING, list[_Row]()

    def read(self) -> list[Change]:
        """What the player has changed since it was last read or written. Raises `UserError`."""
        data = self._file.read()
        if data == self._data:
            return []
        heading, rows = _read_rows(data, self.path.name)
        old, new = set(_landmarks(self._rows)), _landmarks(rows)
        self._data, self._heading, self._rows = data, heading if data else _HEADING, rows
        gone = [Change(landmark, present=False) for landmark in old.difference(new)]
        return gone + [Change(landmark, present=True) for landmark in new if landmark not in old]

    def write(self, changes: Iterable[Change]) -> bool:
        """False, with nothing written, if it has changed since `read`. Raises `UserError`."""
        places = Places(_landmarks(self._rows))
        for change in changes:
            places.apply(change)
        rows = _revised(self._rows, places)
        body = "".join(line for row in rows for line in row.lines())
        data = f"{self._heading}version: {VERSION}\nplaces:\n{body}".encode()
        if len(places) > MOST_PLACES or len(data) > MAX_BYTES:
            raise UserError(f"{self.path} is full: take some places out of it.")
        if is_written := self._file.replace(self._data, data):
            self._data, self._rows = data, rows
        return is_written


def _read_rows(source: bytes, file: str) -> tuple[str, list[_Row]]:
    """The comments before the list, and the list."""
    problems = Problems(file)
    document = read_document(source, problems)
    root, landmarks, starts = document.root, [], []
    with problems.at(1):
        for node in _listed(root, problems) if root else ():
            with problems.at(node.line):
                landmarks.append(_landmark(node, problems))
                starts.append(node.line)
    problems.check()
    key = root.entries.get("places") if isinstance(root, Table) else None
    heading, rows = "", [*map(_Row, landmarks), _Row(None)]
    for number, line in enumerate(layout.lines(document.text), 1):
        if comment := line.comment.strip():
            at = bisect_left(starts, number)
            if at and line.code.strip() and number not in starts[at : at + 1]:
                at -= 1  # A place may take several lines.
            row = rows[at]
            if not key or number < key.key.line:
                heading += f"{comment}\n"
            elif row.landmark and number >= starts[at]:
                rows[at] = replace(row, beside=f"{row.beside} {comment}".strip())
            else:
                rows[at] = replace(row, above=(*row.above, comment))
    return heading, rows


def _landmarks(rows: Iterable[_Row]) -> list[Landmark]:
    return [row.landmark for row in rows if row.landmark]


def _revised(rows: list[_Row], places: Places) -> list[_Row]:
    """A name that has been given to another spot keeps its row."""
    kept, old = set(places), set(_landmarks(rows))
    new = [landmark for landmark in places if landmark not in old]
    revised = []
    for row in rows:
        if (gone := row.landmark) and gone not in kept:
            heirs = (each for each in new if (each.name, each.facet) == (gone.name, gone.facet))
            if heir := next(heirs, None):
                new.remove(heir)
            revised.append(replace(row, landmark=heir))
        else:
            revised.append(row)
    return [row for row in revised if row != _Row(None)] + [*map(_Row, new)]


def _listed(root: Node, problems: Problems) -> tuple[Node, ...]:
    if not isinstance(root, Table):
        raise Mistake("expected `places:`, and under it a list", root.line)
    check_version(root)
    values = read_keys(root, ("version", "places"), problems)
    nodes = read_list(values["places"]) if "places" in values else ()
    if len(nodes) > MOST_PLACES:
        raise Mistake(f"there are more than the limit of {MOST_PLACES:,} places", root.line)
    return nodes


def _landmark(node: Node, problems: Problems) -> Landmark:
    if not isinstance(node, Table):
        raise unexpected(node, "a place such as {name: home, facet: trammel, at: [1434, 1699]}")
    values = {key: v for key, v in read_keys(node, _KEYS, problems).items() if not is_null(v)}
    if missing := [key for key in _KEYS[:3] if key not in values]:
        raise Mistake(f"this place needs `{missing[0]}`")
    name = printable(read_text(values["name"]))
    if not place_key(name) or len(name) > LONGEST_NAME:
        raise unexpected(values["name"], f"a name of 1 to {LONGEST_NAME} letters")
    found = "found" in values and read_boolean(values["found"])
    return Landmark(name, read_facet(values["facet"]), *read_position(values["at"]), found=found)


def read_facet(node: Node) -> int:
    """A shard may have facets of its own, which go by number."""
    if not (isinstance(node, Scalar) and node.text.isdecimal()):
        return read_choice(node, _FACETS, "facet")
    if (number := read_integer(node)) > _LAST_FACET:
        raise unexpected(node, f"the name of a facet, or a number up to {_LAST_FACET}")
    return number


def read_position(node: Node) -> tuple[int, int, int | None]:
    if not isinstance(node, Sequence) or len(node.items) not in (2, 3):
        raise unexpected(node, "[x, y] or [x, y, height]")
    x, y, *height = map(read_integer, node.items)
    z = height[0] if height else None
    if not (0 <= x <= _LAST_TILE and 0 <= y <= _LAST_TILE and (z or 0) in _HEIGHTS):
        raise Mistake(f"{[x, y, *height]} is not on any map", node.line)
    return x, y, z


def _line(landmark: Landmark) -> str:
    name = json.dumps(landmark.name, ensure_ascii=False)
    at = [each for each in (landmark.x, landmark.y, landmark.z) if each is not None]
    found = ", found: true" if landmark.found else ""
    return f"- {{name: {name}, facet: {facet_name(landmark.facet)}, at: {at}{found}}}"

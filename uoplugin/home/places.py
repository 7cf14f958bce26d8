"""A character's named places on disk, in a file that the player may edit."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.game.landmarks import FACETS, facet_name, place_key
from uoplugin.home.files import staged
from uoplugin.home.folders import Home
from uoplugin.home.names import copy_stem
from uoplugin.rules.document import MAX_BYTES, read_document, read_source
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

VERSION = 1

_HEADING = f"""\
# Named places. Edit freely, but uoplugin rewrites this file as it finds more, without comments.
# A place is written  - {{name: home, facet: trammel, at: [1434, 1699]}}  and may have a height.
version: {VERSION}
places:
"""
_FACETS = {name: number for number, name in enumerate(FACETS)}
_KEYS = ("name", "facet", "at", "found")
_LAST_TILE, _LAST_FACET = 0xFFFF, 0xFF
_HEIGHTS = range(-128, 128)


class PlaceFile:
    """It has two authors, so each write starts from what the file holds at that moment."""

    def __init__(self, home: Home, character: str) -> None:
        self.path = home.places / f"{copy_stem('places', character)}.yaml"
        self._data = b""
        self._places = Places()

    def read(self) -> list[Change]:
        """What the player has changed since it was last read or written. Raises `UserError`."""
        data = self._content()
        if data == self._data:
            return []
        old, new = set(self._places), read_places(data, self.path.name)
        self._data, self._places = data, Places(new)
        gone = [Change(landmark, present=False) for landmark in old.difference(new)]
        return gone + [Change(landmark, present=True) for landmark in new if landmark not in old]

    def write(self, changes: Iterable[Change]) -> bool:
        """False, with nothing written, if it has changed since `read`. Raises `UserError`."""
        places = Places(self._places)
        for change in changes:
            places.apply(change)
        data = (_HEADING + "".join(map(_line, places))).encode()
        if len(places) > MOST_PLACES or len(data) > MAX_BYTES:
            raise UserError(f"{self.path} is full: take some places out of it.")
        target = Path(os.path.realpath(self.path))
        try:
            with staged(target, data) as temporary:
                if self._content() != self._data:
                    return False
                temporary.replace(target)
        except OSError as error:
            raise UserError(f"{self.path}: cannot be written: {error.strerror}") from error
        self._data, self._places = data, places
        return True

    def _content(self) -> bytes:
        return read_source(self.path) if os.path.lexists(self.path) else b""


def read_places(source: bytes, file: str) -> list[Landmark]:
    """Raises a `UserError` that gives each mistake's line."""
    problems = Problems(file)
    root = read_document(source, problems).root
    landmarks = []
    with problems.at(1):
        for node in _listed(root, problems) if root else ():
            with problems.at(node.line):
                landmarks.append(_landmark(node, problems))
    problems.check()
    return landmarks


def _listed(root: Node, problems: Problems) -> tuple[Node, ...]:
    if not isinstance(root, Table):
        raise Mistake("expected `places:`, and under it a list", root.line)
    values = read_keys(root, ("version", "places"), problems)
    if "version" in values and read_integer(values["version"]) != VERSION:
        wanted = f"version {VERSION}, the only one that this uoplugin reads"
        raise unexpected(values["version"], wanted)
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
    return Landmark(name, _facet(values["facet"]), *_position(values["at"]), found=found)


def _facet(node: Node) -> int:
    """A shard may have facets of its own, which go by number."""
    if not (isinstance(node, Scalar) and node.text.isdecimal()):
        return read_choice(node, _FACETS, "facet")
    if (number := read_integer(node)) > _LAST_FACET:
        raise unexpected(node, f"the name of a facet, or a number up to {_LAST_FACET}")
    return number


def _position(node: Node) -> tuple[int, int, int | None]:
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
    return f"  - {{name: {name}, facet: {facet_name(landmark.facet)}, at: {at}{found}}}\n"

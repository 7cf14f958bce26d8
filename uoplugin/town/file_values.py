"""Single values of a town's file."""

from collections.abc import Callable
from typing import TypeVar

from uoplugin.game.geometry import Place, Spot
from uoplugin.home.places import read_position
from uoplugin.rules import values
from uoplugin.rules.nodes import Entry, Node, Scalar, Table
from uoplugin.rules.problems import Consequence, Mistake, Problems, quote

T = TypeVar("T")


def read_chance(node: Node) -> float:
    word = values.read_word(node, "a chance")
    number = values.read_number(Scalar(node.line, word.removesuffix("%")))
    if not 0 <= (chance := number / 100 if word.endswith("%") else number) <= 1:
        raise values.unexpected(node, "a chance from 0 to 1, or such as 10%")
    return chance


def read_place(node: Node) -> Place | Spot:
    x, y, z = read_position(node)
    return Place(x, y) if z is None else Spot(x, y, z)


def read_entries(node: Node, example: str, most: int) -> list[Entry]:
    if not isinstance(node, Table):
        raise values.unexpected(node, f"lines such as `{example}`")
    if len(node.entries) > most:
        raise Mistake(f"there are more entries than the limit of {most}")
    return list(node.entries.values())


def read_all(node: Node, read: Callable[[Node], T], problems: Problems, most: int) -> list[T]:
    """All or nothing, so that what is missing from the list causes no second message."""
    count, found = problems.count, values.read_each(node, read, problems, most)
    if problems.count > count:
        raise Consequence("one of them is missing")
    return found


def claim(lines: dict[str, int], key: str, shown: str, line: int) -> None:
    """Notes the line of something that may be given only once."""
    if key in lines:
        raise Mistake(f"{quote(shown)} is already given on line {lines[key]}", line)
    lines[key] = line

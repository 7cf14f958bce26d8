"""Reads the values that scenes are made of."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from uoplugin.game.dealings import MOST_IN_A_STACK, MOST_ITEMS_IN_A_CONTAINER
from uoplugin.game.items import ITEM_KINDS, OFF_HAND, ItemKind
from uoplugin.game.layers import HAND_LAYERS, Layer
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.practice.scenes.scene import Offset, Where
from uoplugin.protocol.to_shard import LONGEST_SPEECH
from uoplugin.rules import values
from uoplugin.rules.context import Context
from uoplugin.rules.expression import Expression
from uoplugin.rules.nodes import Node, Scalar, Table, is_null
from uoplugin.rules.problems import Consequence, Mistake, Problems, nearest_word, quote

FURTHEST = 300
HEAVIEST = 5_000

Reader = Callable[[Node], Any]


def record(
    node: Node, readers: Mapping[str, Reader], problems: Problems, required: Collection[str] = ()
) -> dict[str, Any]:
    """The value of each key that is there. Every mistake in them is noted before it raises."""
    if not isinstance(node, Table):
        raise values.unexpected(node, f"keys such as `{next(iter(required or readers))}:`")
    found = {}
    for key, value in values.read_keys(node, readers, problems).items():
        with problems.at(value.line):
            found[key] = readers[key](value)
    strays = node.entries.keys() - readers.keys()
    for key in required:
        if key not in node.entries and not any(nearest_word(stray, [key]) for stray in strays):
            raise Mistake(f"`{key}` is missing here", node.line)
    if len(found) < len(node.entries):
        raise Consequence("a value is missing")
    return found


def pairs(node: Node, example: str) -> list[tuple[Scalar, Node]]:
    if is_null(node):
        return []
    if not isinstance(node, Table):
        raise values.unexpected(node, f"names and values, such as `{example}`")
    if len(node.entries) > MOST_ITEMS_IN_A_CONTAINER:
        raise Mistake(
            f"there are more entries than the limit of {MOST_ITEMS_IN_A_CONTAINER}", node.line
        )
    return [(entry.key, entry.value) for entry in node.entries.values()]


def one_of(options: Collection[str], what: str) -> Callable[[Node], str]:
    return lambda node: values.read_choice(node, {option: option for option in options}, what)


def condition(node: Node) -> Expression:
    source = values.read_word(node, "one expression, such as `me.hits > 50`")
    return Expression(source, Context(), condition=True)


def where(node: Node) -> Where:
    if isinstance(node, Scalar) and not node.text.lstrip("-+")[:1].isdigit():
        return one_of(LANDMARKS, "landmark")(node)
    parts = values.read_words(node)
    if len(parts) != 2:
        raise values.unexpected(node, "a landmark, or tiles east and south such as [3, -1]")
    return Offset(*map(values.between(-FURTHEST, FURTHEST), parts))


def item_kind(node: Node) -> ItemKind:
    return values.read_choice(node, ITEM_KINDS, "kind of item")


def amount_of(kind: ItemKind, node: Node) -> int:
    return values.between(1, MOST_IN_A_STACK if kind.stacks else MOST_ITEMS_IN_A_CONTAINER)(node)


def amounts(node: Node) -> dict[str, int]:
    """A group such as `reagents` stands for so many of each of its members."""
    found = {
        kind: amount_of(kind, amount)
        for name, amount in pairs(node, "bandage: 50")
        for kind in item_kind(name).each
    }
    if sum(kind.weight * amount for kind, amount in found.items()) > HEAVIEST:
        raise Mistake(f"these weigh more than the limit of {HEAVIEST} stones", node.line)
    return {kind.name: amount for kind, amount in found.items()}


def outfit(node: Node) -> tuple[str, ...]:
    kinds: list[ItemKind] = []
    for name in values.read_words(node):
        kind = item_kind(name).each[0]
        if kind.layer is None:
            raise Mistake(f"{quote(kind.name)} cannot be worn", name.line)
        for other in kinds:
            if _layers(kind) & _layers(other):
                clash = f"is worn in the same place as {quote(other.name)}"
                raise Mistake(f"{quote(kind.name)} {clash}", name.line)
        kinds.append(kind)
    return tuple(kind.name for kind in kinds)


def _layers(kind: ItemKind) -> set[Layer | None]:
    needs_both_hands = kind.layer is Layer.TWO_HANDED and kind.usual_graphic not in OFF_HAND
    return {*HAND_LAYERS} if needs_both_hands else {kind.layer}


def text(node: Node) -> str:
    words = values.printable(values.read_text(node))
    if len(words) > LONGEST_SPEECH:
        raise values.unexpected(node, f"text of up to {LONGEST_SPEECH} characters")
    return words

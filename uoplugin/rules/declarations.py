"""Reads the names that a stack gives a meaning: variables, timers, parameters and friends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from uoplugin.game.geometry import Direction, Place, Spot
from uoplugin.game.items import ItemKind
from uoplugin.game.spells import Spell
from uoplugin.rules import kinds, syntax, values
from uoplugin.rules.arguments import read_argument
from uoplugin.rules.computed import Argument
from uoplugin.rules.context import Context
from uoplugin.rules.kinds import Kind
from uoplugin.rules.nodes import Node, Scalar, Sequence, Table, is_null
from uoplugin.rules.problems import Mistake, Problems, Unknown, quote, sentence
from uoplugin.rules.serials import SERIAL
from uoplugin.rules.signature import Parameter
from uoplugin.rules.terms import Condition, Name, Seconds, SkillName
from uoplugin.rules.variables import Timer, Variable
from uoplugin.world.things import Item, Mobile, Thing

MAX_FRIENDS = 1000
RESERVED = syntax.RESERVED | {"it", "me", "reply", "attackers", "hostiles", "party", "friends"}
"""The compiler knows these by their spelling. A stack's own name hides any other word."""


@dataclass(frozen=True, slots=True)
class Type:
    kind: Kind
    """As expressions see it."""
    accepts: tuple[Kind, ...]
    blank: Any = None
    """What a variable holds until it is set."""

    def parameter(self, name: str, *, required: bool = False) -> Parameter:
        return Parameter(name, self.accepts, required, None, kinds.is_thing(self.kind))


TYPES = {
    "number": Type(float, (float,), 0.0),
    "flag": Type(bool, (bool,), False),
    "text": Type(str, (str,), ""),
    "time": Type(float, (Seconds,), 0.0),
    "place": Type(Place, (Place, Spot, Name)),
    "direction": Type(Direction, (Direction,)),
    "spell": Type(Spell, (Spell,)),
    "skill": Type(SkillName, (SkillName,)),
    "item name": Type(ItemKind, (ItemKind,)),
    "amounts": Type(dict[ItemKind, int], (dict[ItemKind, int],), {}),
    "mobile": Type(Mobile, (Mobile,)),
    "item": Type(Item, (Item,)),
    "thing": Type(Thing, (Thing,)),
    "condition": Type(Condition, (Condition,)),
}

_TYPED = re.compile(r"([^=]*)=(.*)", re.DOTALL)
_NUMBER = re.compile(r"[+-]?[0-9.]+|0x[0-9a-f]+")
_NUMBER_OR_TIME = re.compile(r"[+-]?[0-9][0-9.]* ?(ms|s|m|h)?")


def named_entries(node: Node, example: str, problems: Problems) -> Iterator[tuple[str, Node]]:
    """The entries of a table whose keys are to be names in expressions."""
    if not isinstance(node, Table):
        problems.add(node.line, str(values.unexpected(node, f"names, such as `{example}`")))
        return
    for name, entry in node.entries.items():
        if not name.isidentifier() or name.startswith("_"):
            cause = "is not a name: use letters, digits and `_`, starting with a letter"
        elif name in RESERVED:
            cause = "has a meaning already; choose another name"
        else:
            yield name, entry.value
            continue
        problems.add(entry.key.line, f"{quote(entry.key.text)} {cause}")


def read_variable(name: str, node: Node) -> Variable:
    type_, argument = read_declaration(name, node, Context())
    if type_.kind is Condition:
        raise Mistake("a variable cannot hold a condition; make it a `flag`")
    if argument and not argument.is_fixed:
        raise Mistake(f"{quote(name)} must start as a plain value; a `set` step can work one out")
    initial = argument.fixed if argument else type_.blank
    canonical = repr((name, kinds.noun(type_.kind), argument and argument.canonical))
    return Variable(name, type_.kind, type_.accepts, initial, canonical)


def read_timer(name: str, node: Node) -> Timer:
    return Timer(name, values.read_seconds(node))


def read_declaration(name: str, node: Node, context: Context) -> tuple[Type, Argument | None]:
    """`TYPE`, `TYPE = VALUE`, or a value whose type is plain to see."""
    if not (type_ := _evident_type(node)):
        assert isinstance(node, Scalar)
        typed = _TYPED.fullmatch(node.text)
        type_ = _named_type(replace(node, text=typed[1]) if typed else node)
        if not typed:
            return type_, None
        text = typed[2].strip()
        is_wrapped = text[:1] + text[-1:] in ('""', "''", "[]") and type_.kind in (str, Place)
        node = replace(node, text=text[1:-1] if is_wrapped else text)
    if type_.kind is str and isinstance(node, Scalar) and not node.text:
        return type_, Argument.of("")
    return type_, read_argument(node, type_.parameter(name), context)


def read_friends(node: Node) -> frozenset[int | str]:
    items = values.read_words(node)
    if len(items) > MAX_FRIENDS:
        raise Mistake(f"there are more friends than the limit of {MAX_FRIENDS}")
    names = (values.read_word(item, "a name or a serial").casefold() for item in items)
    return frozenset(int(n, 16) if SERIAL.fullmatch(n) else " ".join(n.split()) for n in names)


def _evident_type(node: Node) -> Type | None:
    if isinstance(node, Sequence):
        return TYPES["place"]
    if isinstance(node, Table):
        return TYPES["place" if "x" in node.entries else "amounts"]
    word = node.text.strip().lower()
    if node.quoted:
        if word in values.TRUTHS or _NUMBER_OR_TIME.fullmatch(word):
            cause = f"leave out the quotes, or write {quote('text = ' + word)} if it is text"
            raise Mistake(f"{quote(node.text)} in quotes could be of two types; {cause}", node.line)
        return None if word.partition("=")[0].strip() in TYPES and "=" in word else TYPES["text"]
    if is_null(node):
        raise values.unexpected(node, "a type such as `mobile`, or a value such as `0`")
    if word in values.TRUTHS:
        return TYPES["flag"]
    if _NUMBER.fullmatch(word):
        return TYPES["number"]
    return TYPES["place" if "," in word else "time"] if word[0].isdigit() else None


def _named_type(node: Scalar) -> Type:
    try:
        return values.read_choice(node, TYPES, "type")
    except Unknown as unknown:
        advice = "A value needs its type, as in `spell = heal`, or quotes if it is text"
        raise Mistake(f"{sentence(str(unknown))} {advice}", node.line) from None

"""Reads personas that are written by hand."""

from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

from uoplugin.errors import UserError
from uoplugin.game import looks
from uoplugin.home.folders import Home
from uoplugin.home.names import misnamed, players_files, stack_key
from uoplugin.home.sections import Readers, prose, read_file_keys, read_section
from uoplugin.life.character.persona import HUMAN_VOICES, Kind, Role, Sex
from uoplugin.life.character.persona_tables import trades
from uoplugin.protocol.to_shard import LONGEST_SPEECH
from uoplugin.rules import values
from uoplugin.rules.document import read_document, read_source
from uoplugin.rules.nodes import Node, Scalar, Sequence
from uoplugin.rules.parse import keys_of
from uoplugin.rules.problems import Mistake, Problems, Unknown, quote

LONGEST_NAME, LONGEST_PHRASE, LONGEST_SENTENCE, LONGEST_STORY = 30, 60, 300, 1000
MOST_TRAITS, MOST_EXAMPLES = 8, 12
ANYONE = "anyone"

KINDS = {kind.value: kind for kind in Kind}
SEXES = {"male": Sex.MALE, "female": Sex.FEMALE, "man": Sex.MALE, "woman": Sex.FEMALE}


def find_role(home: Home, wanted: str, name: str, sex: Sex, town: str = "") -> Role:
    """For `persona: WANTED` in the settings: a file, else a trade, a kind or `anyone` to roll.

    The rest is as the character is found in the game, and the file's word wins. Raises `UserError`.
    """
    files = players_files(home.personas)
    if path := files.get(stack_key(wanted)):
        role = load_role(path)
    elif cause := misnamed(home.personas, wanted):
        raise UserError(f"unknown persona {quote(wanted)}: {cause}")
    else:
        try:
            role = Role("", **read_calling(Scalar(1, wanted), "persona", files))
        except Mistake as mistake:
            raise UserError(f"{mistake} (files go in {home.personas})") from None
    name, sex = role.name or name, role.sex or sex
    return replace(role, key=name.casefold(), name=name, sex=sex, found_in=town)


def is_persona(path: Path, source: bytes) -> bool:
    """Rather than a stack, which has a `name` too."""
    keys, ours = keys_of(source), persona_readers(Problems("")).keys() - {"name"}
    is_among_them = path.absolute().parent.name.lower() == "personas"
    return "instincts" not in keys and (is_among_them or not keys.isdisjoint(ours))


def load_role(path: Path) -> Role:
    """Raises a `UserError` that gives each mistake's line."""
    problems = Problems(str(path))
    with problems.at(1):
        role = read_role_file(path, persona_readers(problems), problems)
    problems.check()
    return role


def read_role_file(path: Path, readers: Readers, problems: Problems) -> Role:
    root = read_document(read_source(path), problems).root
    keys = read_file_keys(root, "keys such as `name:` and `trade:`", problems)
    return read_role(keys, f"personas/{stack_key(path.name)}", readers, problems)


def read_role(node: Node, key: str, readers: Readers, problems: Problems) -> Role:
    """`key` is for a role with no name."""
    role = Role(key, **read_section(node, readers, problems))
    if role.voice and role.kind not in (None, Kind.HUMAN):
        raise Mistake(f"a {role.kind} has its own `voice`; for a model, use `speech`", node.line)
    return replace(role, key=role.name.casefold()) if role.name else role


def read_calling(node: Node, what: str, others: Collection[str] = ()) -> dict[str, Any]:
    """The fields of a role for which only a trade or a kind is given."""
    options: dict[str, dict[str, Any]] = {
        ANYONE: {},
        **{trade: {"trade": trade} for trade in trades()},
        **{name: {"kind": kind} for name, kind in KINDS.items()},
    }
    try:
        return values.read_choice(node, options, what)
    except Unknown as unknown:
        raise unknown.among(others) from None


def persona_readers(problems: Problems) -> Readers:
    def traits(node: Node) -> tuple[str, ...]:
        words = Sequence(node.line, values.read_words(node))
        return tuple(values.read_each(words, prose(LONGEST_PHRASE), problems, MOST_TRAITS))

    def examples(node: Node) -> tuple[str, ...]:
        return tuple(values.read_each(node, prose(LONGEST_SPEECH), problems, MOST_EXAMPLES))

    return {
        "name": prose(LONGEST_NAME),
        "kind": lambda node: values.read_choice(node, KINDS, "kind"),
        "sex": lambda node: values.read_choice(node, SEXES, "sex"),
        "trade": _trade,
        "town": prose(LONGEST_NAME),
        "origin": prose(LONGEST_PHRASE),
        "traits": traits,
        "backstory": prose(LONGEST_STORY),
        "motive": prose(LONGEST_SENTENCE),
        "voice": lambda node: values.read_choice(node, {v: v for v in HUMAN_VOICES}, "voice"),
        "speech": prose(LONGEST_SENTENCE),
        "examples": examples,
        "looks": lambda node: read_section(node, _LOOKS, problems),
    }


def _trade(node: Node) -> str:
    """Any will do, but one of ours has tables."""
    try:
        return values.read_choice(node, {trade: trade for trade in trades()}, "trade")
    except Unknown:
        return prose(LONGEST_NAME)(node)


def _style(graphics: Collection[int]) -> Callable[[Node], int]:
    def read(node: Node) -> int:
        if (graphic := values.read_integer(node)) and graphic not in graphics:
            styles = ", ".join(f"0x{each:X}" for each in sorted(graphics))
            raise values.unexpected(node, f"0 for none, or one of {styles}")
        return graphic

    return read


def _hue(hues: range) -> Callable[[Node], int]:
    return values.between(hues[0], hues[-1])


_LOOKS: Readers = {
    "skin": _hue(looks.SKINS),
    "hair": _style({*looks.MENS_HAIR, *looks.WOMENS_HAIR}),
    "hair_hue": _hue(looks.HAIR_HUES),
    "beard": _style(looks.BEARDS),
    "shirt": _hue(looks.CLOTH_HUES),
    "trousers": _hue(looks.CLOTH_HUES),
}

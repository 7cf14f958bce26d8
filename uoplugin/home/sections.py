"""Reads a table of keys, each with a reader of its own, as settings, personas and towns have."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from uoplugin.home.settings_values import KEY_ADVICE
from uoplugin.rules import values
from uoplugin.rules.document import read_top_keys
from uoplugin.rules.nodes import Node, Table, is_null
from uoplugin.rules.problems import Consequence, Mistake, Problems

Readers = Mapping[str, Callable[[Node], Any]]

_NAME_FOR_A_KEY = re.compile(r"(\w*_|api)?(key|token|secret)")


def read_file_keys(root: Node | None, wanted: str, problems: Problems) -> Table:
    """All but the version, which is checked."""
    read_top_keys(root, root.entries if isinstance(root, Table) else (), wanted, problems)
    assert isinstance(root, Table)
    return replace(root, entries={k: v for k, v in root.entries.items() if k != "version"})


def read_table(node: Node, readers: Readers, problems: Problems) -> dict[str, Any]:
    """A key with no value counts as left out."""
    found = {}
    with problems.at(node.line):
        if not isinstance(node, Table):
            raise Mistake("expected `key: value` lines here, with a space after the colon")
        for name in list(filter(_NAME_FOR_A_KEY.fullmatch, node.entries)):
            problems.add(node.entries.pop(name).key.line, KEY_ADVICE)
        for key, value in values.read_keys(node, readers, problems).items():
            if not is_null(value):
                with problems.at(value.line):
                    found[key] = readers[key](value)
    return found


def read_section(node: Node, readers: Readers, problems: Problems, *needed: str) -> dict[str, Any]:
    """As `read_table`, but it gives all or nothing."""
    count = problems.count
    found = read_table(node, readers, problems)
    if problems.count > count:
        raise Consequence("a value is missing")
    for key in needed:
        if key not in found:
            raise Mistake(f"`{key}` is missing here", node.line)
    return found


def prose(longest: int) -> Callable[[Node], str]:
    """It may be written over several lines, and is read as one."""

    def read(node: Node) -> str:
        text = " ".join(values.printable(values.read_text(node)).split())
        if not 0 < len(text) <= longest:
            raise values.unexpected(node, f"text of up to {longest} characters")
        return text

    return read

"""Reads the home's settings.yaml."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from uoplugin.home.folders import Home
from uoplugin.reflexes.model_limits import GOLD_AN_HOUR
from uoplugin.rules.document import read_document, read_source
from uoplugin.rules.nodes import Node, Table, is_null
from uoplugin.rules.problems import Mistake, Problems, nearest_word, quoting_only
from uoplugin.rules.terms import Permission
from uoplugin.rules.values import (
    read_boolean,
    read_choices,
    read_integer,
    read_keys,
    read_seconds,
    read_word,
    unexpected,
)

VERSION = 1
KEY_ADVICE = (
    "put the key in a file of its own, and name that file with `api_key_file` under `mind:`"
)

_NAME_FOR_A_KEY = re.compile(r"(\w*_|api)?(key|token|secret)")
_KEY = re.compile(r"(?<![\w/\\.-])(sk-|gsk_|xai-|AIza)[\w-]{8}")

Readers = Mapping[str, Callable[[Node], Any]]


@dataclass(frozen=True, kw_only=True)
class MindSettings:
    model: str
    base_url: str = "https://api.openai.com/v1"
    api_key_file: Path | None = None
    api_key_env: str | None = None
    heartbeat: float = 30.0
    full_reference: bool = False
    timeout: float = 60.0
    allow: frozenset[Permission] = frozenset()
    gold_an_hour: int = GOLD_AN_HOUR


@dataclass(frozen=True, kw_only=True)
class Settings:
    stack: str = "survive"
    autostart: bool = False
    game_files: Path | None = None
    mind: MindSettings | None = None


def load_settings(home: Home) -> Settings:
    """The defaults if there is no file. Raises a `UserError` that gives each mistake's line."""
    if not os.path.lexists(home.settings):
        return Settings()
    with quoting_only(_is_no_secret):
        return _read_settings(home)


def _is_no_secret(text: str) -> bool:
    """People paste keys anywhere, so only our own words, or slips for them, are repeated."""
    ours = [*(field.name for field in (*fields(Settings), *fields(MindSettings))), *Permission]
    return bool(re.fullmatch("[A-Za-z_ -]+", text) and nearest_word(text, [*ours, "version"], 0.7))


def _read_settings(home: Home) -> Settings:
    problems = Problems(home.settings.name)
    root = read_document(read_source(home.settings), problems).root
    readers: Readers = {
        "version": _version,
        "stack": lambda node: _shown(node, "the name of a stack"),
        "autostart": read_boolean,
        "game_files": lambda node: _path(node, home),
        "mind": lambda node: _mind(node, home, problems),
    }
    if isinstance(root, Table):
        for field in fields(MindSettings):
            if stray := root.entries.pop(field.name, None):
                problems.add(stray.key.line, f"`{field.name}` belongs under `mind:`, indented")
    values = _read_table(root, readers, problems) if root else {}
    problems.check()
    values.pop("version", None)
    return Settings(**values)


def _read_table(node: Node, readers: Readers, problems: Problems) -> dict[str, Any]:
    """A key with no value counts as left out."""
    values = {}
    with problems.at(node.line):
        if not isinstance(node, Table):
            raise Mistake("expected `key: value` lines here, with a space after the colon")
        for name in list(filter(_NAME_FOR_A_KEY.fullmatch, node.entries)):
            problems.add(node.entries.pop(name).key.line, KEY_ADVICE)
        for key, value in read_keys(node, readers, problems).items():
            if not is_null(value):
                with problems.at(value.line):
                    values[key] = readers[key](value)
    return values


def _mind(node: Node, home: Home, problems: Problems) -> MindSettings:
    readers: Readers = {
        "base_url": _address,
        "model": lambda node: _shown(node, "the name of a model"),
        "api_key_file": lambda node: _path(node, home),
        "api_key_env": lambda node: read_word(node, "the name of an environment variable"),
        "heartbeat": _duration,
        "full_reference": read_boolean,
        "timeout": _duration,
        "allow": lambda node: read_choices(node, {p.value: p for p in Permission}, "permission"),
        "gold_an_hour": _gold,
    }
    values = _read_table(node, readers, problems)
    problems.check()
    if "model" not in values:
        raise Mistake("the mind needs a `model`")
    if "api_key_file" in values and "api_key_env" in values:
        raise Mistake("give `api_key_file` or `api_key_env`, not both")
    return MindSettings(**values)


def _shown(node: Node, wanted: str) -> str:
    """A value that later messages repeat."""
    text = read_word(node, wanted)
    if _KEY.search(text):
        raise Mistake(f"expected {wanted}, found what looks like a key; {KEY_ADVICE}")
    return text


def _version(node: Node) -> None:
    if read_integer(node) != VERSION:
        raise unexpected(node, f"version {VERSION}, the only one that this uoplugin reads")


def _path(node: Node, home: Home) -> Path:
    text = _shown(node, "a path")
    if not text.isprintable():
        raise Mistake("a backslash in double quotes is an escape; write the path without quotes")
    return home.path / os.path.expanduser(text)  # noqa: PTH111 (Path's raises for `~nobody`)


def _duration(node: Node) -> float:
    if not (seconds := read_seconds(node)):
        raise unexpected(node, "a time longer than zero")
    return seconds


def _gold(node: Node) -> int:
    if (gold := read_integer(node)) < 0:
        raise unexpected(node, "an amount of gold, 0 or more")
    return gold


def _address(node: Node) -> str:
    text = read_word(node, "an address")
    try:
        parts = urlsplit(text)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        # The value is not shown, since it may hold a key.
        raise Mistake("`base_url` must be an address such as http://127.0.0.1:11434/v1")
    return text

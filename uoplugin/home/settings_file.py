"""Reads the home's settings.yaml."""

import os
import re
from collections.abc import Sequence
from dataclasses import fields

from uoplugin.home.folders import Home
from uoplugin.home.hotkeys import read_hotkeys, read_panel
from uoplugin.home.sections import Readers, read_table
from uoplugin.home.settings import (
    EFFORTS,
    ApiSettings,
    Asking,
    MindSettings,
    Prices,
    Sense,
    Settings,
)
from uoplugin.home.settings_models import mind_readers, read_embeddings, read_mind
from uoplugin.home.settings_values import (
    read_at_least,
    read_day,
    read_path,
    read_port,
    read_shown,
)
from uoplugin.rules.document import check_version, read_document, read_source
from uoplugin.rules.nodes import Node, Table
from uoplugin.rules.problems import Mistake, Problems, nearest_word, quoting_only
from uoplugin.rules.terms import Permission
from uoplugin.rules.values import read_boolean, unexpected

_API_READERS: Readers = {"port": read_port, "trust_scripts": read_boolean}


def load_settings(home: Home) -> Settings:
    """The defaults if there is no file. Raises a `UserError` that gives each mistake's line."""
    if not os.path.lexists(home.settings):
        return Settings()
    with quoting_only(is_no_secret):
        return _read_settings(home)


def is_no_secret(text: str, more: Sequence[str] = ()) -> bool:
    """People paste keys anywhere, so only our own words, or slips for them, are repeated."""
    tables = Settings, MindSettings, Prices, ApiSettings
    keys = [key.name for table in tables for key in fields(table)]
    ours = [*keys, *more, "version", *Permission, *Asking, *Sense, *EFFORTS]
    return bool(re.fullmatch("[A-Za-z_ -]+", text) and nearest_word(text, ours, 0.7))


def _read_settings(home: Home) -> Settings:
    problems = Problems(home.settings.name)
    root = read_document(read_source(home.settings), problems).root
    with problems.at(1):
        check_version(root)
    problems.check()
    readers: Readers = {
        "version": lambda node: None,
        "stack": lambda node: read_shown(node, "the name of a stack"),
        "autostart": read_boolean,
        "panel": read_panel,
        "hotkeys": lambda node: read_hotkeys(node, problems),
        "game_files": lambda node: read_path(node, home),
        "recordings_mb": lambda node: read_at_least(0, node, "a number of megabytes"),
        "mind": lambda node: read_mind(node, home, problems),
        "api": lambda node: _api(node, problems),
        "persona": lambda node: read_shown(node, "a persona's file, a trade, or `anyone`"),
        "day": read_day,
        "embeddings": lambda node: node,  # Read below, since it follows the mind.
    }
    if isinstance(root, Table):
        for section, keys in ("mind", mind_readers(home, problems)), ("api", _API_READERS):
            for key in keys:
                if stray := root.entries.pop(key, None):
                    problems.add(stray.key.line, f"`{key}` belongs under `{section}:`, indented")
    values = read_table(root, readers, problems) if root else {}
    if node := values.get("embeddings"):
        with problems.at(node.line):
            values["embeddings"] = read_embeddings(node, home, values.get("mind"), problems)
    problems.check()
    values.pop("version", None)
    if "mind" in values and not values["mind"].model:
        values["agent"] = values.pop("mind")
    return Settings(**values)


def _api(node: Node, problems: Problems) -> ApiSettings:
    if not isinstance(node, Table):
        raise unexpected(node, "a port, as in `api: {port: 9000}`")
    if "token" in node.entries:
        raise Mistake("the server makes its own token; `trust_scripts: true` waives it for scripts")
    return ApiSettings(**read_table(node, _API_READERS, problems))

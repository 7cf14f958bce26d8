"""Reads the home's settings.yaml."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import StrEnum, auto
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from uoplugin.home.folders import Home
from uoplugin.home.hotkeys import PANEL_AT, STOP_KEYS, Hotkey, read_hotkeys, read_panel
from uoplugin.home.settings_values import (
    KEY_ADVICE,
    read_address,
    read_at_least,
    read_day,
    read_duration,
    read_model_name,
    read_path,
    read_port,
    read_price,
    read_shown,
)
from uoplugin.reflexes.model_limits import GOLD_AN_HOUR
from uoplugin.rules.document import read_document, read_source
from uoplugin.rules.nodes import Node, Scalar, Table, is_null
from uoplugin.rules.problems import Consequence, Mistake, Problems, nearest_word, quoting_only
from uoplugin.rules.terms import Permission
from uoplugin.rules.values import (
    TRUTHS,
    read_boolean,
    read_choice,
    read_choices,
    read_integer,
    read_keys,
    read_word,
    unexpected,
)

VERSION = 1
LOCAL_CONTEXT = 4096
"""The tokens that Ollama gives a model by default."""
HOSTED_CONTEXT = 32768
HOSTED = ("api.openai.com", "api.anthropic.com", "openrouter.ai")
EFFORTS = ("none", "minimal", "low", "medium", "high")
AGENT_KEYS = ("allow", "gold_an_hour", "rehearse")
"""Those under `mind:` that need no model, since they bind an agent too."""

_NAME_FOR_A_KEY = re.compile(r"(\w*_|api)?(key|token|secret)")

Readers = Mapping[str, Callable[[Node], Any]]
_API_READERS: Readers = {"port": read_port, "trust_scripts": read_boolean}


class Asking(StrEnum):
    """How a model gives its commands: as tool calls, as JSON held to a schema, or as text."""

    AUTO = auto()
    TOOLS = auto()
    JSON = auto()
    TEXT = auto()


class Sense(StrEnum):
    SOCIAL = auto()
    SPATIAL = auto()
    COMBAT = auto()


@dataclass(frozen=True)
class Prices:
    """In dollars, for a million tokens."""

    input: float
    output: float
    cached: float | None = None


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
    model: str
    base_url: str = "https://api.openai.com/v1"
    api_key_file: Path | None = None
    api_key_env: str | None = None
    timeout: float = 60.0
    asking: Asking = Asking.AUTO
    reasoning: str | None = None
    context: int = 0
    """In tokens. 0 stands for what is usual at that address."""
    prices: Prices | None = None
    section: str = "mind"
    """Where the file has these settings, for messages."""

    def __post_init__(self) -> None:
        if not self.context:
            object.__setattr__(self, "context", HOSTED_CONTEXT if self.is_hosted else LOCAL_CONTEXT)

    @property
    def hostname(self) -> str:
        return urlsplit(self.base_url).hostname or ""

    @property
    def is_hosted(self) -> bool:
        return self.hostname in HOSTED


@dataclass(frozen=True, kw_only=True)
class MindSettings(ModelSettings):
    heartbeat: float = 30.0
    allow: frozenset[Permission] = frozenset()
    gold_an_hour: int = GOLD_AN_HOUR
    calls_an_hour: int = 300
    tokens_an_hour: int = 600_000
    rehearse: bool = True
    own_goals: bool = False
    triage: ModelSettings | None = None
    observers: Mapping[Sense, ModelSettings] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class ApiSettings:
    port: int = 9000
    """0 lets the system choose."""
    trust_scripts: bool = False
    """Whether the fork's routes act without the token."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    stack: str = "survive"
    autostart: bool = False
    panel: tuple[int, int] | None = PANEL_AT
    hotkeys: tuple[Hotkey, ...] = STOP_KEYS
    game_files: Path | None = None
    recordings_mb: int = 200
    mind: MindSettings | None = None
    agent: MindSettings = field(default_factory=lambda: MindSettings(model=""))
    """What is under `mind:`, if that names no model."""
    api: ApiSettings | None = None
    persona: str = ""
    day: float | None = None
    """In seconds. None stands for ServUO's."""
    embeddings: ModelSettings | None = None

    @property
    def any_mind(self) -> MindSettings:
        return self.mind or self.agent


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
    readers: Readers = {
        "version": _version,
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
        for section, keys in ("mind", _mind_readers(home, problems)), ("api", _API_READERS):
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


def read_table(node: Node, readers: Readers, problems: Problems) -> dict[str, Any]:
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


def read_section(node: Node, readers: Readers, problems: Problems, *needed: str) -> dict[str, Any]:
    """As `read_table`, but it gives all or nothing."""
    count = problems.count
    values = read_table(node, readers, problems)
    if problems.count > count:
        raise Consequence("a value is missing")
    for key in needed:
        if key not in values:
            raise Mistake(f"`{key}` is missing here", node.line)
    return values


def _model_readers(home: Home, problems: Problems) -> Readers:
    return {
        "base_url": read_address,
        "model": read_model_name,
        "api_key_file": lambda node: read_path(node, home),
        "api_key_env": lambda node: read_word(node, "the name of an environment variable"),
        "timeout": read_duration,
        "asking": lambda node: read_choice(node, {a.value: a for a in Asking}, "way of asking"),
        "reasoning": lambda node: read_choice(node, {e: e for e in EFFORTS}, "effort"),
        "context": lambda node: read_at_least(2048, node, "a number of tokens"),
        "prices": lambda node: _prices(node, problems),
    }


def _mind_readers(home: Home, problems: Problems) -> Readers:
    model = _model_readers(home, problems)

    def aide(node: Node) -> dict[str, Any]:
        return _read_aide(node, model, "a triage model or an observer", problems)

    def observers(node: Node) -> dict[str, Any]:
        if not isinstance(node, Table):
            raise Mistake("expected a model for each observer, as in `observers: {social: MODEL}`")
        return read_table(node, dict.fromkeys(Sense, aide), problems)

    return {
        **model,
        "heartbeat": read_duration,
        "allow": lambda node: read_choices(node, {p.value: p for p in Permission}, "permission"),
        "gold_an_hour": lambda node: read_at_least(0, node, "an amount of gold"),
        "calls_an_hour": lambda node: read_at_least(1, node, "a number of calls"),
        "tokens_an_hour": lambda node: read_at_least(1, node, "a number of tokens"),
        "rehearse": read_boolean,
        "own_goals": read_boolean,
        "triage": aide,
        "observers": observers,
    }


def _read_model(node: Node, readers: Readers, owner: str, problems: Problems) -> dict[str, Any]:
    values = read_table(node, readers, problems)
    problems.check()
    if "model" not in values:
        raise Mistake(f"{owner} needs a `model`")
    if "api_key_file" in values and "api_key_env" in values:
        raise Mistake("give `api_key_file` or `api_key_env`, not both")
    return values


def read_mind(node: Node, home: Home, problems: Problems) -> MindSettings:
    readers = _mind_readers(home, problems)
    if isinstance(node, Table) and node.entries.keys() <= set(AGENT_KEYS):
        return MindSettings(model="", **read_table(node, readers, problems))
    values = _read_model(node, readers, "the mind", problems)
    if "triage" in values:
        values["triage"] = _inherit(values["triage"], values, "mind.triage")
    values["observers"] = {
        Sense(sense): _inherit(own, values, f"mind.observers.{sense}")
        for sense, own in values.get("observers", {}).items()
    }
    return MindSettings(**values)


def read_embeddings(
    node: Node, home: Home, mind: MindSettings | None, problems: Problems
) -> ModelSettings:
    """As with the mind's aides, its address and key are the mind's unless it has its own."""
    own = _read_aide(node, _model_readers(home, problems), "`embeddings`", problems)
    return _inherit(own, vars(mind or MindSettings(model="")), "embeddings")


def _read_aide(node: Node, readers: Readers, owner: str, problems: Problems) -> dict[str, Any]:
    if isinstance(node, Scalar):
        if node.text.lower() in (*TRUTHS, "none"):
            raise Mistake("expected the name of a model; to do without one, remove the line")
        return {"model": read_model_name(node)}
    return _read_model(node, readers, owner, problems)


def _inherit(own: dict[str, Any], mind: dict[str, Any], section: str) -> ModelSettings:
    """Nothing is handed on to another address, least of all the key."""
    address = mind.get("base_url", ModelSettings.base_url)
    shared = []
    if own.get("base_url", address).rstrip("/") == address.rstrip("/"):
        shared += ["base_url", "timeout"]
        if own.keys().isdisjoint(["api_key_file", "api_key_env"]):
            shared += ["api_key_file", "api_key_env"]
        if own["model"] == mind["model"]:
            shared += ["asking", "reasoning", "context", "prices"]
    return ModelSettings(**{key: mind[key] for key in shared if key in mind} | own, section=section)


def _prices(node: Node, problems: Problems) -> Prices:
    wanted = "prices for a million tokens, as in `prices: {input: 1, output: 5}`"
    if not isinstance(node, Table):
        raise unexpected(node, wanted)
    values = read_table(node, {key.name: read_price for key in fields(Prices)}, problems)
    problems.check()
    if not values.keys() >= {"input", "output"}:
        raise Mistake(f"expected both {wanted}")
    return Prices(**values)


def _api(node: Node, problems: Problems) -> ApiSettings:
    if not isinstance(node, Table):
        raise unexpected(node, "a port, as in `api: {port: 9000}`")
    if "token" in node.entries:
        raise Mistake("the server makes its own token; `trust_scripts: true` waives it for scripts")
    return ApiSettings(**read_table(node, _API_READERS, problems))


def _version(node: Node) -> None:
    if read_integer(node) != VERSION:
        raise unexpected(node, f"version {VERSION}, the only one that this uoplugin reads")

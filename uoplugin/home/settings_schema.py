"""The JSON Schema with which editors complete and check settings.yaml."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Any, get_type_hints

from uoplugin.home.settings import (
    AGENT_KEYS,
    EFFORTS,
    Asking,
    EmbeddingSettings,
    MindSettings,
    ModelSettings,
    Sense,
    Settings,
)
from uoplugin.rules import kinds
from uoplugin.rules.document import VERSION
from uoplugin.rules.editor_schema import DRAFT
from uoplugin.rules.editor_values import (
    NOTHING,
    SCALAR,
    described,
    one_of,
    several,
    table,
    text_like,
    time,
    truth,
    unless,
)
from uoplugin.rules.schema import Schema, list_of
from uoplugin.rules.terms import Permission

MEANINGS = {
    "version": "The version of this format.",
    "stack": "The stack to play: `instincts/NAME.yaml` in the home, else the shipped one.",
    "autostart": "`true` plays from login, and `false` waits for `@go`.",
    "panel": "The small window in the game: `false`, or where it first shows, as in `[640, 60]`.",
    "hotkeys": "Keys, each with a command, a routine or steps, as in `f9: go`.",
    "game_files": "The folder of the game's map and text files, without quotes.",
    "recordings_mb": "The megabytes of disk that the flight recorder may fill.",
    "api": "Switches on the dashboard and the API, for this computer only.",
    "port": "0 takes any that is free.",
    "trust_scripts": "Whether the fork's scripts may act without the token.",
    "mind": "The model that supervises. Without it the instincts play alone.",
    "persona": "Who the character is: `personas/NAME.yaml` in the home, a trade, or `anyone`.",
    "day": "How long a persona's game day lasts.",
    "embeddings": "A model that finds a persona's lore by its meaning.",
    "model": "The model's name at that endpoint.",
    "base_url": "Any OpenAI-compatible endpoint. By default, OpenAI's.",
    "api_key_file": "A file that holds only the key. The key itself never goes in the settings.",
    "api_key_env": "The name of an environment variable that holds the key.",
    "timeout": "How long one answer may take.",
    "asking": "How the model gives its commands.",
    "reasoning": "Sent as `reasoning_effort`.",
    "context": "The tokens that the server gives the model.",
    "prices": "Dollars for a million tokens, to show the spend as money.",
    "input": "For tokens that are sent.",
    "output": "For tokens of the answer.",
    "cached": "For tokens that the server has cached.",
    "heartbeat": "How often the mind looks in.",
    "allow": "What the model may do beyond the rules of play.",
    "gold_an_hour": "What it may spend at vendors without `spend`.",
    "calls_an_hour": "The limit for all the models together.",
    "tokens_an_hour": "The limit for all of the mind's models together, or for the embeddings.",
    "rehearse": "Whether a rewrite is tried on the practice shard before it goes live.",
    "own_goals": "Whether it may choose what to do when it has no order.",
    "triage": "A model that judges whether a remark is worth stopping for.",
    "observers": "Models that each watch one side of the game.",
    **{sense.value: f"The model that watches the {sense} side." for sense in Sense},
}

_NOT_IN_THE_FILE = ("section", "agent")
_NUMBER = text_like(r"^\$?[0-9][0-9,._ ]*$", "a number", "number")
_BY_TYPE = {bool: truth(), int: _NUMBER, float: _NUMBER}


def settings_schema(stacks: str) -> Schema:
    """`stacks` is the address of the stacks' schema, which has a hotkey's steps."""
    aide: Schema = {"if": {"type": "object"}, "then": {"$ref": "#/$defs/model"}, "else": SCALAR}
    by_key: dict[str, Schema] = {
        "panel": {"if": {"type": "array"}, "then": list_of(_NUMBER, 2, 2), "else": truth()},
        "hotkeys": {"type": "object", "additionalProperties": {"$ref": f"{stacks}#/$defs/steps"}},
        "base_url": text_like("^[Hh][Tt][Tt][Pp][Ss]?://", "an address that starts with http"),
        "day": time(),
        "timeout": time(),
        "heartbeat": time(),
        "asking": one_of(list(Asking), "a way of asking"),
        "reasoning": one_of(EFFORTS, "an effort"),
        "allow": several(one_of(list(Permission), "a permission")),
        "triage": aide,
        "embeddings": aide | {"then": {"$ref": "#/$defs/embeddings"}},
        "observers": table({sense.value: _key(sense, aide) for sense in Sense}),
    }
    mind = _section(MindSettings, by_key)
    for_an_agent = {"propertyNames": {"enum": [*AGENT_KEYS]}}
    by_key["mind"] = mind | {"then": {"if": for_an_agent, "else": mind["then"]}}
    whole = _section(Settings, by_key, version={"enum": [VERSION, str(VERSION)]})
    return {
        "$schema": DRAFT,
        **whole,
        "type": ["object", "null"],
        "$defs": {
            "model": _section(ModelSettings, by_key),
            "embeddings": _section(EmbeddingSettings, by_key),
        },
    }


def _section(settings: Any, by_key: Mapping[str, Schema], **more: Schema) -> Schema:
    hints, keys, required = get_type_hints(settings), dict(more), []
    for field in fields(settings):
        if field.name not in _NOT_IN_THE_FILE:
            keys[field.name] = by_key.get(field.name) or _of_type(hints[field.name], by_key)
            required += [field.name] if field.default is field.default_factory is MISSING else []
    return table({name: _key(name, each) for name, each in keys.items()}, required)


def _of_type(hint: Any, by_key: Mapping[str, Schema]) -> Schema:
    kind = kinds.members(hint)[0]
    return _section(kind, by_key) if is_dataclass(kind) else _BY_TYPE.get(kind, SCALAR)


def _key(name: str, value: Schema) -> Schema:
    """A key with no value counts as left out."""
    return described(MEANINGS.get(name, ""), unless(NOTHING, value))

"""Reads `mind:` and `embeddings:`, in the settings or in a town's file."""

from dataclasses import fields
from typing import Any

from uoplugin.home.folders import Home
from uoplugin.home.sections import Readers, read_table
from uoplugin.home.settings import (
    AGENT_KEYS,
    EFFORTS,
    Asking,
    EmbeddingSettings,
    MindSettings,
    ModelSettings,
    Prices,
    Sense,
)
from uoplugin.home.settings_values import (
    read_address,
    read_at_least,
    read_duration,
    read_model_name,
    read_path,
    read_price,
)
from uoplugin.rules.nodes import Node, Scalar, Table
from uoplugin.rules.problems import Mistake, Problems
from uoplugin.rules.terms import Permission
from uoplugin.rules.values import (
    TRUTHS,
    read_boolean,
    read_choice,
    read_choices,
    read_word,
    unexpected,
)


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


def mind_readers(home: Home, problems: Problems) -> Readers:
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
        "tokens_an_hour": _tokens_an_hour,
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
    readers = mind_readers(home, problems)
    if isinstance(node, Table) and node.entries.keys() <= set(AGENT_KEYS):
        return MindSettings(model="", **read_table(node, readers, problems))
    values = _read_model(node, readers, "the mind", problems)
    if "triage" in values:
        values["triage"] = ModelSettings(
            **_inherit(values["triage"], values), section="mind.triage"
        )
    values["observers"] = {
        Sense(sense): ModelSettings(**_inherit(own, values), section=f"mind.observers.{sense}")
        for sense, own in values.get("observers", {}).items()
    }
    return MindSettings(**values)


def read_embeddings(
    node: Node, home: Home, mind: MindSettings | None, problems: Problems
) -> EmbeddingSettings:
    """As with the mind's aides, its address and key are the mind's unless it has its own."""
    readers = {**_model_readers(home, problems), "tokens_an_hour": _tokens_an_hour}
    own = _read_aide(node, readers, "`embeddings`", problems)
    return EmbeddingSettings(**_inherit(own, vars(mind or MindSettings(model=""))))


def _read_aide(node: Node, readers: Readers, owner: str, problems: Problems) -> dict[str, Any]:
    if isinstance(node, Scalar):
        if node.text.lower() in (*TRUTHS, "none"):
            raise Mistake("expected the name of a model; to do without one, remove the line")
        return {"model": read_model_name(node)}
    return _read_model(node, readers, owner, problems)


def _inherit(own: dict[str, Any], mind: dict[str, Any]) -> dict[str, Any]:
    """Nothing is handed on to another address, least of all the key."""
    address = mind.get("base_url", ModelSettings.base_url)
    shared = []
    if own.get("base_url", address).rstrip("/") == address.rstrip("/"):
        shared += ["base_url", "timeout"]
        if own.keys().isdisjoint(["api_key_file", "api_key_env"]):
            shared += ["api_key_file", "api_key_env"]
        if own["model"] == mind["model"]:
            shared += ["asking", "reasoning", "context", "prices"]
    return {key: mind[key] for key in shared if key in mind} | own


def _tokens_an_hour(node: Node) -> int:
    return read_at_least(1, node, "a number of tokens")


def _prices(node: Node, problems: Problems) -> Prices:
    wanted = "prices for a million tokens, as in `prices: {input: 1, output: 5}`"
    if not isinstance(node, Table):
        raise unexpected(node, wanted)
    values = read_table(node, {key.name: read_price for key in fields(Prices)}, problems)
    problems.check()
    if not values.keys() >= {"input", "output"}:
        raise Mistake(f"expected both {wanted}")
    return Prices(**values)

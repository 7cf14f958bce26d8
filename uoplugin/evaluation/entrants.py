"""Who is to play, from the settings and the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from uoplugin.errors import UserError
from uoplugin.evaluation.results import Entrant
from uoplugin.evaluation.ways import Way
from uoplugin.home.folders import Home
from uoplugin.home.settings import Asking, ModelSettings
from uoplugin.home.settings_file import load_settings
from uoplugin.home.settings_values import read_address
from uoplugin.rules.nodes import Scalar
from uoplugin.rules.problems import Mistake
from uoplugin.rules.values import read_choice


def choose_models(
    home: Home,
    names: Sequence[str],
    askings: Sequence[str],
    base_url: str | None,
    changes: Mapping[str, Any],
) -> list[ModelSettings]:
    """Each model in each way of asking. Of the `changes`, None leaves a setting as it is."""
    try:
        address = base_url and read_address(Scalar(0, base_url))
        ways = [read_choice(Scalar(0, w), {a: a for a in Asking}, "way of asking") for w in askings]
    except Mistake as mistake:
        raise UserError(str(mistake).replace("`base_url`", "--base-url")) from mistake
    own = load_settings(home).mind
    if own and (not address or address.rstrip("/") == own.base_url.rstrip("/")):
        base = ModelSettings(**model_part(own))
    elif address and names:
        base = ModelSettings(model="", base_url=address)  # The settings' key is not for it.
    elif address or names or askings:
        raise UserError("Give both --model and --base-url, for a model that the settings lack.")
    else:
        return []
    base = replace(base, **{key: value for key, value in changes.items() if value is not None})
    if changes.get("api_key_env"):
        base = replace(base, api_key_file=None)
    return [
        replace(base, model=name, asking=way, prices=base.prices if name == base.model else None)
        for name in names or [base.model]
        for way in ways or [base.asking]
    ]


def choose_entrants(ways: Sequence[Way], models: Sequence[ModelSettings]) -> list[Entrant]:
    """With no ways given, all that can be played."""
    if not models and set(ways) - {Way.FIXED}:
        raise UserError("That way needs a model: `mind:` in the settings, --model or --stand-in.")
    entrants = (
        Entrant(way, model)
        for way in ways or (Way.FIXED, Way.SYSTEM, Way.PER_ACTION)
        for model in ([None] if way is Way.FIXED else models)
    )
    return list(dict.fromkeys(entrants))


def model_part(settings: ModelSettings) -> dict[str, Any]:
    return {field.name: getattr(settings, field.name) for field in fields(ModelSettings)}

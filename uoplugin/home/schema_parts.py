"""What the schemas of a town's file are put together from."""

from collections.abc import Iterable, Mapping

from uoplugin.rules.editor_values import NOTHING, described, table, text_like, unless
from uoplugin.rules.schema import Schema

Keys = Mapping[str, tuple[Schema, str]]
"""Each with its value and its meaning."""

NUMBER = text_like(r"^[-+]?[0-9.][0-9a-fA-FxX,._ ]*%?$", "a number", "number")


def keyed(keys: Keys, required: Iterable[str] = ()) -> Schema:
    """A key with no value counts as left out."""
    values = {key: described(text, unless(NOTHING, value)) for key, (value, text) in keys.items()}
    return table(values, required)


def table_or(other: Schema, keys: Schema) -> Schema:
    return {"if": {"type": "object"}, "then": keys, "else": other, "anyOf": [keys, {}]}


def one_or_more(member: Schema) -> Schema:
    return {"items": member} | unless({"type": "array"}, member)

"""The single values of settings.yaml. No message repeats what may be a key."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from uoplugin.home.folders import Home
from uoplugin.rules.nodes import Node, Scalar
from uoplugin.rules.problems import Mistake
from uoplugin.rules.values import read_integer, read_number, read_seconds, read_word, unexpected

SHORTEST_DAY = 60.0
KEY_ADVICE = (
    "put the key in a file of its own, and name that file with `api_key_file` under `mind:`"
)

_KEY = re.compile(r"(?<![\w/\\.-])(sk-|gsk_|xai-|AIza)[\w-]{8}")


def read_shown(node: Node, wanted: str) -> str:
    """A value that later messages repeat."""
    text = read_word(node, wanted)
    if _KEY.search(text):
        raise Mistake(f"expected {wanted}, found what looks like a key; {KEY_ADVICE}")
    return text


def read_model_name(node: Node) -> str:
    return read_shown(node, "the name of a model")


def read_path(node: Node, home: Home) -> Path:
    text = read_shown(node, "a path")
    if not text.isprintable():
        raise Mistake("a backslash in double quotes is an escape; write the path without quotes")
    return home.path / os.path.expanduser(text)  # noqa: PTH111 (Path's raises for `~nobody`)


def read_duration(node: Node) -> float:
    if not (seconds := read_seconds(node)):
        raise unexpected(node, "a time longer than zero")
    return seconds


def read_day(node: Node) -> float:
    if (seconds := read_seconds(node)) < SHORTEST_DAY:
        raise unexpected(node, "a day of 1m or more")
    return seconds


def read_at_least(least: int, node: Node, wanted: str) -> int:
    text = read_word(node, wanted)
    if re.fullmatch(r"\d{1,3}([,._ ]\d{3})+", text):
        node = Scalar(node.line, re.sub(r"\D", "", text))
    if (number := read_integer(node)) < least:
        raise unexpected(node, f"{wanted}, {least} or more")
    return number


def read_port(node: Node) -> int:
    if (port := read_integer(node)) and not 1024 <= port <= 65535:
        raise unexpected(node, "a port from 1024 to 65535, or 0 for any that is free")
    return port


def read_price(node: Node) -> float:
    if (price := read_number(Scalar(node.line, read_word(node, "a price").lstrip("$")))) < 0:
        raise unexpected(node, "a price, 0 or more")
    return price


def read_address(node: Node) -> str:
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

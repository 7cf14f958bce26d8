"""Finding the API key.

No message repeats the value of a setting: people paste the key itself into them.
"""

import json
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings

LONGEST_KEY = 4096


def find_key(settings: MindSettings, home: Home) -> str | None:
    """The key that the settings name, if they name one. Only OpenAI gets OPENAI_API_KEY unasked."""
    if settings.api_key_file:
        path = home.path / settings.api_key_file
        return _checked(_read(path, home), "the file that mind.api_key_file names")
    if settings.api_key_env:
        value = os.environ.get(settings.api_key_env, "")
        return _checked(value, "the environment variable that mind.api_key_env names")
    address = urlsplit(settings.base_url)
    if (address.scheme, address.hostname) == ("https", "api.openai.com"):
        value = os.environ.get("OPENAI_API_KEY", "")
        return _checked(value, "OPENAI_API_KEY, which is used when mind.api_key_file is not set,")
    return None


def _read(path: Path, home: Home) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(4 * LONGEST_KEY)
    except OSError as error:
        raise UserError(
            f"the file that mind.api_key_file names cannot be read ({error.strerror})."
            f" A relative path starts at {home.path}."
        ) from None
    return data.decode(json.detect_encoding(data), errors="replace")


def _checked(text: str, source: str) -> str:
    key = text.strip().strip("\"'")  # The Windows prompt keeps quotes in `echo` and `set`.
    if not key:
        raise UserError(f"{source} holds no key.")
    if len(key) > LONGEST_KEY or not re.fullmatch(r"[!-~]+", key):
        raise UserError(f"{source} must hold the key and nothing else.")
    return key

"""Client versions, and those at which packets changed."""

import re
from typing import NamedTuple

from uoplugin.errors import UserError

_VERSION = re.compile(r"(\d{1,3})\.(\d{1,3})\.(\d{1,3})(?:\.(\d{1,3})|([a-z]))?")


class ClientVersion(NamedTuple):
    major: int
    minor: int
    revision: int
    patch: int = 0

    @classmethod
    def parse(cls, text: str) -> "ClientVersion":
        """From `7.0.102.3`, or from the older `5.0.8j`, where `a` is patch 1."""
        match = _VERSION.fullmatch(text.strip().lower())
        if not match:
            raise UserError(f"{text[:40]!r} is not a client version such as 7.0.102.3 or 5.0.8j")
        major, minor, revision, number, letter = match.groups()
        patch = ord(letter) - ord("a") + 1 if letter else int(number or 0)
        return cls(int(major), int(minor), int(revision), patch)

    def __str__(self) -> str:
        return ".".join(map(str, self))


OLDEST = ClientVersion(0, 0, 0)
CONTAINER_GRID = ClientVersion(6, 0, 1, 7)
EXTENDED_CAST = ClientVersion(6, 0, 14, 2)
STYGIAN_ABYSS = ClientVersion(7, 0, 0)
HIGH_SEAS = ClientVersion(7, 0, 9)
WORN_HUES = ClientVersion(7, 0, 33, 1)
LATEST = ClientVersion(7, 0, 102, 3)

"""Reading recordings: JSON lines of packets, notes and the true state (docs/recordings.md)."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from uoplugin.errors import UserError
from uoplugin.protocol.version import ClientVersion
from uoplugin.records.lines import FORMAT
from uoplugin.reflexes import trace
from uoplugin.rules.terms import Channel

MAX_LINE = 4 << 20
"""Characters."""

_PASSWORD_PACKETS = (b"\x80", b"\x91")


@dataclass(frozen=True, slots=True)
class RecordedPacket:
    time: float
    incoming: bool
    data: bytes = field(repr=False)
    by: str = ""
    """The instinct that sent it, if the player did not."""


@dataclass(frozen=True, slots=True)
class Note:
    time: float
    text: str


@dataclass(frozen=True, slots=True)
class Truth:
    time: float
    state: dict[str, Any]
    line: int


@dataclass(frozen=True, slots=True)
class Height:
    time: float
    z: int


@dataclass(frozen=True, slots=True)
class Holders:
    time: float
    names: dict[Channel, str]


Entry = RecordedPacket | Note | Truth | Height | Holders | trace.Entry


class Recording:
    """Iterate over it for its entries, which are read as they are needed.

    Bad input raises `UserError` with the file and the line. Packets that hold a password are
    skipped, and no message quotes the file.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        number, first = next(self._objects(), (1, {}))
        meta = first.get("meta")
        if isinstance(meta, dict) and meta.get("format", FORMAT) != FORMAT:
            raise self._error(number, f"only format {FORMAT} can be read: upgrade uoplugin")
        if not isinstance(meta, dict) or not isinstance(meta.get("client"), str):
            raise self._error(number, 'a recording starts with {"meta": {"client": "7.0.102.3"}}')
        try:
            self.version = ClientVersion.parse(meta["client"])
        except UserError as error:
            raise self._error(number, str(error)) from error
        self.meta: dict[str, Any] = meta
        self.starts: float = meta.get("starts", 0)
        """What comes earlier only says what was already known."""
        if not _is_a_time(self.starts):
            raise self._error(number, '"starts" must be a number of seconds')

    @property
    def is_attributed(self) -> bool:
        """Whether it tells the instincts' doings from the player's, as the flight recorder does."""
        return "starts" in self.meta

    def __iter__(self) -> Iterator[Entry]:
        objects = self._objects()
        next(objects, None)
        for number, fields in objects:
            try:
                entry = _entry(fields, number)
            except ValueError as error:
                raise self._error(number, str(error)) from error
            if not (isinstance(entry, RecordedPacket) and entry.data.startswith(_PASSWORD_PACKETS)):
                yield entry

    def _objects(self) -> Iterator[tuple[int, dict[str, Any]]]:
        try:
            # Only notes and names can hold other than ASCII, so a stray byte stops nothing.
            with self.path.open(encoding="utf-8-sig", errors="replace") as file:
                for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                    if len(line) == MAX_LINE:
                        raise self._error(number, f"the line is over {MAX_LINE >> 20} MB long")
                    if line.strip():
                        yield number, self._parse(number, line)
        except OSError as error:
            raise UserError(f"cannot read {self.path}: {error.strerror}") from error

    def _parse(self, number: int, line: str) -> dict[str, Any]:
        try:
            fields = json.loads(line)
        except json.JSONDecodeError as error:
            cause = "the file must be UTF-8 text" if "\0" in line else f"not JSON: {error.msg}"
            raise self._error(number, cause) from error
        except (RecursionError, ValueError) as error:
            raise self._error(number, "it nests too deeply, or a number is too long") from error
        if not isinstance(fields, dict):
            raise self._error(number, "each line must be one JSON object")
        return fields

    def _error(self, number: int, message: str) -> UserError:
        return UserError(f"{self.path}:{number}: {message}")


def _is_a_time(value: object) -> bool:
    return not isinstance(value, bool) and isinstance(value, int | float) and abs(value) < 1e15


def _entry(fields: dict[str, Any], line: int) -> Entry:
    if "meta" in fields:
        raise ValueError("a second recording starts here: keep each in a file of its own")
    time: Any = fields.get("t")
    if not _is_a_time(time):
        raise ValueError('"t" must be a number of seconds')
    match fields:
        case {"dir": "in" | "out" as direction, "hex": str(digits)}:
            by = str(fields.get("by") or "")
            try:
                return RecordedPacket(time, direction == "in", bytes.fromhex(digits), by)
            except ValueError:
                raise ValueError('"hex" must be pairs of hexadecimal digits') from None
        case {"dir": _} | {"hex": _}:
            raise ValueError('a packet needs "dir", which is "in" or "out", and "hex" as text')
        case {"truth": dict(state)}:
            return Truth(time, state, line)
        case {"z": int(z)} if abs(z) <= 128:
            return Height(time, z)
        case {"holders": dict(names)}:
            return Holders(time, {each: str(names[each]) for each in Channel if each in names})
        case {"by": str(by), "step": str(step), "outcome": str(outcome), "cause": str(cause)}:
            if outcome not in list(trace.Outcome):
                raise ValueError(f'"outcome" must be one of: {", ".join(trace.Outcome)}')
            return trace.Entry(time, by, 0, step, trace.Outcome(outcome), cause)
        case {"note": str(text)}:
            return Note(time, text)
    raise ValueError('expected a packet ("dir" and "hex"), a "note" text or a "truth" object')

"""The file that holds the last hour's calls. Its times are Unix times."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.json_files import read_json, write_json


@dataclass(frozen=True, slots=True)
class Charge:
    time: float
    tokens: int
    cost: float


def ledger_of(home: Home) -> Path:
    return home.path / "spend.json"


def read_ledger(path: Path) -> dict[str, Charge]:
    """Empty if the file is missing, spoilt or newer. `write_ledger` tells those apart."""
    with suppress(UserError, TypeError, ValueError, OverflowError):
        match read_json(path):
            case {"version": 1, "calls": dict(calls)}:
                return {
                    ticket: Charge(float(time), int(tokens), float(cost))
                    for ticket, (time, tokens, cost) in calls.items()
                }
    return {}


def write_ledger(path: Path, charges: Mapping[str, Charge]) -> None:
    calls = {ticket: astuple(charge) for ticket, charge in charges.items()}
    try:
        write_json(path, calls=calls)
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. A restart will renew the hour's allowance."
        ) from error


def check_ledger(path: Path) -> None:
    """Raises a `UserError` if it cannot be written."""
    write_ledger(path, read_ledger(path))

"""Who can send or pay for a parcel just now, in any process that shares the archive."""

import secrets
from collections.abc import Callable
from dataclasses import astuple, dataclass

from uoplugin.game.geometry import Place
from uoplugin.life.archive import Db

MISSED = 180.0
"""Seconds without a roll call, after which a process's members count as gone."""

_PRESENT = "favour_members JOIN favour_hosts ON host = token AND heard > :now - :missed"
_OWED = """(SELECT total(reward) FROM favours WHERE recipient = name AND due > :now
    AND stage IN ('handing', 'carried', 'paying'))"""


@dataclass(frozen=True, slots=True)
class Member:
    """One of the cast, as it last saw itself."""

    name: str
    town: str
    x: int
    y: int
    """Of its town's centre."""
    at_home: bool
    gold: int
    parcel: int | None
    """What it would send next."""

    @property
    def centre(self) -> Place:
        return Place(self.x, self.y)


class Roll:
    """Its methods are parts of the transactions of `Favours`."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._token = secrets.token_hex(8)

    def answer(self, db: Db) -> None:
        db.execute("REPLACE INTO favour_hosts VALUES (?, ?)", (self._token, self._now()))

    def tidy(self, db: Db) -> None:
        db.execute("DELETE FROM favour_hosts WHERE token NOT IN (SELECT host FROM favour_members)")

    def enter(self, db: Db, member: Member) -> None:
        self.answer(db)
        db.execute(
            "REPLACE INTO favour_members (host, name, town, x, y, at_home, gold, parcel)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (self._token, *astuple(member)),
        )

    def strike(self, db: Db, name: str) -> None:
        db.execute("DELETE FROM favour_members WHERE name = ? AND host = ?", (name, self._token))

    def member(self, db: Db, name: str) -> Member | None:
        columns = "name, town, x, y, at_home, gold, parcel"
        query = f"SELECT {columns} FROM {_PRESENT} WHERE name = :name"
        row = db.execute(query, self._values(name=name)).fetchone()
        return Member(*row) if row else None

    def towns(self, db: Db) -> dict[str, Place]:
        rows = db.execute("SELECT DISTINCT town, x, y FROM favour_members")
        return {town: Place(x, y) for town, x, y in rows}

    def to_spare(self, db: Db, name: str) -> float:
        """Its gold, less the rewards for the parcels that are on their way to it."""
        query = f"SELECT total(gold - {_OWED}) FROM {_PRESENT} WHERE name = :name AND at_home"
        return float(db.execute(query, self._values(name=name)).fetchone()[0])

    def richest(self, db: Db, town: str) -> list[str]:
        """Those who are at home there, by what they have to spare."""
        query = f"SELECT name FROM {_PRESENT} WHERE town = :town AND at_home"
        rows = db.execute(f"{query} ORDER BY gold - {_OWED} DESC, name", self._values(town=town))
        return [name for (name,) in rows]

    def _values(self, **others: str) -> dict[str, object]:
        return {"now": self._now(), "missed": MISSED, **others}

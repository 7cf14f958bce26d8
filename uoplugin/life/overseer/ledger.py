"""What an Overseer must know after a restart. None of it is ever put to a model."""

import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from uoplugin.life.archive import Archive, Db, Store, transaction
from uoplugin.life.overseer.table import Act, Commands
from uoplugin.life.people import Person

EVERYBODY = 0
FIRST_TAG = 7_000_000
"""Far above any number that a shard's own creatures are likely to bear."""


class Debt(NamedTuple):
    """One `undo` that is owed. It is written down before the thing is done."""

    id: int
    act: str
    who: int
    facet: int
    due: float

    @property
    def slots(self) -> dict[str, int]:
        return {"tag": FIRST_TAG + self.id, "who": self.who, "facet": self.facet}


class OverseerLedger(Store):
    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self.unpayable: dict[str, str] = {}
        """For the status: the debts that `next_debt` last had to pass over."""

    @transaction
    def claim(self, db: Db, name: str, act: Act, who: Person, facet: int) -> list[Debt] | None:
        """Starts its cooldowns and notes what it will owe. None if it may not be done now."""
        now = self._expire(db)
        cooling = "SELECT 1 FROM overseer_cooldowns WHERE act = ? AND serial IN (?, ?)"
        (owed,) = db.execute("SELECT count(*) FROM overseer_debts WHERE act = ?", [name]).fetchone()
        if owed >= act.most or db.execute(cooling, (name, EVERYBODY, who.serial)).fetchone():
            return None
        waits = (name, EVERYBODY, "", now + act.cooldown), (name, *who, now + act.player_cooldown)
        db.executemany("INSERT INTO overseer_cooldowns VALUES (?, ?, ?, ?)", waits)
        debt = name, who.serial, facet, now + act.lasts
        row = *debt, _written(act.do), _written(act.undo)
        insert = "INSERT INTO overseer_debts VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        count = min(act.count, act.most - owed) if act.undo else 0
        return [Debt(db.execute(insert, row).lastrowid or 0, *debt) for _ in range(count)]

    @transaction
    def next_debt(self, db: Db, endings: Mapping[str, Act]) -> Debt | None:
        """The soonest that the table can pay."""
        self._expire(db)
        rows = db.execute("SELECT * FROM overseer_debts ORDER BY due").fetchall()
        self.unpayable = {
            f"what a {row['act']} has left": f"{row['ended_by']} is owed, and is no longer in the"
            f" table; write it as the `undo` of `{row['act']}`, with `grant: false`"
            for row in rows
            if not _is_payable(row, endings)
        }
        payable = (row for row in rows if _is_payable(row, endings))
        return next((Debt(*(row[key] for key in Debt._fields)) for row in payable), None)

    @transaction
    def put_off(self, db: Db, debt: Debt, seconds: float) -> None:
        db.execute(
            "UPDATE overseer_debts SET due = ? WHERE id = ?", (self.now() + seconds, debt.id)
        )

    @transaction
    def settle(self, db: Db, debt: Debt) -> None:
        db.execute("DELETE FROM overseer_debts WHERE id = ?", (debt.id,))

    def people(self, db: Db) -> list[Person]:
        rows = db.execute("SELECT DISTINCT serial, name FROM overseer_cooldowns WHERE serial")
        return [Person(*row) for row in rows]

    def about(self, db: Db, person: Person) -> list[str]:
        query = "SELECT act FROM overseer_cooldowns WHERE serial = ? AND serial"
        rows = db.execute(query, (person.serial,))
        return [f"The Overseer has lately granted them a {row['act']}." for row in rows]

    def erase(self, db: Db, person: Person) -> None:
        """A debt goes once it is paid, or a blessing would never end. So it falls due at once."""
        db.execute("DELETE FROM overseer_cooldowns WHERE serial = ? AND serial", (person.serial,))
        db.execute("UPDATE overseer_debts SET due = 0 WHERE who = ?", (person.serial,))

    def _expire(self, db: Db) -> float:
        now = self.now()
        db.execute("DELETE FROM overseer_cooldowns WHERE until <= ?", (now,))
        return now


def _written(commands: Commands) -> str:
    return ", ".join(f"`{each.say}`" for each in commands)


def _is_payable(debt: sqlite3.Row, endings: Mapping[str, Act]) -> bool:
    """A new `undo` for the same `do` is a correction. With both new, it ends something else."""
    if not (act := endings.get(debt["act"])):
        return False
    return bool(_written(act.undo) == debt["ended_by"] or _written(act.do) == debt["made_by"])

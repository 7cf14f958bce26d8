"""What an Overseer must know after a restart. None of it is ever put to a model."""

from collections.abc import Collection
from typing import NamedTuple

from uoplugin.life.archive import Db, Store, transaction
from uoplugin.life.overseer.table import Act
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
    @transaction
    def claim(self, db: Db, name: str, act: Act, who: int, facet: int) -> list[Debt] | None:
        """Starts its cooldowns and notes what it will owe. None if it may not be done now."""
        now = self.now()
        db.execute("DELETE FROM overseer_cooldowns WHERE until <= ?", (now,))
        cooling = "SELECT 1 FROM overseer_cooldowns WHERE act = ? AND serial IN (?, ?)"
        (owed,) = db.execute("SELECT count(*) FROM overseer_debts WHERE act = ?", [name]).fetchone()
        if owed >= act.most or db.execute(cooling, (name, EVERYBODY, who)).fetchone():
            return None
        waits = (name, EVERYBODY, now + act.cooldown), (name, who, now + act.player_cooldown)
        db.executemany("INSERT INTO overseer_cooldowns VALUES (?, ?, ?)", waits)
        debt = name, who, facet, now + act.lasts
        insert = "INSERT INTO overseer_debts (act, who, facet, due) VALUES (?, ?, ?, ?)"
        count = min(act.count, act.most - owed) if act.undo else 0
        return [Debt(db.execute(insert, debt).lastrowid or 0, *debt) for _ in range(count)]

    @transaction
    def next_debt(self, db: Db, acts: Collection[str]) -> Debt | None:
        rows = db.execute("SELECT id, act, who, facet, due FROM overseer_debts ORDER BY due")
        return next((Debt(*row) for row in rows.fetchall() if row["act"] in acts), None)

    @transaction
    def put_off(self, db: Db, debt: Debt, seconds: float) -> None:
        db.execute(
            "UPDATE overseer_debts SET due = ? WHERE id = ?", (self.now() + seconds, debt.id)
        )

    @transaction
    def settle(self, db: Db, debt: Debt) -> None:
        db.execute("DELETE FROM overseer_debts WHERE id = ?", (debt.id,))

    def about(self, db: Db, person: Person) -> list[str]:
        query = "SELECT act FROM overseer_cooldowns WHERE serial = ? AND serial AND until > ?"
        rows = db.execute(query, (person.serial, self.now()))
        return [f"The Overseer has lately granted them a {row['act']}." for row in rows]

    def erase(self, db: Db, person: Person) -> None:
        """A debt goes once it is paid, or a blessing would never end. So it falls due at once."""
        db.execute("DELETE FROM overseer_cooldowns WHERE serial = ? AND serial", (person.serial,))
        db.execute("UPDATE overseer_debts SET due = 0 WHERE who = ?", (person.serial,))

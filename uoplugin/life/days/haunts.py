"""The banks, taverns and shops of each town: what one character has seen, all know."""

from typing import NamedTuple

from uoplugin.game.geometry import Place, Spot
from uoplugin.life.archive import Db, Store, transaction
from uoplugin.world.places import SAME_PLACE

MOST_OF_A_NAME = 8


class Haunt(NamedTuple):
    name: str
    spot: Place | Spot
    keeper: int = 0
    """The serial of the member of the cast who keeps it, if one does."""


class Haunts(Store):
    @transaction
    def of(self, db: Db, town: str) -> list[Haunt]:
        rows = db.execute("SELECT name, x, y, z, keeper FROM haunts WHERE town = ?", (town,))
        return [Haunt(name, Spot(x, y, z), keeper) for name, x, y, z, keeper in rows]

    @transaction
    def learn(self, db: Db, town: str, name: str, spot: Spot, keeper: int = 0) -> None:
        """It takes the place of any other of its name nearby, or of the oldest of many."""
        self.forget(town, Haunt(name, spot))
        db.execute("INSERT INTO haunts VALUES (?, ?, ?, ?, ?, ?)", (town, name, *spot, keeper))
        db.execute(
            "DELETE FROM haunts WHERE rowid IN (SELECT rowid FROM haunts"
            " WHERE town = ? AND name = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (town, name, MOST_OF_A_NAME),
        )

    @transaction
    def forget(self, db: Db, town: str, haunt: Haunt) -> None:
        db.execute(
            "DELETE FROM haunts WHERE town = ? AND name = ? AND max(abs(x - ?), abs(y - ?)) <= ?",
            (town, haunt.name, haunt.spot.x, haunt.spot.y, SAME_PLACE),
        )

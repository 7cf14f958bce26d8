"""What a character must keep to take up its day again after a restart."""

from typing import NamedTuple

from uoplugin.game.geometry import Place
from uoplugin.life.archive import Db, Store, transaction
from uoplugin.life.days.intentions import Intention


class Stay(NamedTuple):
    town: str
    bound_for: str
    """Empty unless it is on a journey."""
    settled_until: float
    """It begins no journey before then. A visitor then goes home."""


class Kept(NamedTuple):
    facet: int
    homestead: Place
    stay: Stay | None
    intention: Intention | None


class Stays(Store):
    @transaction
    def recall(self, db: Db, who: str, facet: int, here: Place) -> Kept:
        """The first time, `here` becomes its homestead."""
        db.execute("INSERT OR IGNORE INTO homesteads VALUES (?, ?, ?, ?)", (who, facet, *here))
        homestead, stay, intention = (
            db.execute(f"SELECT * FROM {table} WHERE who = ?", (who,)).fetchone()
            for table in ("homesteads", "stays", "intentions")
        )
        return Kept(
            homestead["facet"],
            Place(homestead["x"], homestead["y"]),
            stay and Stay(*stay[1:]),
            intention and Intention(*intention[1:]),
        )

    @transaction
    def keep(self, db: Db, who: str, stay: Stay) -> None:
        db.execute("REPLACE INTO stays VALUES (?, ?, ?, ?)", (who, *stay))

    @transaction
    def keep_intention(self, db: Db, who: str, intention: Intention) -> None:
        db.execute("REPLACE INTO intentions VALUES (?, ?, ?, ?)", (who, *intention))

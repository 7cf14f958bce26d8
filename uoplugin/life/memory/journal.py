"""What each character has written down of its own life."""

from uoplugin.life.archive import Db, Store, transaction
from uoplugin.life.memory.mentions import Mentions
from uoplugin.life.people import Person
from uoplugin.life.spellings import JOURNAL
from uoplugin.wording import one_line, quoted

MOST_ENTRIES = 200
"""For each character."""
LONGEST_ENTRY = 300


class Journal(Store):
    @transaction
    def write(self, db: Db, who: str, text: str, about: Person | None = None) -> None:
        """An entry that is there already becomes the latest.

        One that is `about` a person comes to mind only with that person.
        """
        shelf, entry = JOURNAL + who, one_line(text, LONGEST_ENTRY)
        serial, name = about or (None, None)
        db.execute(
            "DELETE FROM passages WHERE shelf = ? AND text = ? AND about IS ?",
            (shelf, entry, serial),
        )
        if entry:
            insert = "INSERT INTO passages (shelf, text, about, about_name) VALUES (?, ?, ?, ?)"
            db.execute(insert, (shelf, entry, serial, name))
        db.execute(
            "DELETE FROM passages WHERE id IN"
            " (SELECT id FROM passages WHERE shelf = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (shelf, MOST_ENTRIES),
        )

    def read(self, db: Db, who: str, about: Person | None) -> dict[int, str]:
        """The entries about that person, or with None those about nobody. The latest first."""
        select = "SELECT id, text FROM passages WHERE shelf = ? AND about IS ? ORDER BY id DESC"
        return dict(db.execute(select, (JOURNAL + who, about and about.serial)).fetchall())

    def people(self, db: Db) -> list[Person]:
        select = "SELECT DISTINCT about, about_name FROM passages WHERE file IS NULL AND about"
        return [Person(*row) for row in db.execute(select)]

    def about(self, db: Db, person: Person) -> list[str]:
        rows = db.execute(f"SELECT shelf, text {_of(db, person)} ORDER BY id", [person.serial])
        return [
            f"{shelf.removeprefix(JOURNAL)} wrote: {quoted(text, LONGEST_ENTRY)}"
            for shelf, text in rows
        ]

    def erase(self, db: Db, person: Person) -> None:
        db.execute(f"DELETE {_of(db, person)}", [person.serial])


def _of(db: Db, person: Person) -> str:
    is_named = Mentions(db, person.name).found_in("text")
    return f"FROM passages WHERE file IS NULL AND (about = ? OR {is_named})"

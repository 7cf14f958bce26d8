"""Showing and erasing all that a society keeps about someone, in whichever store it is."""

import re
from concurrent.futures import Future
from contextlib import suppress

from uoplugin.errors import UserError
from uoplugin.game.britannia import TOWNS
from uoplugin.life.archive import Db
from uoplugin.life.memory.memories import LONGEST_LINE, LONGEST_NAME, Memories
from uoplugin.life.memory.mentions import Name, Phrase, is_in
from uoplugin.life.people import Person
from uoplugin.life.spellings import every_name
from uoplugin.ranking import keywords
from uoplugin.text import blank_controls, folded
from uoplugin.wording import one_line, quoted

MOST_SUGGESTED = 10

_SERIAL = re.compile(r"0x[0-9a-f]{1,8}")


class Dossiers:
    """A `name` stands for everyone who goes by it, in any letter case, or is a serial: `0x1A2B`."""

    def __init__(self, memories: Memories) -> None:
        self._memories, self._archive = memories, memories.archive

    def people(self) -> Future[list[str]]:
        """A line for each person: the latest met first, and last those whom nobody has met."""

        def listed(db: Db) -> list[str]:
            met = self._memories.acquainted(db)
            names = {each.serial: each.name for each in self._everyone(db) if each.name}
            lines = {
                serial: _label(Person(serial, name or names.get(serial, "")))
                + f", known to {count}" * (count > 1)
                for (serial, name), count in met.items()
            }
            for serial, name in names.items():
                lines.setdefault(serial, f"{_label(Person(serial, name))}, not met")
            return list(lines.values())

        return self._archive.do(listed, in_transaction=False)

    def show(self, name: str) -> Future[list[str]]:
        return self._archive.do(
            lambda db: self._about(db, self._called(db, name)), in_transaction=False
        )

    def search(self, words: str) -> Future[list[str]]:
        """What is kept that has these words, in a row."""
        phrase = Person(0, Phrase(one_line(words, LONGEST_LINE)))
        return self._archive.do(lambda db: self._about(db, [phrase]), in_transaction=False)

    def forget(self, name: str) -> Future[int]:
        """Gives the number of lines that `show` had. They are then gone from the disk too."""

        def erase(db: Db) -> int:
            try:
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    count = self._erase(db, self._called(db, name))
            except UserError:
                with suppress(UserError):
                    _wipe(db)  # It may be a second try, for the traces that the first has left.
                raise
            _wipe(db)
            return count

        return self._archive.do(erase, in_transaction=False)

    def _erase(self, db: Db, people: list[Person]) -> int:
        count = len(self._about(db, people))
        for person in people:
            for store in self._archive.stores:
                store.erase(db, person)
        db.execute(
            "INSERT INTO forgettings VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET times = times + 1"
        )
        return count

    def _about(self, db: Db, people: list[Person]) -> list[str]:
        stores = self._archive.stores
        lines = (line for each in people for store in stores for line in store.about(db, each))
        return list(dict.fromkeys(map(blank_controls, lines)))

    def _everyone(self, db: Db) -> list[Person]:
        people = (each for store in self._archive.stores for each in store.people(db))
        return list(dict.fromkeys(Person(serial, _tidy(name)) for serial, name in people))

    def _called(self, db: Db, name: str) -> list[Person]:
        """Under each name that is kept for them. One who was only spoken of has no serial."""
        name, known = _tidy(name.strip("\"'")), self._everyone(db)
        if _SERIAL.fullmatch(name.lower()):
            serial = int(name, 16)
            meant = [each for each in known if each.serial == serial] or [Person(serial, "")]
        elif serials := {who for who, theirs in known if name and folded(theirs) == folded(name)}:
            meant = [each for each in known if each.serial in serials]
        else:
            meant = [_only_spoken_of(name, known)]
        others = [*TOWNS, *every_name(db), *(each.name for each in {*known} - {*meant})]
        # The longest first, or one who was both Tom and Tom Ash would leave "someone Ash".
        meant.sort(key=lambda each: -len(each.name))
        return [Person(each.serial, Name.among(others, each.name)) for each in meant]


def times_forgotten(db: Db) -> int:
    """It rises whenever any process forgets anybody."""
    return int(db.execute("SELECT total(times) FROM forgettings").fetchone()[0])


def forgotten(name: str, count: int) -> str:
    return f"{quoted(name)} is forgotten: {count} {'line' if count == 1 else 'lines'} erased."


def _tidy(name: str) -> str:
    return one_line(name, LONGEST_NAME)


def _label(person: Person) -> str:
    return f"{person.name or '(no name)'} (0x{person.serial:X})"


def _only_spoken_of(name: str, known: list[Person]) -> Person:
    """Part of a name is refused, since the words would go and the person would stay."""
    if alike := [_label(each) for each in known if is_in(name, each.name)]:
        whom = " or ".join(alike[:MOST_SUGGESTED]) + " or another" * (len(alike) > MOST_SUGGESTED)
        raise UserError(
            f"Nobody is called just {quoted(name)}. If you mean {whom}, give the whole name"
            " or the serial."
        )
    if not keywords(name):
        raise UserError(f"Nobody is called {quoted(name)}, and it is too common to look for.")
    return Person(0, name)


def _wipe(db: Db) -> None:
    """`secure_delete` misses the copies that moving a row leaves, and those in the log."""
    db.execute("VACUUM")
    is_busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_busy:
        raise UserError(
            "It is forgotten, but another program is reading the file, so traces remain on the"
            " disk. Close that program and forget them again."
        )

"""Showing and erasing all that a society keeps about someone, in whichever store it is."""

import re
from concurrent.futures import Future

from uoplugin.errors import UserError
from uoplugin.life.archive import Db
from uoplugin.life.memory.memories import LONGEST_LINE, LONGEST_NAME, Memories
from uoplugin.life.memory.mentions import Phrase
from uoplugin.life.people import Person
from uoplugin.ranking import keywords
from uoplugin.text import blank_controls, folded
from uoplugin.wording import one_line, quoted

_SERIAL = re.compile(r"0x[0-9a-f]{1,8}")


class Dossiers:
    """A `name` stands for everyone who goes by it, in any letter case, or is a serial: `0x1A2B`."""

    def __init__(self, memories: Memories) -> None:
        self._memories, self._archive = memories, memories.archive

    def people(self) -> Future[list[str]]:
        """A line for each person whom a character knows, the latest met first."""

        def listed(db: Db) -> list[str]:
            return [
                f"{person.name or '(no name)'} (0x{person.serial:X})"
                + f", known to {count}" * (count > 1)
                for person, count in self._memories.people(db).items()
            ]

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
            with db:
                db.execute("BEGIN IMMEDIATE")
                people = self._called(db, name)
                count = len(self._about(db, people))
                for person in people:
                    for store in self._archive.stores:
                        store.erase(db, person)
            _wipe(db)
            return count

        return self._archive.do(erase, in_transaction=False)

    def _about(self, db: Db, people: list[Person]) -> list[str]:
        stores = self._archive.stores
        lines = (line for each in people for store in stores for line in store.about(db, each))
        return list(dict.fromkeys(map(blank_controls, lines)))

    def _called(self, db: Db, name: str) -> list[Person]:
        """Under each name that a character has for them. One whom none has met has no serial."""
        name = one_line(name.strip("\"'"), LONGEST_NAME)
        known = self._memories.names(db)
        if _SERIAL.fullmatch(name.lower()):
            serials, unmet = {int(name, 16)}, Person(int(name, 16), "")
        else:
            serials = {each.serial for each in known if name and folded(each.name) == folded(name)}
            unmet = Person(0, name)
        if not serials and not keywords(name):
            raise UserError(f"Nobody is called {quoted(name)}, and it is too common to look for.")
        return [each for each in known if each.serial in serials] or [unmet]


def forgotten(name: str, count: int) -> str:
    return f"{quoted(name)} is forgotten: {count} {'line' if count == 1 else 'lines'} erased."


def _wipe(db: Db) -> None:
    """`secure_delete` misses the copies that moving a row leaves, and those in the log."""
    db.execute("VACUUM")
    is_busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_busy:
        raise UserError(
            "It is forgotten, but another program is reading the file, so traces remain on the"
            " disk. Close that program and forget them again."
        )

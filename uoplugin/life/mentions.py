"""Finding a name or a phrase in stored text: whole words, in any letter case."""

import re

from uoplugin.life.archive import Db

SOMEONE = "someone"


class Mentions:
    """It lasts until the next is made. Tables and columns are given by code, never by a user."""

    def __init__(self, db: Db, name: str) -> None:
        words = r"\s+".join(map(re.escape, name.split())) or "(?!)"
        pattern = re.compile(rf"(?<![^\W_]){words}(?![^\W_])", re.IGNORECASE)
        db.create_function("mentions", 1, lambda text: bool(pattern.search(text)))
        db.create_function("unnamed", 1, lambda text: pattern.sub(SOMEONE, text))
        self._db = db
        # SQLite passes over most rows by itself, which spares each a wait for the GIL.
        self._letters = max(re.findall("[A-Za-z0-9]+", name), key=len, default="")

    def found_in(self, column: str) -> str:
        """A condition in SQL."""
        return f"({column} LIKE '%{self._letters}%' AND mentions({column}))"

    def remove(self, table: str, column: str) -> None:
        update = f"UPDATE {table} SET {column} = unnamed({column}) WHERE {self.found_in(column)}"
        self._db.execute(update)

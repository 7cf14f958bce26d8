"""Finding a name or a phrase in stored text, as whole words."""

import re

from uoplugin.life.archive import Db
from uoplugin.life.character.persona_tables import everyday_words
from uoplugin.ranking import keywords
from uoplugin.text import folded

SOMEONE = "someone"

# `Will you come?` and `Mark my words` name nobody.
_AS_A_VERB = r"\s+(?:I|you|u|thou|ye|he|she|it|we|they|me|him|us|them|my|your|an?|this|that)\b"


class Phrase(str):
    """Words to look for, which need not be anybody's name."""


class Mentions:
    """It lasts until the next is made. Tables and columns are given by code, never by a user."""

    def __init__(self, db: Db, name: str) -> None:
        pattern = re.compile(rf"(?<![^\W_]){_spelling(name)}(?![^\W_])")
        bearer = None if isinstance(name, Phrase) or not name else folded(name)
        db.create_function("mentions", 1, lambda text: bool(pattern.search(text)))
        db.create_function("unnamed", 1, lambda text: pattern.sub(SOMEONE, text))
        db.create_function("bears", 1, lambda other: folded(other) == bearer)
        self._db = db
        # SQLite passes over most rows by itself, which spares each a wait for the GIL.
        self._letters = max(re.findall("[A-Za-z0-9]+", name), key=len, default="")

    def found_in(self, column: str) -> str:
        """A condition in SQL."""
        return f"({column} LIKE '%{self._letters}%' AND mentions({column}))"

    def borne_by(self, column: str) -> str:
        """A condition in SQL: the name is all that the column holds."""
        return f"({column} LIKE '%{self._letters}%' AND bears({column}))"

    def remove(self, table: str, column: str, where: str) -> None:
        self._db.execute(
            f"UPDATE {table} SET {column} = unnamed({column})"
            f" WHERE {self.found_in(column)} AND {where}"
        )


def _spelling(name: str) -> str:
    """In any letter case, unless the name is a word too, as Will is. That needs its capital."""
    is_a_word = name.isalpha() and (folded(name) in everyday_words() or not keywords(name))
    if is_a_word and not isinstance(name, Phrase):
        return rf"{name.capitalize()}(?!{_AS_A_VERB})"
    words = r"\s+".join(map(re.escape, name.split()))
    return f"(?i:{words})" if words else "(?!)"

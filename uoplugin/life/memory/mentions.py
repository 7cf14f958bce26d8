"""Finding a name or a phrase in stored text, as whole words."""

import re
from collections.abc import Iterable

from uoplugin.life.archive import Db
from uoplugin.life.character.persona_tables import everyday_words
from uoplugin.ranking import keywords
from uoplugin.text import folded, words

SOMEONE = "someone"

# `Will you come?` and `Mark my words` name nobody.
_AS_A_VERB = r"\s+(?:I|you|u|thou|ye|he|she|it|we|they|me|him|us|them|my|your|an?|this|that)\b"


class Phrase(str):
    """Words to look for, which need not be anybody's name."""


class Name(str):
    """One that is not meant where it is part of another's, as Tom is of Old Tom."""

    longer: list[str]

    @classmethod
    def among(cls, others: Iterable[str], name: str) -> "Name":
        made = cls(name)
        longer = {each for each in others if is_in(name, each) and words(name) != words(each)}
        made.longer = sorted(longer, key=len, reverse=True)
        return made


def is_in(part: str, name: str) -> bool:
    """As whole words."""
    return not words(part).isspace() and words(part) in words(name)


class Mentions:
    """It lasts until the next is made. Tables and columns are given by code, never by a user."""

    def __init__(self, db: Db, name: str) -> None:
        longer = name.longer if isinstance(name, Name) else ()
        spellings = "|".join([*map(_in_any_case, longer), f"(?P<meant>{_spelling(name)})"])
        pattern = re.compile(rf"(?<![^\W_])(?:{spellings})(?![^\W_])")
        bearer = None if isinstance(name, Phrase) or not name else folded(name)
        db.create_function("mentions", 1, lambda text: any(pattern.findall(text or "")))
        db.create_function("unnamed", 1, lambda text: pattern.sub(_unnamed, text))
        db.create_function("bears", 1, lambda other: folded(other or "") == bearer)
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


def _unnamed(match: re.Match[str]) -> str:
    return SOMEONE if match["meant"] else match[0]


def _spelling(name: str) -> str:
    """In any letter case, unless the name is a word too, as Will is. That needs its capital."""
    is_a_word = name.isalpha() and (folded(name) in everyday_words() or not keywords(name))
    if is_a_word and not isinstance(name, Phrase):
        return rf"{name.capitalize()}(?!{_AS_A_VERB})"
    return _in_any_case(name)


def _in_any_case(name: str) -> str:
    spaced = r"\s+".join(map(re.escape, name.split()))
    return f"(?i:{spaced})" if spaced else "(?!)"

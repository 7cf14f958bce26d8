"""Ranks texts by the words that they share with a question: BM25 over stems, by SQLite's FTS5."""

import json
import re
import sqlite3
import threading
import weakref
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")

LONGEST_QUESTION = 4000
MOST_WORDS = 100

_WORD = re.compile(r"[^\W_]+")
_COMMON = frozenset(
    _WORD.findall(
        """a about again all also am an and any are as at be been but by can could did do does each
        every for from get got had has have he her here him his how i in into is it its just me my
        of on or our out please s she should so some t than that the their them then there these
        they this those to too up us very was we were what which will with would you your"""
    )
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def keywords(text: str) -> list[str]:
    """The words that say something, once each."""
    return list(dict.fromkeys(word for word in words_of(text) if word not in _COMMON))


def indexed(text: str) -> str:
    """As a table of FTS5 is given it, so that its words are those that `any_of` looks for."""
    return " ".join(words_of(text))


def any_of(question: str) -> str:
    """A query for FTS5 that matches any keyword, or "" if there is none. None is an operator."""
    words = [word for word in keywords(question[:LONGEST_QUESTION]) if not word.isdecimal()]
    return " OR ".join(f'"{word}"' for word in words[:MOST_WORDS])


class Index(Generic[T]):
    """Each thing has a text for each of the `weights`: its name, say, and its description."""

    def __init__(
        self, things: Iterable[tuple[T, Sequence[str]]], weights: Sequence[float] = (1.0,)
    ) -> None:
        self._weights = weights
        self._lock = threading.Lock()
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        listed = list(things)
        self._things = [thing for thing, _ in listed]
        # A table for each, so that a long description does not dilute a match in the name.
        for field in range(len(weights)):
            self._database.execute(f"create virtual table t{field} using fts5(x, tokenize=porter)")
            self._database.execute(  # In one call, since each call waits for the GIL again.
                f"insert into t{field} (rowid, x) select key, value from json_each(?)",
                (json.dumps([indexed(texts[field]) for _, texts in listed]),),
            )

    def search(self, question: str) -> list[tuple[T, float]]:
        """Those that match any keyword, best first, each with its share of the best score."""
        query = any_of(question)
        scores: dict[int, float] = {}
        with self._lock:
            for field, weight in enumerate(self._weights if query else ()):
                select = f"select rowid, -rank from t{field} where t{field} match ?"
                for row, score in self._database.execute(select, (query,)):
                    scores[row] = scores.get(row, 0.0) + weight * score
        rows = sorted(scores, key=lambda row: (-scores[row], row))
        return [(self._things[row], scores[row] / scores[rows[0]]) for row in rows]

"""Passages by meaning: their embeddings, kept and compared."""

import heapq
import json
import math
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from uoplugin.life.archive import Db, Store, transaction

LORE = "lore"
SHORTLIST = 300
"""So many passages of lore are compared in full: those whose signs agree best."""
OURS = "(file IS NULL OR instr(file, :folder) = 1)"
"""Of a passage: it is in a journal, or from this process's folder."""

Vector = tuple[float, ...]


class Meaning(NamedTuple):
    """Of a question."""

    model: str
    vector: Vector
    reach: float
    """A passage that is farther off than this has nothing to do with it."""


def unit(numbers: Sequence[float]) -> Vector:
    """Between vectors of length 1, the nearest is the one with the greatest cosine."""
    length = math.hypot(*numbers) or 1.0
    return tuple(number / length for number in numbers)


class Vectors(Store):
    folder = ""
    """How the names of this process's files of lore begin. Others may keep theirs beside them."""
    _signs: tuple[tuple[object, ...], Sequence[tuple[int, int]]] = (), ()
    """Those of all lore, under a stamp that any process's change to them changes."""

    @transaction
    def lacking(self, db: Db, model: str, after: int, most: int) -> tuple[dict[int, str], int]:
        """The next passages that this model has not embedded, and how far it had to look."""
        rows = db.execute(
            "SELECT id, text FROM passages LEFT JOIN vectors ON passage = id"
            f" WHERE id > :after AND model IS NOT :model AND {OURS} ORDER BY id LIMIT :most",
            {"after": after, "model": model, "most": most, "folder": self.folder},
        )
        texts = dict(rows.fetchall())
        (last,) = db.execute("SELECT ifnull(max(id), 0) FROM passages").fetchone()
        return texts, max(texts, default=last)

    @transaction
    def keep(self, db: Db, model: str, vectors: dict[int, Vector]) -> None:
        """Those of passages that have been erased meanwhile are dropped."""
        db.executemany(
            "REPLACE INTO vectors SELECT id, ?, iif(shelf = ?, ?, NULL), ? FROM passages"
            " WHERE id = ?",
            [
                (model, LORE, _signs(vector), array("f", vector).tobytes(), passage)
                for passage, vector in vectors.items()
            ],
        )

    def nearest(self, db: Db, meaning: Meaning, among: Sequence[int]) -> list[int]:
        """Those of the passages that are within reach, the nearest first."""
        rows = db.execute(
            "SELECT passage, vector FROM vectors CROSS JOIN passages ON id = passage WHERE passage"
            f" IN (SELECT value FROM json_each(:among)) AND +model = :model AND {OURS}",
            {"among": json.dumps(among), "model": meaning.model, "folder": self.folder},
        )
        found = sorted(
            (math.dist(meaning.vector, array("f", vector)), passage) for passage, vector in rows
        )
        return [passage for distance, passage in found if distance < meaning.reach]

    def shortlist(self, db: Db, meaning: Meaning) -> list[int]:
        """The lore that is worth comparing in full."""
        lore = "FROM vectors WHERE model = ? AND signs IS NOT NULL"
        count = db.execute(f"SELECT count(*), total(passage) {lore}", [meaning.model]).fetchone()
        if self._signs[0] != (stamp := (meaning.model, *count)):
            rows = db.execute(f"SELECT passage, signs {lore}", [meaning.model])
            self._signs = stamp, [(passage, int.from_bytes(signs)) for passage, signs in rows]
        wanted = int.from_bytes(_signs(meaning.vector))
        best = heapq.nsmallest(
            SHORTLIST, self._signs[1], key=lambda each: (each[1] ^ wanted).bit_count()
        )
        return [passage for passage, _ in best]


def _signs(vector: Vector) -> bytes:
    bits = "".join("1" if number > 0 else "0" for number in vector)
    return int(bits, 2).to_bytes(math.ceil(len(bits) / 8))

"""The passages of the owner's files, and the search of those and of journals."""

import json
from collections.abc import Collection, Sequence

from uoplugin.errors import UserError
from uoplugin.life.archive import Archive, Db, Store, transaction
from uoplugin.life.lore.vectors import LORE, OURS, Meaning, Vectors
from uoplugin.ranking import Index, any_of, indexed

MOST_PASSAGES = 200_000
"""Of lore."""
STYLE = "style "
CONTENDERS = 20
"""So many of the best by words meet so many of the best by meaning."""


class Shelves(Store):
    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self.vectors = Vectors(archive)

    def stamps(self, db: Db) -> dict[str, str]:
        """Of each file, as it was when it was read."""
        return dict(db.execute("SELECT name, stamp FROM lore_files").fetchall())

    @transaction
    def put(self, db: Db, file: str, stamp: str, shelf: str, texts: Collection[str]) -> None:
        """Passages that have not changed stay, with their embeddings."""
        db.execute(
            "INSERT INTO lore_files VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET stamp = ?",
            (file, stamp, stamp),
        )
        values = {"file": file, "shelf": shelf, "texts": json.dumps(list(dict.fromkeys(texts)))}
        db.execute(
            "DELETE FROM passages WHERE file = :file"
            " AND text NOT IN (SELECT value FROM json_each(:texts))",
            values,
        )
        (last,) = db.execute("SELECT ifnull(max(id), 0) FROM passages").fetchone()
        db.execute(
            "INSERT INTO passages (shelf, text, file) SELECT :shelf, value, :file"
            " FROM json_each(:texts)"
            " WHERE value NOT IN (SELECT text FROM passages WHERE file = :file)",
            values,
        )
        if shelf == LORE:
            added = db.execute("SELECT id, text FROM passages WHERE id > ?", [last])
            db.execute(
                "INSERT INTO lore_words (rowid, words) SELECT key, value FROM json_each(?)",
                [json.dumps({number: indexed(text) for number, text in added})],
            )
            count = db.execute("SELECT count(*) FROM passages WHERE shelf = ?", [LORE])
            if count.fetchone()[0] > MOST_PASSAGES:
                raise UserError(f"with it, there would be over {MOST_PASSAGES:,} passages of lore")

    @transaction
    def drop(self, db: Db, file: str) -> None:
        db.execute("DELETE FROM lore_files WHERE name = ?", [file])

    def find_lore(self, db: Db, question: str, meaning: Meaning | None) -> list[str]:
        """The best first."""
        query = any_of(question)
        select = (
            "SELECT id FROM lore_words CROSS JOIN passages ON id = lore_words.rowid"
            f" WHERE lore_words MATCH :query AND {OURS} ORDER BY rank LIMIT {CONTENDERS}"
        )
        values = {"query": query, "folder": self.vectors.folder}
        found = [row for (row,) in db.execute(select, values)] if query else []
        if meaning:
            among = [*self.vectors.shortlist(db, meaning), *found]
            found = _fused(self.vectors.nearest(db, meaning, among), found)
        texts = db.execute(
            "SELECT text FROM json_each(?) AS found JOIN passages ON passages.id = value"
            " ORDER BY found.key",
            [json.dumps(found)],
        )
        return [text for (text,) in texts]

    def examples(self, db: Db, shelves: Sequence[str]) -> dict[int, str]:
        """All that is on these small shelves, in their order."""
        select = f"SELECT id, text FROM passages WHERE shelf = :shelf AND {OURS} ORDER BY id"
        values = ({"shelf": shelf, "folder": self.vectors.folder} for shelf in shelves)
        return {number: text for each in values for number, text in db.execute(select, each)}

    def find_among(
        self, db: Db, texts: dict[int, str], question: str, meaning: Meaning | None
    ) -> list[str]:
        """The best first."""
        if not texts:
            return []
        index = Index((number, [text]) for number, text in texts.items())
        found = [number for number, _ in index.search(question)]
        if meaning:
            found = _fused(self.vectors.nearest(db, meaning, list(texts)), found)
        return [texts[number] for number in found]


def _fused(*rankings: list[int]) -> list[int]:
    """By reciprocal rank, since the scores of words and of meaning have no common scale."""
    scores: dict[int, float] = {}
    for ranking in rankings:
        for rank, passage in enumerate(ranking[:CONTENDERS], 1):
            scores[passage] = scores.get(passage, 0.0) + 1 / rank
    return sorted(scores, key=scores.__getitem__, reverse=True)

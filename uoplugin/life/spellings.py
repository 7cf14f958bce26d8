"""What is kept under a name follows it when the owner writes the same name another way."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from uoplugin.game.landmarks import plain_words
from uoplugin.life.archive import Db, Store, insistent_transaction

JOURNAL = "journal "
"""With a character's name, it makes a shelf of `passages`."""


class Column(NamedTuple):
    table: str
    name: str
    prefix: str = ""


class Named(NamedTuple):
    kind: str
    key: Callable[[str], str]
    columns: tuple[Column, ...]
    """All that hold such a name."""


CHARACTERS = Named(
    "character",
    str.casefold,
    (
        Column("acquaintances", "who"),
        Column("passages", "shelf", JOURNAL),
        Column("moods", "name"),
        *(Column(table, "who") for table in ("stays", "homesteads", "intentions")),
        *(Column(table, "name") for table in ("played_members", "favour_members")),
        *(Column("favours", name) for name in ("giver", "recipient", "payer")),
        Column("rumour_boards", "carrier"),
        Column("rumours_carried", "traveller"),
    ),
)
TOWNS = Named(
    "town",
    plain_words,
    (
        *(Column(table, "town") for table in ("stays", "haunts", "rumour_boards", "favours")),
        *(Column(table, "town") for table in ("played_towns", "played_members", "favour_members")),
        *(Column(table, "origin") for table in ("rumours", "favours")),
        Column("stays", "bound_for"),
    ),
)


class Spellings(Store):
    @insistent_transaction
    def adopt(self, db: Db, named: Named, names: Collection[str]) -> None:
        respell(db, named, names)


def respell(db: Db, named: Named, names: Collection[str]) -> None:
    """Call it before anything is read or kept under these names."""
    kept = dict(db.execute("SELECT key, name FROM spellings WHERE kind = ?", [named.kind]))
    for name in names:
        key = named.key(name)
        if (old := kept.get(key)) != name:
            db.execute("REPLACE INTO spellings VALUES (?, ?, ?)", (named.kind, key, name))
            for table, column, prefix in named.columns if old else ():
                update = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?"
                db.execute(update, (prefix + name, f"{prefix}{old}"))


def every_name(db: Db) -> list[str]:
    """Of characters and towns, past and present."""
    return [name for (name,) in db.execute("SELECT name FROM spellings")]

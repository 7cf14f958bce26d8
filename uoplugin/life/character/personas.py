"""Personas are rolled once and kept, so that a change to the tables changes nobody."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from sqlite3 import Row

from uoplugin.game.looks import Looks
from uoplugin.life.archive import Db, Store, transaction
from uoplugin.life.character.persona import Kind, Persona, Role, Sex
from uoplugin.life.character.persona_dice import as_written, given_name, refit, roll, roll_name
from uoplugin.life.character.persona_tables import read_all
from uoplugin.life.spellings import CHARACTERS, respell

STAND_IN = "/stand-in"


class Personas(Store):
    @transaction
    def cast(self, db: Db, roles: Sequence[Role]) -> dict[str, Persona]:
        """By the roles' keys. A role that names somebody who was rolled takes them over.

        One with a name has its own persona again, and any successor waits to stand in.
        """
        for role in roles:
            if role.name:
                query = "UPDATE personas SET role = ? WHERE role = ? AND is_successor"
                db.execute(query, (role.key + STAND_IN, role.key))
        return self._cast(db, roles)

    def _cast(self, db: Db, roles: Sequence[Role]) -> dict[str, Persona]:
        read_all()  # Here, so that the core's thread never waits for the disk.
        for role in roles:
            if role.name:
                query = "UPDATE OR IGNORE personas SET role = ?, is_successor = 0 WHERE name = ?"
                db.execute(query, (role.key, role.name.casefold()))
        kept = {role.key: _recast(db, row, role) for role in roles if (row := _find(db, role))}
        names = _Names(db, roles, [*kept.values()])
        cast = {
            role.key: kept.get(role.key) or as_written(_add(db, role, names.give(role)), role)
            for role in roles
        }
        respell(db, CHARACTERS, [each.name for each in cast.values()])
        return cast

    @transaction
    def succeed(self, db: Db, role: Role) -> Persona:
        """Gives a role that has been cast to a newcomer of the same kind, trade and town."""
        last = self._cast(db, [role])[role.key]
        db.execute("UPDATE personas SET role = NULL WHERE number = ?", (last.number,))
        db.execute("UPDATE personas SET role = ? WHERE role = ?", (role.key, role.key + STAND_IN))
        if stand_in := _find(db, role):
            return _recast(db, stand_in, role)
        post = Role(role.key, kind=last.kind, trade=last.trade, town=last.town)
        name = _Names(db, [], [last]).give(post)
        respell(db, CHARACTERS, [name])
        return _add(db, post, name, is_successor=True)


class _Names:
    def __init__(self, db: Db, roles: Sequence[Role], cast: Sequence[Persona]) -> None:
        self._taken = {name for (name,) in db.execute("SELECT name FROM personas")}
        self._given: defaultdict[str | None, set[str]] = defaultdict(set)
        everyone: list[Role | Persona] = [*roles, *cast]
        for each in everyone:
            if each.name:
                self._note(each.name, each.town)

    def give(self, role: Role) -> str:
        name = role.name or roll_name(role, self._taken, self._given[role.town])
        self._note(name, role.town)
        return name

    def _note(self, name: str, town: str | None) -> None:
        self._taken.add(name.casefold())
        self._given[town].add(given_name(name))


def _find(db: Db, role: Role) -> Row | None:
    row: Row | None = db.execute("SELECT * FROM personas WHERE role = ?", (role.key,)).fetchone()
    return row


def _recast(db: Db, row: Row, role: Role) -> Persona:
    if row["is_successor"]:
        role = Role(role.key, kind=role.kind, trade=role.trade, town=role.town)
    kept = _decoded(row)
    if (rolled := refit(kept, role)) is not kept:
        db.execute("UPDATE personas SET rolled = ? WHERE number = ?", (_encoded(rolled), row[0]))
    return as_written(rolled, role)


def _add(db: Db, role: Role, name: str, *, is_successor: bool = False) -> Persona:
    rolled = roll(role, name)
    [(number,)] = db.execute(
        "INSERT INTO personas (name, role, is_successor, rolled) VALUES (?, ?, ?, ?)"
        " RETURNING number",
        (name.casefold(), role.key, is_successor, _encoded(rolled)),
    )
    return replace(rolled, number=number)


def _encoded(persona: Persona) -> str:
    return json.dumps(vars(persona), default=asdict)


def _decoded(row: Row) -> Persona:
    kept = json.loads(row["rolled"])
    types = {"kind": Kind, "sex": Sex, "traits": tuple, "examples": tuple}
    kept |= {name: made(kept[name]) for name, made in types.items()}
    return Persona(**kept | {"looks": Looks(**kept["looks"]), "number": row["number"]})

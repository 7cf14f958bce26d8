"""The parcels that players carry between towns, and what is owed for them."""

import sqlite3
from collections.abc import Collection
from random import Random

from uoplugin.game.geometry import distance
from uoplugin.life.archive import Archive, Db, Store, transaction
from uoplugin.life.favours.favour import Favour, Offer, Stage
from uoplugin.life.favours.roll import Member, Roll
from uoplugin.life.favours.terms import FavourTerms
from uoplugin.life.memory.memories import Memories
from uoplugin.life.memory.regard import Deed
from uoplugin.life.people import Person
from uoplugin.life.rumours.boards import Rumours
from uoplugin.life.rumours.gossip import sayable
from uoplugin.life.rumours.rumour import RumourKind

CARRIED_FOR_ME = Deed("carried a parcel for me", worth=15)
BROUGHT_TO_ME = Deed("brought me a parcel", worth=15)
KEPT = 7 * 86_400.0
"""Seconds past its expiry, after which a favour is forgotten."""

_OPEN = "stage IN ('handing', 'carried', 'paying')"


class Favours(Store):
    def __init__(self, archive: Archive, memories: Memories, rumours: Rumours, random: Random):
        super().__init__(archive)
        self.terms: FavourTerms | None = None
        """Without them there are no favours, as for a player's own character."""
        self._memories, self._rumours, self._random = memories, rumours, random
        self._roll = Roll(self.now)

    @transaction
    def roll_call(self, db: Db) -> None:
        """Says that this process's members are still there. Call it once a minute."""
        self._roll.tidy(db)
        self._roll.answer(db)
        query = "DELETE FROM favours WHERE due < ? AND stage != 'paying'"
        db.execute(query, (self.now() - KEPT,))

    @transaction
    def withdraw(self, db: Db, name: str) -> None:
        """It can neither send nor pay, until it next takes stock."""
        self._roll.strike(db, name)

    @transaction
    def take_stock(self, db: Db, member: Member, parcels: Collection[int]) -> list[Favour]:
        """Ends the member's trades by what is in its pack. Gives the favours that are now done.

        None of its goods may be in a trade window or on the cursor.
        """
        self._roll.enter(db, member)
        rows = db.execute(
            f"SELECT * FROM favours WHERE {_OPEN} AND (giver = ?1 OR payer = ?1"
            f" OR parcel IN ({', '.join('?' * len(parcels))}))",
            (member.name, *parcels),
        )
        done = []
        for row in rows.fetchall():
            stage = _stage_after(row, member, row["parcel"] in parcels)
            if stage is None:
                db.execute("DELETE FROM favours WHERE id = ?", (row["id"],))
            elif stage != row["stage"]:
                db.execute("UPDATE favours SET stage = ? WHERE id = ?", (stage, row["id"]))
            if stage is Stage.DONE:
                self._honour(row)
                done.append(self._favour(row))
        return done

    @transaction
    def propose(self, db: Db, giver: str, to: Person) -> Offer | None:
        """A favour that could be asked of them now, and paid for. Nothing is written."""
        if not (self.terms and (member := self._ready_to_send(db, giver, to))):
            return None
        # A window takes one parcel at a time, so nobody carries two for one recipient.
        taken = {favour.recipient for favour in self.carried_by(to).result()}
        towns = sorted(self._roll.towns(db).items())
        for town, centre in self._random.sample(towns, len(towns)):
            names = self._roll.richest(db, town) if town != member.town else []
            name = next((name for name in names if name not in taken), None)
            reward = self.terms.reward(distance(centre, member.centre))
            if name and self._roll.to_spare(db, name) >= reward:
                return Offer(name, town, reward)
        return None

    @transaction
    def promise(self, db: Db, giver: str, to: Person, offer: Offer) -> int | None:
        """Call it before the trade. Gives the parcel's serial, if the offer still holds."""
        member = self._ready_to_send(db, giver, to)
        if not (self.terms and member) or self._roll.to_spare(db, offer.recipient) < offer.reward:
            return None
        route = (giver, member.town, offer.recipient, offer.town)
        times = (self.now(), self.now() + self.terms.expires_after)
        db.execute(
            "INSERT INTO favours (stage, parcel, giver, origin, recipient, town, reward, carrier,"
            " carrier_name, given, due) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (Stage.HANDING, member.parcel, *route, offer.reward, *to, *times),
        )
        return member.parcel

    @transaction
    def carried_by(self, db: Db, person: Person) -> list[Favour]:
        """Those that they took on, and can still be paid for."""
        query = f"SELECT * FROM favours WHERE carrier = ? AND {_OPEN} AND due > ? ORDER BY id"
        return [self._favour(row) for row in db.execute(query, (person.serial, self.now()))]

    @transaction
    def of_parcel(self, db: Db, serial: int) -> Favour | None:
        row = _open_favour(db, serial)
        return self._favour(row) if row else None

    @transaction
    def awaited_by(self, db: Db, name: str) -> list[Favour]:
        """Those that it would pay for now."""
        if not (member := self._roll.member(db, name)):
            return []
        query = f"SELECT * FROM favours WHERE town = ? AND {_OPEN} ORDER BY id"
        rows = db.execute(query, (member.town,)).fetchall()
        return [self._favour(row) for row in rows if self._would_pay(db, member, row)]

    @transaction
    def claim(self, db: Db, name: str, parcel: int, bearer: Person) -> bool:
        """Call it before the trade. Whether the member may pay whoever has brought the parcel."""
        member, row = self._roll.member(db, name), _open_favour(db, parcel)
        if not (member and row and self._would_pay(db, member, row)):
            return False
        db.execute(
            "UPDATE favours SET stage = ?, payer = ?, purse = ?, bearer = ?, bearer_name = ?"
            " WHERE id = ?",
            (Stage.PAYING, name, member.gold, *bearer, row["id"]),
        )
        return True

    def people(self, db: Db) -> list[Person]:
        rows = db.execute(
            "SELECT carrier, carrier_name FROM favours"
            " UNION SELECT bearer, bearer_name FROM favours WHERE bearer"
        )
        return [Person(*row) for row in rows]

    def about(self, db: Db, person: Person) -> list[str]:
        rows = db.execute("SELECT * FROM favours WHERE ? IN (carrier, bearer)", (person.serial,))
        return [
            f"A parcel from {row['giver']} for {row['recipient']} in {row['town']},"
            f" for {row['reward']} gold: {row['stage']}"
            for row in rows
        ]

    def erase(self, db: Db, person: Person) -> None:
        db.execute("DELETE FROM favours WHERE ? IN (carrier, bearer)", (person.serial,))

    def _ready_to_send(self, db: Db, giver: str, to: Person) -> Member | None:
        terms, member, now = self.terms, self._roll.member(db, giver), self.now()
        if not (terms and member and member.at_home and member.parcel):
            return None
        too_soon = db.execute(
            "SELECT 1 FROM favours WHERE giver = ? AND given > ? OR carrier = ? AND given > ?",
            (giver, now - terms.giver_cooldown, to.serial, now - terms.player_cooldown),
        ).fetchone()
        is_laden = len(self.carried_by(to).result()) >= terms.carry_limit
        return None if too_soon or is_laden or _open_favour(db, member.parcel) else member

    def _would_pay(self, db: Db, member: Member, row: sqlite3.Row) -> bool:
        reward = row["reward"]
        if row["stage"] == Stage.PAYING or row["due"] <= self.now() or member.gold < reward:
            return False
        if member.name == row["recipient"]:
            return True
        recipient = self._roll.member(db, row["recipient"])
        is_there = recipient and recipient.at_home and recipient.gold >= reward
        is_neighbour = member.town == row["town"]
        return is_neighbour and not is_there and self._roll.to_spare(db, member.name) >= reward

    def _honour(self, row: sqlite3.Row) -> None:
        bearer = Person(row["bearer"], row["bearer_name"])
        self._memories.credit(row["giver"], bearer, CARRIED_FOR_ME).result()
        self._memories.credit(row["payer"], bearer, BROUGHT_TO_ME).result()
        name, origin, destination = sayable(bearer.name), row["origin"], row["town"]
        for town, praise in (
            (origin, f"{name} carried {row['giver']}'s parcel safely to {destination}."),
            (destination, f"{name} brought a parcel for {row['recipient']} from {origin}."),
        ):
            self._rumours.post(town, RumourKind.PRAISE, praise, bearer).result()

    def _favour(self, row: sqlite3.Row) -> Favour:
        terms = {key: row[key] for key in ("recipient", "town", "reward", "parcel", "giver")}
        return Favour(**terms, is_late=row["due"] <= self.now())


def _open_favour(db: Db, parcel: int) -> sqlite3.Row | None:
    query = f"SELECT * FROM favours WHERE parcel = ? AND {_OPEN}"
    row: sqlite3.Row | None = db.execute(query, (parcel,)).fetchone()
    return row


def _stage_after(row: sqlite3.Row, member: Member, has_parcel: bool) -> Stage | None:
    """None if the favour never began."""
    stage = Stage(row["stage"])
    if stage is Stage.PAYING and row["payer"] == member.name:
        if has_parcel:
            return Stage.DONE
        # It may have paid and been robbed of the parcel, which must not earn again.
        return Stage.VOID if member.gold < row["purse"] else Stage.CARRIED
    if stage is Stage.HANDING and row["giver"] == member.name:
        return None if has_parcel else Stage.CARRIED
    return Stage.VOID if has_parcel else stage

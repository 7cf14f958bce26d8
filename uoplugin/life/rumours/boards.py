"""Each town's board of rumours, what travellers carry between them, and who has been told what."""

import sqlite3
from collections.abc import Callable
from concurrent.futures import Future

from uoplugin.life.archive import Archive, Db, Store, transaction
from uoplugin.life.memory.mentions import Mentions
from uoplugin.life.people import Person
from uoplugin.life.recent import Recent
from uoplugin.life.rumours.gossip import gist, sayable
from uoplugin.life.rumours.rumour import Rumour, RumourKind

MOST_OF_ONE_PERSON = 3
"""Of each kind, on one board."""
FLOOD_LINES, FLOOD_SECONDS = 3, 30.0
LOOK_AGAIN_AFTER = 1800.0

_PINNED = "rumour_boards JOIN rumours ON id = rumour"
_NOBODY = None, None
_RANK = {kind: rank for rank, kind in enumerate(RumourKind)}
_NO_NEWS_TO_ITS_SUBJECT = frozenset(RumourKind) - {RumourKind.PRAISE, RumourKind.OMEN}


class Rumours(Store):
    """Towns and travellers go by their names."""

    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self.watchers: list[Callable[[Rumour], None]] = []
        """Each is told of a rumour that goes up on a board. Any thread may call them."""
        self.looked_over = Recent(LOOK_AGAIN_AFTER, self.now)
        """(serial, town), so that one of a crowd looks at a player. For the core's thread."""
        self._quoted = Recent(FLOOD_SECONDS, self.now)

    def post(
        self,
        town: str,
        kind: RumourKind,
        text: str,
        about: Person | None = None,
        *,
        topic: str = "",
        foe: Person | None = None,
    ) -> Future[Rumour | None]:
        """None if the town has had the `topic` already, which is by default the text.

        A report that names a `foe` takes the place of one that named none, in this town alone.
        """
        topic = f"{kind.word} {about.serial if about else ''} {topic or text}"
        posted = self._post(town, kind, topic, text, about, foe)
        posted.add_done_callback(self._announce)
        return posted

    def quote(self, town: str, speaker: Person, words: str) -> None:
        """Posts hearsay, unless the speaker is flooding. For the hooks' thread."""
        if any(self._quoted.add((speaker.serial, line)) for line in range(FLOOD_LINES)):
            self.post(town, RumourKind.HEARSAY, words, speaker, topic=gist(words))

    @transaction
    def board(self, db: Db, town: str) -> list[Rumour]:
        """The weightiest kinds first, and the latest first within each."""
        rows = db.execute(
            f"SELECT * FROM {_PINNED} WHERE town = ? AND is_up AND expires > ? ORDER BY turn DESC",
            (town, self.now()),
        )
        return sorted(map(_rumour, rows), key=lambda rumour: _RANK[rumour.kind])

    @transaction
    def news(
        self, db: Db, town: str, listener: Person, teller: Person | None = None
    ) -> Rumour | None:
        """The best that the listener has not had; else what they had longest ago, but not last."""
        rows = db.execute(
            "SELECT topic, turn FROM rumours_told JOIN rumours ON id = rumour"
            " WHERE listener = ? ORDER BY turn",
            (listener.serial,),
        ).fetchall()
        told: dict[str, int] = dict(rows)
        latest = rows[-1]["topic"] if rows else None
        fit = (
            rumour
            for rumour in self.board(town).result()
            if rumour.topic != latest and not _is_their_own(rumour, listener, teller)
        )
        if best := min(fit, key=lambda rumour: told.get(rumour.topic, 0), default=None):
            db.execute(
                "REPLACE INTO rumours_told (rumour, listener) VALUES (?, ?)",
                (best.id, listener.serial),
            )
        return best

    @transaction
    def set_out(self, db: Db, traveller: str, town: str) -> None:
        """The traveller takes the latest of each kind, in place of whatever they carried."""
        db.execute("DELETE FROM rumours_carried WHERE traveller = ?", (traveller,))
        board = self.board(town).result()
        for kind in RumourKind:
            taken = [(each.id, traveller) for each in board if each.kind is kind][: kind.carried]
            db.executemany("INSERT INTO rumours_carried VALUES (?, ?)", taken)

    def arrive(self, traveller: str, town: str) -> Future[list[Rumour]]:
        """Puts up what the traveller carries, and gives those that were new to the town."""
        delivered = self._deliver(traveller, town)
        delivered.add_done_callback(self._announce)
        return delivered

    def people(self, db: Db) -> list[Person]:
        subjects = db.execute("SELECT DISTINCT person, name FROM rumours WHERE person").fetchall()
        foes = db.execute("SELECT DISTINCT foe, foe_name FROM rumours WHERE foe").fetchall()
        named = [row for row in foes if _is_a_name(row["foe_name"])]
        return [Person(*row) for row in subjects + named]

    def about(self, db: Db, person: Person) -> list[str]:
        return [
            f"A rumour from {row['origin']} ({row['kind'].lower()}): {row['text']}"
            for row in _concerning(db, person)
        ]

    def erase(self, db: Db, person: Person) -> None:
        ids = [(row["id"],) for row in _concerning(db, person)]
        db.executemany("DELETE FROM rumours WHERE id = ?", ids)
        db.execute("DELETE FROM rumours_told WHERE listener = ?", (person.serial,))

    @transaction
    def _post(
        self,
        db: Db,
        town: str,
        kind: RumourKind,
        topic: str,
        text: str,
        about: Person | None,
        foe: Person | None,
    ) -> Rumour | None:
        now = self._expire(db)
        known = _known(db, town, topic)
        if not _is_news(known, has_foe=bool(foe)):
            return None
        if known and foe and not _has_left(db, known["id"], town):
            update = "UPDATE rumours SET text = ?, foe = ?, foe_name = ? WHERE id = ?"
            db.execute(update, (text, *foe, known["id"]))
            return None
        new = db.execute(
            "INSERT INTO rumours (kind, topic, text, origin, born, expires, person, name, foe,"
            " foe_name) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (kind.name, topic, text, town, now, now + kind.lifetime)
            + (about or _NOBODY)
            + (foe or _NOBODY),
        )
        assert new.lastrowid
        return self._pin(db, town, new.lastrowid, None)

    @transaction
    def _deliver(self, db: Db, traveller: str, town: str) -> list[Rumour]:
        self._expire(db)
        carried = db.execute(
            "SELECT id, topic, foe FROM rumours_carried JOIN rumours ON id = rumour"
            " WHERE traveller = ? ORDER BY id",
            (traveller,),
        ).fetchall()
        delivered = [
            self._pin(db, town, rumour, traveller)
            for rumour, topic, foe in carried
            if _is_news(_known(db, town, topic), has_foe=foe is not None)
        ]
        db.execute("DELETE FROM rumours_carried WHERE traveller = ?", (traveller,))
        return delivered

    def _pin(self, db: Db, town: str, rumour: int, carrier: str | None) -> Rumour:
        """It pushes off an earlier report, else the oldest of the same person or of its kind."""
        turn = db.execute(
            "INSERT INTO rumour_boards (town, rumour, carrier) VALUES (?, ?, ?)",
            (town, rumour, carrier),
        ).lastrowid
        new = _rumour(db.execute(f"SELECT * FROM {_PINNED} WHERE turn = ?", (turn,)).fetchone())
        alike = [each for each in self.board(town).result() if each.kind is new.kind]
        theirs = [each for each in alike if _is_about(each, new.about)]
        earlier = [each for each in alike if each.topic == new.topic][1:]
        for old in earlier or theirs[MOST_OF_ONE_PERSON:] or alike[new.kind.room :]:
            _take_down(db, old)
        return new

    def _expire(self, db: Db) -> float:
        now = self.now()
        db.execute("DELETE FROM rumours WHERE expires <= ?", (now,))
        return now

    def _announce(self, pinned: Future[Rumour | None] | Future[list[Rumour]]) -> None:
        new = None if pinned.exception() else pinned.result()
        for rumour in [new] if isinstance(new, Rumour) else new or ():
            for watcher in self.watchers:
                watcher(rumour)


def _rumour(row: sqlite3.Row) -> Rumour:
    about = None if row["person"] is None else Person(row["person"], row["name"])
    return Rumour(
        id=row["id"],
        kind=RumourKind[row["kind"]],
        about=about,
        **{
            column: row[column] for column in ("topic", "text", "origin", "born", "town", "carrier")
        },
    )


def _known(db: Db, town: str, topic: str) -> sqlite3.Row | None:
    query = f"SELECT id, foe FROM {_PINNED} WHERE topic = ? AND town = ? ORDER BY turn DESC"
    row: sqlite3.Row | None = db.execute(query, (topic, town)).fetchone()
    return row


def _is_news(known: sqlite3.Row | None, *, has_foe: bool) -> bool:
    return not known or (has_foe and known["foe"] is None)


def _has_left(db: Db, rumour: int, town: str) -> bool:
    """Whether another town or a traveller has it, for whom its words must not change."""
    return bool(
        db.execute(
            "SELECT 1 FROM rumour_boards WHERE rumour = ?1 AND town != ?2"
            " UNION ALL SELECT 1 FROM rumours_carried WHERE rumour = ?1",
            (rumour, town),
        ).fetchone()
    )


def _take_down(db: Db, rumour: Rumour) -> None:
    """One that nobody can tell any more is forgotten, so the file grows no more than the boards."""
    db.execute(
        "UPDATE rumour_boards SET is_up = 0 WHERE rumour = ? AND town = ?", (rumour.id, rumour.town)
    )
    db.execute(
        "DELETE FROM rumours WHERE id = ?"
        " AND NOT EXISTS (SELECT * FROM rumour_boards WHERE rumour = id AND is_up)"
        " AND NOT EXISTS (SELECT * FROM rumours_carried WHERE rumour = id)",
        (rumour.id,),
    )


def _is_about(rumour: Rumour, person: Person | None) -> bool:
    return bool(rumour.about and person and rumour.about.serial == person.serial)


def _is_their_own(rumour: Rumour, listener: Person, teller: Person | None) -> bool:
    is_stale = _is_about(rumour, listener) and rumour.kind in _NO_NEWS_TO_ITS_SUBJECT
    return is_stale or _is_about(rumour, teller)


def _is_a_name(called: str) -> bool:
    """A foe may go by its kind, or as `somebody`."""
    return not called.startswith(("a ", "an ")) and called != sayable("")


def _concerning(db: Db, person: Person) -> list[sqlite3.Row]:
    """By serial, and by name wherever it is not a namesake's own."""
    mentions = Mentions(db, person.name)
    is_theirs = (
        "?1 IN (person, foe)" if person.serial else f"?1 = 0 AND {mentions.found_in('name')}"
    )
    is_a_namesakes = f"{mentions.borne_by('name')} OR {mentions.borne_by('foe_name')}"
    is_named = f"{mentions.found_in('text')} AND ({is_a_namesakes}) IS NOT TRUE"
    query = f"SELECT * FROM rumours WHERE {is_theirs} OR {is_named} ORDER BY id"
    return db.execute(query, [person.serial]).fetchall()

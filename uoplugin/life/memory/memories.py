"""Each character's memory of each person. `who` is always the name of a character's persona."""

import math
from collections.abc import Iterator
from concurrent.futures import Future
from datetime import datetime

from uoplugin.life.archive import Archive, Db, Store, insistent_transaction, transaction
from uoplugin.life.memory.journal import Journal
from uoplugin.life.memory.mentions import Mentions
from uoplugin.life.memory.recollection import Acquaintance, Exchange
from uoplugin.life.memory.regard import Deed, within
from uoplugin.life.memory.summaries import read_summary, summary_prompt
from uoplugin.life.muse import Muse, Purpose
from uoplugin.life.people import Person
from uoplugin.wording import one_line, quoted

MOST_PEOPLE = 1000
"""For each character."""
MOST_DEEDS = 20
"""Kinds, for each person."""
LONGEST_NAME = 40
LONGEST_LINE = 300
KEPT_VERBATIM = 6
SUMMARY_DUE = 12
"""With so many exchanges, the model is asked to summarise all but the latest."""
SUMMARY_OVERDUE = 16
"""With so many, code does it."""
REGARD_LASTS = 10.0
"""Seconds before regards are read again, since another process may have erased one."""


class Memories(Store):
    def __init__(self, archive: Archive, muse: Muse) -> None:
        super().__init__(archive)
        self.journal = Journal(archive)
        self.write = self.journal.write
        self._muse = muse
        self._regards: dict[str, dict[int, int]] = {}
        self._read_at: dict[str, float] = {}

    @insistent_transaction
    def note(
        self, db: Db, who: str, person: Person, heard: str, said: str, *, whispered: bool = False
    ) -> None:
        """One exchange. Either side may have been silent."""
        db.execute(
            "INSERT INTO exchanges (acquaintance, heard, said, time, whispered)"
            " VALUES (?, ?, ?, ?, ?)",
            (
                self._meet(db, who, person),
                one_line(heard, LONGEST_LINE),
                one_line(said, LONGEST_LINE),
                self.now(),
                whispered,
            ),
        )
        known = self.read(db, who, person.serial)
        assert known
        summary, older = known.summary, known.exchanges[:-KEPT_VERBATIM]
        if len(known.exchanges) >= SUMMARY_OVERDUE:
            self._summarise(who, person.serial, summary, older, None)
        elif len(known.exchanges) == SUMMARY_DUE:
            prompt = summary_prompt(who, known.name, summary, older)
            answer = self._muse.ask(Purpose.SUMMARY, prompt)
            answer.add_done_callback(
                lambda _: self._summarise(who, person.serial, summary, older, answer.result())
            )

    @insistent_transaction
    def credit(self, db: Db, who: str, person: Person, deed: Deed) -> int:
        """Counts a deed, if it counts just now, and gives the regard."""
        number, what = self._meet(db, who, person), one_line(deed.what, LONGEST_LINE)
        total, last = db.execute(
            "SELECT total, time FROM deeds WHERE acquaintance = ? AND what = ?", (number, what)
        ).fetchone() or (0, -math.inf)
        (regard,) = db.execute("SELECT regard FROM acquaintances WHERE id = ?", [number]).fetchone()
        if not 0 <= self.now() - last < deed.every:
            worth = deed.worth_after(total)
            regard = within(regard + worth)
            db.execute("UPDATE acquaintances SET regard = ? WHERE id = ?", (regard, number))
            db.execute(
                "REPLACE INTO deeds VALUES (?, ?, ?, ?)", (number, what, total + worth, self.now())
            )
            db.execute(
                "DELETE FROM deeds WHERE rowid IN (SELECT rowid FROM deeds WHERE acquaintance = ?"
                " ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
                (number, MOST_DEEDS),
            )
        self._regards.setdefault(who, {})[person.serial] = regard
        return int(regard)

    def regard(self, who: str, serial: int) -> int:
        """As it was last read, so that it never waits."""
        if not 0 <= self.now() - self._read_at.get(who, -math.inf) < REGARD_LASTS:
            self.read_regards(who)
        return self._regards.get(who, {}).get(serial, 0)

    def read_regards(self, who: str) -> Future[None]:
        def read(db: Db) -> None:
            select = "SELECT serial, regard FROM acquaintances WHERE who = ? AND regard != 0"
            self._regards[who] = dict(db.execute(select, [who]).fetchall())

        self._read_at[who] = self.now()
        return self.archive.do(read, in_transaction=False)

    def read(self, db: Db, who: str, serial: int) -> Acquaintance | None:
        select = "SELECT * FROM acquaintances WHERE who = ? AND serial = ?"
        if not (row := db.execute(select, (who, serial)).fetchone()):
            return None
        exchanges = (
            "SELECT heard, said, time, whispered FROM exchanges WHERE acquaintance = ? ORDER BY id"
        )
        deeds = "SELECT what FROM deeds WHERE acquaintance = ? ORDER BY rowid DESC"
        return Acquaintance(
            row["name"],
            row["regard"],
            row["summary"],
            tuple(map(Exchange._make, db.execute(exchanges, [row["id"]]))),
            tuple(what for (what,) in db.execute(deeds, [row["id"]])),
            row["first_met"],
            row["last_met"],
        )

    def acquainted(self, db: Db) -> dict[Person, int]:
        """Each by their latest name, with how many characters know them. The latest met first."""
        rows = db.execute(
            "SELECT serial, name, count(*), max(last_met) AS met FROM acquaintances"
            " GROUP BY serial ORDER BY met DESC"
        )
        return {Person(serial, name): count for serial, name, count, _ in rows}

    def people(self, db: Db) -> list[Person]:
        return [
            Person(*row) for row in db.execute("SELECT DISTINCT serial, name FROM acquaintances")
        ]

    def about(self, db: Db, person: Person) -> list[str]:
        select = "SELECT who FROM acquaintances WHERE serial = ? ORDER BY last_met DESC"
        lines: list[str] = []
        for (who,) in db.execute(select, [person.serial]).fetchall():
            known = self.read(db, who, person.serial)
            assert known
            lines += _described(who, known)
        mentions = Mentions(db, person.name)
        for who, name, text in db.execute(
            "SELECT who, name, text FROM acquaintances JOIN ("
            " SELECT id, summary AS text FROM acquaintances"
            " UNION ALL SELECT acquaintance, heard FROM exchanges"
            " UNION ALL SELECT acquaintance, said FROM exchanges"
            f") USING (id) WHERE serial != ? AND {mentions.found_in('text')}"
            f" AND {_no_namesakes(mentions)}",
            [person.serial],
        ):
            lines.append(f"{who}, from talk with {quoted(name)}: {quoted(text, len(text))}")
        return lines

    def erase(self, db: Db, person: Person) -> None:
        """What others have said of them stays, without the name."""
        db.execute("DELETE FROM acquaintances WHERE serial = ?", [person.serial])
        mentions = Mentions(db, person.name)
        others = f"IN (SELECT id FROM acquaintances WHERE {_no_namesakes(mentions)})"
        mentions.remove("acquaintances", "summary", f"id {others}")
        mentions.remove("exchanges", "heard", f"acquaintance {others}")
        mentions.remove("exchanges", "said", f"acquaintance {others}")
        for regards in self._regards.values():
            regards.pop(person.serial, None)

    def _meet(self, db: Db, who: str, person: Person) -> int:
        """An empty name is one that the shard has not given yet."""
        name, now = one_line(person.name, LONGEST_NAME), self.now()
        select = "SELECT id, name FROM acquaintances WHERE who = ? AND serial = ?"
        if row := db.execute(select, (who, person.serial)).fetchone():
            update = "UPDATE acquaintances SET name = ?, last_met = ? WHERE id = ?"
            db.execute(update, (name or row["name"], now, row["id"]))
            return int(row["id"])
        # Passers-by go before friends and enemies do.
        db.execute(
            "DELETE FROM acquaintances WHERE id IN (SELECT id FROM acquaintances WHERE who = ?"
            " ORDER BY abs(regard) >= 20 DESC, last_met DESC, id DESC LIMIT -1 OFFSET ?)",
            (who, MOST_PEOPLE - 1),
        )
        added = db.execute(
            "INSERT INTO acquaintances (who, serial, name, first_met, last_met)"
            " VALUES (?, ?, ?, ?, ?)",
            (who, person.serial, name, now, now),
        )
        return added.lastrowid or 0

    @transaction
    def _summarise(
        self,
        db: Db,
        who: str,
        serial: int,
        summary: str,
        older: tuple[Exchange, ...],
        answer: str | None,
    ) -> None:
        """An answer is dropped if what it was written from has since been summarised or erased."""
        known = self.read(db, who, serial)
        if not known or (known.summary, known.exchanges[: len(older)]) != (summary, older):
            return
        db.execute(
            "UPDATE acquaintances SET summary = ? WHERE who = ? AND serial = ?",
            (read_summary(answer, summary, older), who, serial),
        )
        db.execute(
            "DELETE FROM exchanges WHERE id IN (SELECT exchanges.id FROM exchanges"
            " JOIN acquaintances ON acquaintances.id = acquaintance"
            " WHERE who = ? AND serial = ? ORDER BY exchanges.id LIMIT ?)",
            (who, serial, len(older)),
        )


def _no_namesakes(mentions: Mentions) -> str:
    """Where either of the two who talk bears the name, it is taken to be theirs."""
    return f"NOT ({mentions.borne_by('name')} OR {mentions.borne_by('who')})"


def _described(who: str, known: Acquaintance) -> Iterator[str]:
    met = f"first met {_date(known.first_met)}, last {_date(known.last_met)}"
    deeds = f" They {'; '.join(known.deeds)}." if known.deeds else ""
    yield f"{who} is {known.feeling} ({known.regard:+}), {met}.{deeds}"
    for line in known.summary.splitlines():
        yield f"{who} recalls: {quoted(line, len(line))}"
    for exchange in known.exchanges:
        heard, said = (quoted(text, LONGEST_LINE) for text in exchange[:2])
        manner = ", in a whisper" if exchange.whispered else ""
        yield f"{who}, {_date(exchange.time)}{manner}: heard {heard}, said {said}"


def _date(time: float) -> str:
    return f"{datetime.fromtimestamp(time):%Y-%m-%d %H:%M}"

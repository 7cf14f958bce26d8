"""All that a prompt needs, in one call."""

from collections.abc import Iterable
from concurrent.futures import Future

from uoplugin.life.archive import Db
from uoplugin.life.lore.library import Lore
from uoplugin.life.lore.shelves import STYLE
from uoplugin.life.lore.vectors import Meaning
from uoplugin.life.memory.memories import Memories
from uoplugin.life.memory.recollection import Recollection
from uoplugin.life.people import Person
from uoplugin.life.talk.own_lines import EVERYONE

MOST_OF_EACH = 3


class Recall:
    def __init__(self, memories: Memories, lore: Lore) -> None:
        self._memories, self._lore = memories, lore

    def __call__(
        self, who: str, person: Person | None, about: str, voices: Iterable[str] = ()
    ) -> Future[Recollection]:
        """`about` is the line just heard, or a topic. `voices` name files of style: a trade, say.

        It may wait for an embedding first, so a transaction must not wait for it.
        """
        styles = [STYLE + voice.casefold() for voice in (who, *voices, EVERYONE)]
        outcome: Future[Recollection] = Future()
        outcome.set_running_or_notify_cancel()

        def pass_on(done: Future[Recollection]) -> None:
            if error := done.exception():
                outcome.set_exception(error)
            else:
                outcome.set_result(done.result())

        def search(meaning: Meaning | None) -> None:
            self._memories.archive.do(
                lambda db: self._gather(db, who, person, about, meaning, styles),
                in_transaction=False,
            ).add_done_callback(pass_on)

        self._lore.understand(about, search)
        return outcome

    def _gather(
        self,
        db: Db,
        who: str,
        person: Person | None,
        about: str,
        meaning: Meaning | None,
        styles: list[str],
    ) -> Recollection:
        """Any example shows a style, and the latest entries are news, so these fill up."""
        shelves, journal = self._lore.shelves, self._memories.journal
        examples = shelves.examples(db, styles)
        theirs, own = journal.read(db, who, person) if person else {}, journal.read(db, who, None)
        entries, latest = theirs | own, [*theirs.values()][:1] + [*own.values()][:1]
        return Recollection(
            known=self._memories.read(db, who, person.serial) if person else None,
            lore=_first(shelves.find_lore(db, about, meaning)),
            style=_first([*shelves.find_among(db, examples, about, meaning), *examples.values()]),
            journal=_first([*shelves.find_among(db, entries, about, meaning), *latest]),
        )


def _first(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))[:MOST_OF_EACH]

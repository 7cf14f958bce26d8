"""Makes each kind of thing that must not be lost, and looks for it on disk afterwards."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.endurance.household import Household, Model
from uoplugin.home.folders import Home
from uoplugin.home.names import owner_of
from uoplugin.protocol.to_shard import Speak

STACK = """\
# {edit}
instincts:
  - {{name: heal, pinned: true, when: me.hits_percent < 60, do: [bandage: me]}}
  - {{name: answer, when: addressed, do: [converse]}}
"""


class Valuable(NamedTuple):
    kind: str
    word: str
    """It is in no other."""
    owner: str


def furnish(home: Home, model: Model) -> None:
    home.create()
    home.settings.write_text("stack: mine\n" + model.settings())
    if not stack_file(home).exists():
        stack_file(home).write_text(STACK.format(edit="new"))


def stack_file(home: Home) -> Path:
    return home.instincts / "mine.yaml"


class Maker:
    """Each way returns when the player would think it done, which may be before it is written."""

    def __init__(self, house: Household, model: Model) -> None:
        self._house, self._model = house, model

    def make(self, kind: str, word: str) -> Valuable:
        getattr(self, kind)(word)
        return Valuable(kind, word, owner_of(self._house.core.world.me))

    def place(self, word: str) -> None:
        self._house.arena.player.type(f"@place {word}")
        self._await(lambda: self._house.core.world.places.named(word), word)

    def variable(self, word: str) -> None:
        profile = self._house.core.world.profile
        self._await(lambda: not profile.is_loading, word)
        profile.keep(word, 0x40000001)

    def lesson(self, word: str) -> None:
        self._order("note", {"lesson": word})

    def memory(self, word: str) -> None:
        arena = self._house.arena
        spoken = len(arena.sent(Speak))
        self._house.hear(self._house.meet(f"Sir {word}"), f"have you heard of {word}?")
        self._await(lambda: arena.sent(Speak)[spoken:], f"an answer about {word}")
        self._house.run(3)

    def rewrite(self, word: str) -> None:
        self._order("put_instinct", {"yaml": f"name: {word}\nwhen: me.mana > 999\ndo: [wait: 1s]"})
        self._await(lambda: word in self._house.core.stack.text, word)

    def edit(self, word: str) -> None:
        stack_file(self._house.home).write_text(STACK.format(edit=word))
        self._await(lambda: word in self._house.core.stack.text, word)

    def _order(self, tool: str, arguments: dict[str, str]) -> None:
        self._model.calls.append((tool, arguments))
        self._house.arena.player.type("@ Do as you think best")
        self._await(lambda: not self._model.calls, f"the mind's {tool}")

    def _await(self, condition: Callable[[], object], what: str) -> None:
        self._house.until(condition, what)


UNWRITTEN_KINDS = ("place", "variable", "lesson", "memory")
"""These wait in memory if they cannot be written. The others are not made unless they can."""
KINDS = (*UNWRITTEN_KINDS, "rewrite", "edit")


def missing(home: Home, valuables: Iterable[Valuable]) -> list[Valuable]:
    return [each for each in valuables if each.word not in _stored(home, each)]


def _stored(home: Home, valuable: Valuable) -> str:
    kind, _, owner = valuable
    if kind == "memory":
        return _heard(home.lives / f"{owner}.db")
    patterns = {
        "place": [f"places/places.{owner}.yaml"],
        "variable": [f"variables/variables.{owner}.json"],
        "lesson": [f"notebooks/notebook.{owner}.yaml"],
        "rewrite": ["instincts/mine.*.yaml", "history/mine.*/*.yaml"],
        "edit": ["instincts/mine.yaml"],
    }[kind]
    return "".join(path.read_text() for each in patterns for path in home.path.glob(each))


def _heard(archive: Path) -> str:
    try:
        with closing(sqlite3.connect(f"{archive.as_uri()}?mode=ro", uri=True)) as db:
            return str(db.execute("SELECT heard FROM exchanges").fetchall())
    except sqlite3.OperationalError:  # It is not there, or not yet.
        return ""

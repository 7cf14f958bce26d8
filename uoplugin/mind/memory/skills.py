"""The skill library, which all the characters of a home share.

A skill is never included, only copied into what the model writes. So it counts as the model's,
whoever has edited its file, and the rules of play hold for it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.includes import Includes
from uoplugin.mind.memory import folder
from uoplugin.mind.memory.definitions import Definitions, steps_in
from uoplugin.mind.memory.harvest import Candidate, Harvest
from uoplugin.mind.memory.scripts import PlayersScripts
from uoplugin.mind.memory.shelf import Shelf
from uoplugin.mind.memory.skill import Record, Skill, write_skill
from uoplugin.ranking import Index
from uoplugin.reflexes.trace import Finished, Outcome
from uoplugin.rules.document import Document
from uoplugin.rules.fragments import read_fragment, read_text
from uoplugin.rules.stack import Stack
from uoplugin.rules.verb import Verb
from uoplugin.wording import one_line

LONGEST_DESCRIPTION = 200
LONGEST_CAUSE = 120

_MOST_UNSAVED = 200
_GROWTH = 0.25
"""A record is written again once it has grown by this share."""


@dataclass(slots=True)
class _Unsaved:
    candidate: Candidate
    purpose: str
    record: Record


class Skills:
    """For one thread. Only `check` raises."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.scripts = PlayersScripts(home)
        """What the player has taught it, beside what it has learnt."""
        self._shelf = Shelf(home.skills)
        self._unsaved: dict[str, _Unsaved] = {}
        self._harvest: Harvest | None = None
        self._index: tuple[list[tuple[str, str, str]], Index[str]] | None = None
        self._cannot = {"read": "", "write": ""}

    @property
    def is_behind(self) -> bool:
        """Whether a write has failed, and waits. Any thread may ask."""
        return bool(self._cannot["write"] and self._unsaved)

    @property
    def trouble(self) -> str:
        """What could not be read or written at the last try, for the player."""
        faults = [*filter(None, self._cannot.values()), *self._shelf.faults]
        return "\n".join(list(dict.fromkeys(faults))[:3])

    def tally(self, finished: Sequence[Finished], stack: Stack, purpose: str) -> list[str]:
        """Counts what has ended while this stack was in force. Returns the new skills' names."""
        undecided = (Outcome.PREEMPTED, Outcome.AGAIN)
        counted = [each for each in finished if each.by_model and each.outcome not in undecided]
        if not counted:
            return []
        for each, candidate in self._candidates(counted, stack):
            unsaved = self._unsaved.pop(candidate.identity, _Unsaved(candidate, purpose, Record()))
            unsaved.record += _record_of(each)
            self._unsaved[candidate.identity] = unsaved
        saved = self._save(_GROWTH)
        self._unsaved = dict(list(self._unsaved.items())[-_MOST_UNSAVED:])
        return saved

    def flush(self) -> None:
        """Writes the runs that are not yet on record, as at logout."""
        self._save(0.0)

    def record(self, skill: Skill) -> Record:
        unsaved = self._unsaved.get(skill.identity)
        return skill.record + unsaved.record if unsaved else skill.record

    def names(self) -> list[str]:
        """Those that have done best come first."""
        return list(self._best())

    def search(self, words: str) -> list[tuple[Skill, float]]:
        """The best version of each that matches, by its match and its record together."""
        best = self._best()
        texts = sorted((name, s.description, s.words) for name, s in best.items())
        if not self._index or self._index[0] != texts:
            self._index = texts, Index(((text[0], text) for text in texts), (1.0, 1.0, 0.2))
        found = [(best[name], match) for name, match in self._index[1].search(words)]
        worth = [(skill, match * self.record(skill).merit) for skill, match in found]
        return sorted(worth, key=lambda pair: -pair[1])

    def needed_by(self, yaml: str, stack: str = "", verbs: Collection[str] = ()) -> str:
        """The declarations to add to a stack, a fragment or some steps, for the skills it calls.

        What the text, the `stack` that it is for, or their included files define is left out.
        """
        if not (best := self._best()):
            return ""
        document = _readable(yaml)
        text = document.text
        own, root = Definitions(), document.root
        with suppress(UserError):  # Steps alone define nothing.
            own.add(text, root)
        called = own.steps | (steps_in(root) if root else set())
        if not (names := sorted(called.intersection(best).difference(verbs))):
            return ""
        pool = Definitions.with_includes([text, stack], Includes(self._home.instincts))
        defined = set(pool.parts)
        wanted = [best[name] for name in names if ("routines", name) not in defined]
        # Another skill may hold an older copy of one that is called by name.
        for skill in wanted:
            pool.take(skill.definitions, [("routines", skill.name)])
        for skill in wanted:
            pool.take(skill.definitions, skill.definitions.parts)
        return pool.written({key for each in wanted for key in pool.used_by(each.name)} - defined)

    def check(self, verbs: Mapping[str, Verb] | None = None) -> str:
        """With `verbs`, each skill must load too."""
        count = len(self.names())
        with self._noting("write"):
            folder.try_writing(self._shelf.path)
        if self.trouble:
            raise UserError(self.trouble)
        for skill in self._shelf.skills:
            if verbs is not None:
                skill.routine(verbs)
        return f"skills: {count}, in {self._shelf.path}"

    def _candidates(
        self, finished: Sequence[Finished], stack: Stack
    ) -> Iterator[tuple[Finished, Candidate]]:
        if not self._harvest or self._harvest.stack is not stack:
            self._harvest = Harvest(stack, self._home)
        # Direct control calls skills that `needed_by` has supplied, and that the stack lacks.
        supplied = {each.routine for each in finished} - {"", *stack.routines}
        best = self._best() if supplied else {}
        for each in finished:
            if each.routine in supplied and (skill := best.get(each.routine)):
                yield each, Candidate(skill.name, skill.identity)
            elif candidate := self._harvest.candidate(each.instinct, each.routine):
                yield each, candidate

    def _best(self) -> dict[str, Skill]:
        with self._noting("read"):
            self._shelf.refresh()
        best: dict[str, Skill] = {}
        for skill in sorted(self._shelf.skills, key=lambda each: self.record(each).merit)[::-1]:
            best.setdefault(skill.name, skill)
        return best

    def _save(self, growth: float) -> list[str]:
        new: list[str] = []
        if not self._unsaved:
            return new
        with self._noting("write"):
            if self._due(growth):
                with folder.turn_to_write(self._shelf.path):
                    for unsaved, skill in self._due(growth):
                        if self._write(unsaved, skill):
                            del self._unsaved[unsaved.candidate.identity]
                            new += [] if skill else [unsaved.candidate.name]
        return new

    def _due(self, growth: float) -> list[tuple[_Unsaved, Skill | None]]:
        self._shelf.refresh()
        saved = {skill.identity: skill for skill in self._shelf.skills}
        due = []
        for identity, unsaved in self._unsaved.items():
            if skill := saved.get(identity):
                is_due = unsaved.record.runs >= growth * skill.record.runs
            else:
                is_due = bool(unsaved.record.successes and unsaved.candidate.declarations)
            due += [(unsaved, skill)] if is_due else []
        return due

    def _write(self, unsaved: _Unsaved, saved: Skill | None) -> bool:
        if saved:
            return self._shelf.credit(saved, unsaved.record)
        candidate = unsaved.candidate
        description = one_line(candidate.description or unsaved.purpose, LONGEST_DESCRIPTION)
        text = write_skill(candidate.name, description, unsaved.record, candidate.declarations)
        return self._shelf.add(candidate.name, text, unsaved.record)

    @contextmanager
    def _noting(self, deed: str) -> Iterator[None]:
        try:
            yield
            self._cannot[deed] = ""
        except UserError as error:
            self._cannot[deed] = str(error)


def _record_of(finished: Finished) -> Record:
    if finished.outcome is Outcome.DONE:
        return Record(1, 1)
    return Record(1, 0, 1, one_line(finished.cause or finished.outcome, LONGEST_CAUSE))


def _readable(yaml: str) -> Document:
    """Whoever goes on to check it will say what is wrong with it."""
    with suppress(UserError):
        return read_text(yaml)
    with suppress(UserError):
        return read_text(read_fragment(yaml))
    return Document("", None)

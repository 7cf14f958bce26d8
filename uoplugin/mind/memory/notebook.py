"""One character's goal, plan, lessons and journal, which last across restarts.

The player may edit the file at any moment, so what the mind adds is held apart until it has been
merged with what the file holds then. While the file is broken, that waits in a file beside it.
"""

from collections.abc import Sequence
from dataclasses import replace

from uoplugin.errors import UserError
from uoplugin.home.files import content, write_atomically
from uoplugin.home.folders import Home
from uoplugin.home.kept import KeptFile
from uoplugin.home.names import copy_stem
from uoplugin.mind.memory import folder
from uoplugin.mind.memory.page import STATES, Aim, Page, State, read_page, tidy, write_page
from uoplugin.mind.memory.recall import LONGEST_SHOWN, recall
from uoplugin.rules.nodes import Scalar
from uoplugin.rules.problems import Mistake
from uoplugin.rules.values import read_choice
from uoplugin.wording import one_line, quoted

MOST_STEPS = 12
LONGEST_STEP = 120
LONGEST_ORDER = 4000

_TRIES = 3


class Notebook:
    """For one thread, though any may read the properties. Only refusals and `check` raise."""

    def __init__(self, home: Home, owner: str) -> None:
        self.path = home.notebooks / f"{copy_stem('notebook', owner)}.yaml"
        self.trouble = ""
        """Why the file cannot be read or written, for the player. Nothing is lost meanwhile."""
        self.file = KeptFile(home, self.path)
        self._waiting = self.path.with_suffix(".waiting.yaml")
        self._source, self._saved = b"", Page()
        self._aim, self._added = Aim(), Page()
        self._is_new_order = False
        self._waiting_source = b""
        self.refresh()

    @property
    def goal(self) -> str:
        """The latest, even if it is done or has failed."""
        return self._aim.text

    @property
    def goal_is_order(self) -> bool:
        return bool(self._aim.order)

    @property
    def is_open(self) -> bool:
        return self._aim.is_open

    @property
    def order(self) -> str:
        """The player's order, while it is under way."""
        return self._aim.order if self.is_open else ""

    @property
    def plan(self) -> tuple[str, ...]:
        return self._aim.plan

    @property
    def state(self) -> State | None:
        return self._aim.state if self.goal else None

    def take_order(self, text: str) -> None:
        if len(order := tidy(text[: LONGEST_ORDER + 1])) > LONGEST_ORDER:
            raise UserError(f"An order may have up to {LONGEST_ORDER:,} characters.")
        self._aim, self._is_new_order = Aim(order=order), True
        self.refresh()

    def forget_goal(self) -> None:
        self.take_order("")

    def set_plan(
        self, goal: str = "", steps: Sequence[str] = (), state: str = "", *, may_set_goals: bool
    ) -> str:
        """What is left empty stays as it is. The answer, or the `UserError`, is for the model."""
        goal, new_state = one_line(goal, LONGEST_SHOWN), _read_state(state)
        plan = tuple(filter(None, (one_line(step, LONGEST_STEP) for step in steps)))
        if len(plan) > MOST_STEPS:
            raise UserError(f"a plan has at most {MOST_STEPS} steps; join some")
        aim = self._to_plan_for(goal, new_state, may_set_goals)
        planned = replace(aim, plan=plan or aim.plan, state=new_state or aim.state)
        self._aim = planned
        self.refresh()
        if self._aim != planned:
            raise UserError("the player has just changed the goal or the plan; theirs stays")
        if aim.is_open and not planned.is_open:
            verdict = "I am done with" if planned.state is State.DONE else "I have failed at"
            self.record(f"{verdict} this: {aim.text}")
        whose = "the player's order, which only they can replace," if aim.order else "your goal"
        return f"{whose} is {planned.state}"

    def note(self, lesson: str = "", journal: str = "") -> None:
        """For the model, which is apt to repeat itself."""
        is_repeated = self._page().journal[-1:] == (one_line(journal, LONGEST_SHOWN),)
        self._add(lesson, "" if is_repeated else journal)
        self.refresh()

    def record(self, text: str) -> None:
        self._add(journal=text)
        self.refresh()

    def recall(self, situation: str, budget: int) -> str:
        """At most `budget` tokens, with the lessons that bear most on these words and the goal."""
        self.refresh()
        return recall(self._page(), situation, budget)

    def refresh(self) -> None:
        """Takes in the player's edits, and writes what is not yet written."""
        try:
            self._take_up_waiting()
            if self._is_ahead():
                with folder.turn_to_write(self.path.parent):
                    self._write()
            else:
                self._read()
            self.trouble = ""
        except UserError as error:
            self.trouble = str(error)

    def check(self) -> str:
        self.refresh()
        if self.trouble:
            raise UserError(self.trouble)
        folder.try_writing(self.path.parent)
        page = self._page()
        return f"lessons: {len(page.lessons)}, journal lines: {len(page.journal)}, in {self.path}"

    def _to_plan_for(self, goal: str, state: State | None, may_set_goals: bool) -> Aim:
        aim, closes = self._aim, state in (State.DONE, State.FAILED)
        is_new = goal and goal.casefold() != one_line(aim.text, LONGEST_SHOWN).casefold()
        if self.order or (closes and aim.text and (aim.is_open or not is_new)):
            # Other words for the goal are no reason to refuse its plan, or its end.
            return aim
        if not may_set_goals:
            raise UserError("no order is open, and the player does not let you set goals")
        if is_new:
            return Aim(goal=goal)
        if aim.goal and not aim.order:
            return aim if aim.is_open else replace(aim, state=State.UNDER_WAY)
        raise UserError("no goal is open; give a new `goal` too")

    def _add(self, lesson: str = "", journal: str = "") -> None:
        lessons, lines = ([*filter(None, [one_line(t, LONGEST_SHOWN)])] for t in (lesson, journal))
        self._added = self._added.adding(lessons, lines)

    def _page(self) -> Page:
        return replace(self._saved.adding(self._added.lessons, self._added.journal), aim=self._aim)

    def _is_ahead(self) -> bool:
        return self._is_new_order or self._aim != self._saved.aim or self._added != Page()

    def _read(self) -> None:
        if (source := self.file.read()) != self._source:
            page = read_page(source, self.path.name)
            if page.aim != self._saved.aim and not self._is_new_order:
                self._aim = page.aim
            self._source, self._saved = source, page

    def _write(self) -> None:
        try:
            for _ in range(_TRIES):
                self._read()
                source = write_page(page := self._page())
                if self.file.replace(self._source, source):
                    break
            else:
                raise UserError(f"{self.path.name} is being saved by another program")
        except UserError:
            self._set_aside()
            raise
        self._source, self._saved = source, page
        self._added, self._is_new_order, self._waiting_source = Page(), False, b""
        self._waiting.unlink(missing_ok=True)

    def _set_aside(self) -> None:
        aim = self._aim if self._is_new_order else Aim()
        source = write_page(replace(self._added, aim=aim, comments={}))
        if source != self._waiting_source:
            write_atomically(self._waiting, source)
            self._waiting_source = source

    def _take_up_waiting(self) -> None:
        if not self._waiting_source and (source := content(self._waiting)):
            waiting = read_page(source, self._waiting.name)
            self._added = (
                Page()
                .adding(waiting.lessons, waiting.journal)
                .adding(self._added.lessons, self._added.journal)
            )
            if waiting.aim.order and not self._is_new_order:
                self._aim, self._is_new_order = waiting.aim, True
            self._waiting_source = source


def _read_state(text: str) -> State | None:
    try:
        return read_choice(Scalar(1, text), STATES, "state") if text.strip() else None
    except Mistake as error:
        raise UserError(f"the state is under way, done or failed, not {quoted(text)}") from error

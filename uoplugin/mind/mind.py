"""The mind's half on the core's thread: it watches, and has one turn at a time taken."""

import logging
import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from uoplugin.errors import UserError
from uoplugin.home.kept import KeptFile
from uoplugin.home.settings import MindSettings
from uoplugin.mind.agent.chair import Chair
from uoplugin.mind.asking.agenda import Mode
from uoplugin.mind.caller import Caller
from uoplugin.mind.desk import Desk
from uoplugin.mind.editor import Editor, Fate
from uoplugin.mind.lead import Lead
from uoplugin.mind.memory.notebook import Notebook
from uoplugin.mind.memory.skills import Skills
from uoplugin.mind.models.model import Superseded
from uoplugin.mind.nerves import Nerves
from uoplugin.mind.spent import Spent
from uoplugin.mind.surroundings import Surroundings
from uoplugin.mind.troubles import Troubles
from uoplugin.mind.turn import Postponed, Turn, is_question
from uoplugin.rules.stack import Instinct
from uoplugin.rules.terms import Permission

log = logging.getLogger(__name__)

LONGEST_ORDER = 600


@dataclass(frozen=True, slots=True)
class MindStatus:
    """A copy that other threads may keep."""

    mode: Mode = Mode.SUPERVISING
    thinking: bool = False
    thought: str = ""
    goal: str = ""
    """Only while it is under way."""
    plan: tuple[str, ...] = ()
    down: Mapping[str, str] = field(default_factory=dict)
    """The cause, by part."""
    spend: str = ""
    rewrites: Counter[Fate] = field(default_factory=Counter)
    agent: str = ""
    """Such as `an agent, listening (claude-code)`. Empty while a model is the mind."""


class Mind:
    """One is for one login. Only the core's thread may use it, and no method waits.

    An agent that takes the `chair` leads it. Otherwise the model does, if the settings name one.
    """

    def __init__(self, settings: MindSettings, around: Surroundings, now: float) -> None:
        self._around, self._settings = around, settings
        self._nerves = nerves = Nerves(around, now, self._steer, lambda new: self._lead.hear(new))
        self.notice, self.gone, self.written = nerves.notice, nerves.body.gone, nerves.written
        self.chair, self._caller = Chair(nerves), Caller(nerves, settings.heartbeat)
        self._lead = self._rightful_lead()
        self._skills = Skills(around.home)
        self._notebook: Notebook | None = None
        self._turn: Turn | None = None
        self._one_at_a_time = threading.RLock()
        self._known = MindStatus()
        """What the last turn left."""
        self._has_woken = False
        self._equip()

    @property
    def status(self) -> MindStatus:
        turn, nerves = self._turn, self._nerves
        mode = turn.mode if turn else Mode.SUPERVISING
        status = replace(
            self._known,
            mode=Mode.DIRECT if nerves.driver.is_steering else mode,
            down=self._troubles.down,
            rewrites=self._known.rewrites
            + Counter({Fate.ROLLED_BACK: nerves.guardian.rolled_back}),
        )
        if self._lead is self.chair:
            spend = "the agent's own, which is not counted here"
            return replace(
                status, agent=str(self.chair), thinking=self.chair.is_at_work, spend=spend
            )
        thinking = bool(turn and turn.may_call)
        return replace(status, thinking=thinking, spend=self._around.meter.summary())

    def order(self, text: str) -> None:
        """Raises `UserError` for one that is too long."""
        if len(text) > LONGEST_ORDER:
            raise UserError(f"An order may have up to {LONGEST_ORDER} characters.")
        if not is_question(text):
            self._revoke()
        self._lead.order(text)

    def forget_goal(self) -> bool:
        """Gives up waiting orders, the call and the errands too. Says whether there was a goal."""
        self._revoke(superseding=True)
        self._nerves.chores.forgets_goal = True
        had_orders = self._lead.drop_orders()
        goal, self._known = self._known.goal, replace(self._known, goal="", plan=())
        return bool(had_orders or goal or (self._turn and self._turn.chores.goal))

    def retire(self, errands: Sequence[Spent]) -> None:
        """Takes them out of their stacks' files, at its next turn."""
        self._nerves.chores.spent += errands

    def retry(self) -> None:
        """Has what could not be written tried again, with no call."""
        if self._skills.is_behind or (self._notebook and self._notebook.trouble):
            self._nerves.chores.is_overdue = True

    def notebook_file(self) -> KeptFile | None:
        """From its first turn on. Any thread may ask."""
        return self._notebook.file if self._notebook else None

    def take_settings(self, settings: MindSettings) -> None:
        """The call under way is made again. Orders, interrupts and any probation are kept."""
        self._revoke(superseding=True)
        self._settings, self._is_equipped = settings, False

    def think(self, now: float) -> float:
        """Call it after each `Core.think`. Returns when to call both again."""
        nerves = self._nerves
        nerves.follow(now)
        for deed in nerves.driver.collect():
            self._lead.hear(deed)
        if nerves.gather_spent() and self._turn and not self._around.core.playing:
            self._turn.superseded.set()  # They have to be gone by the next `@go`.
        if self._is_equipped and self._lead is not self._rightful_lead():
            self.take_settings(self._settings)
        if self._turn:
            return min(self._lead.tend(self._turn), nerves.watch.next_tick)
        if nerves.guardian.is_rolling_back:  # Or the model would mend a stack that is gone.
            return nerves.watch.next_tick
        if not self._is_equipped:
            self._equip()
        self._turn = self._lead.next_turn() if self._has_woken else None
        if not (self._turn or (self._has_woken and nerves.chores.can_wait)):
            self._turn = nerves.turn_for_chores()
        if not self._turn:
            return min(self._lead.idle(), nerves.watch.next_tick)
        self._around.start_turn(partial(self._take, self._turn))
        return now

    def close(self) -> threading.Event:
        """A call under way is abandoned. A new order is kept, as the goal for the next login.

        The event is set once all has been written.
        """
        self.gone.set()
        if self._turn:
            self._turn.superseded.set()
        self._nerves.gather_spent(leaving=True)
        self._lead.step_down()
        is_done = threading.Event()
        self._around.start(partial(self._put_away, self._nerves.turn_for_chores(), is_done))
        return is_done

    def _rightful_lead(self) -> Lead:
        return self._caller if self._settings.model and not self.chair.is_taken else self.chair

    def _equip(self) -> None:
        """Only between turns."""
        nerves, settings, lead = self._nerves, self._settings, self._rightful_lead()
        if lead is not self._lead:
            cues, self._lead = self._lead.step_down(), lead
            for order in cues.orders:
                lead.order(order)
            for interrupt in cues.interrupts:
                lead.hear(interrupt)
            how = "rests until the agent has gone" if lead is self.chair else "is the mind again"
            if settings.model:
                nerves.body.tell(f"The model {how}.")
        if lead is self.chair:  # Its user's orders do not pass through here, so it sets the goal.
            settings = replace(settings, own_goals=True, triage=None)
        self._troubles = troubles = Troubles(nerves.body.tell)
        parts = self._around, nerves.body, self._skills, troubles, nerves.going_live
        self._desk = cache(partial(Desk, Editor(settings, *parts)))
        may_speak = Permission.SPEECH in settings.allow
        nerves.watch.listen(may_speak=may_speak, triaged=settings.triage is not None)
        lead.equip(settings, self._desk, troubles)
        self._is_equipped = True

    def _revoke(self, *, superseding: bool = False) -> None:
        self._nerves.driver.let_go()
        if self._turn:
            self._turn.is_revoked = True
            if superseding:
                self._turn.superseded.set()

    def _steer(self, errands: Sequence[Instinct]) -> None:
        if self._turn and self._turn.is_revoked:
            raise Superseded
        self._nerves.driver.steer(errands)

    def _take(self, turn: Turn) -> None:
        """On the mind's thread."""
        failure: Exception | None = None
        try:
            self._work(turn)
        except (UserError, Superseded, Postponed) as error:
            failure = error
        except Exception as error:
            log.exception("The mind's turn failed")
            failure = UserError(f"it met an unexpected {type(error).__name__}; see the log.")
        self._around.post(partial(self._end_turn, turn, failure))

    def _work(self, turn: Turn) -> None:
        with self._one_at_a_time:
            desk = self._desk()
            self._notebook = desk.notebook
            try:
                desk.do(turn.chores)
                if turn.may_call:
                    self._lead.take(turn)
            finally:
                desk.report_troubles()

    def _end_turn(self, turn: Turn, failure: Exception | None) -> None:
        if self.gone.is_set():
            return
        self._turn, is_waking, self._has_woken = None, not self._has_woken, True
        self._lead.end(turn, failure)
        desk = self._desk()
        notebook, rewrites = desk.notebook, desk.toolbox.rewrites.copy()
        goal, plan = (notebook.goal, notebook.plan) if notebook.is_open else ("", ())
        self._known = MindStatus(thought=desk.thought, goal=goal, plan=plan, rewrites=rewrites)
        if goal and is_waking:
            self._nerves.body.tell(f"The mind still has a goal, which @forget drops: {goal}")

    def _put_away(self, last: Turn, is_done: threading.Event) -> None:
        try:
            with self._one_at_a_time:
                self._work(last)
                self._skills.flush()
        finally:
            is_done.set()

"""One turn: look, ask the model, carry out its answer, and ask again if it has more to do."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from uoplugin.home.stacks import Draft
from uoplugin.mind.asking.agenda import Agenda, Mode
from uoplugin.mind.asking.briefing import brief
from uoplugin.mind.asking.reading import Reply, understand
from uoplugin.mind.attention.interrupts import Cues, Interrupt, Kind
from uoplugin.mind.attention.observers import Observers
from uoplugin.mind.attention.triage import triage
from uoplugin.mind.desk import Desk
from uoplugin.mind.exchange import LONGEST_REMARK, Exchange
from uoplugin.mind.memory.page import State
from uoplugin.mind.models.model import Answer, Superseded, WayChanged
from uoplugin.mind.models.roster import LONGEST_WORDS, Models, Role
from uoplugin.mind.news import Called
from uoplugin.mind.toolbox import as_line
from uoplugin.mind.turn import Turn, is_question
from uoplugin.mind.view.change import gist
from uoplugin.mind.view.situation import Situation
from uoplugin.rules.stack import Instinct
from uoplugin.rules.terms import Permission
from uoplugin.wording import one_line

MEMORY_TOKENS = 250
MOST_SKILLS_NAMED = 30
FILLER = "emote: ponders"


class Supervisor:
    """For the mind's thread. It has no thread or clock of its own."""

    def __init__(self, desk: Desk, models: Models) -> None:
        self._desk, self._models, editor = desk, models, desk.editor
        self._editor, self._notebook, self._toolbox = editor, desk.notebook, desk.toolbox
        self._settings, self._body, self._skills = editor.settings, editor.body, editor.skills
        self._observers = Observers(editor.around.start)
        self._last_seen: Hashable = None
        self._said_refused = False

    def take_turn(self, turn: Turn) -> None:
        """Raises `Superseded`, `Postponed`, or a `UserError` that says why the mind is down."""
        try:
            self._look_in(turn)
        finally:
            for role in Role:
                if role is not Role.EXECUTIVE:
                    self._editor.troubles.report(
                        f"The {role} model", self._models.down.get(role, "")
                    )

    def _look_in(self, turn: Turn) -> None:
        if not turn.follows_up:
            self._toolbox.coach.reset()
        for deed in turn.deeds:
            self._toolbox.take_in(deed)
        situation = self._body.look()
        if not (situation.status.playing or turn.cues.orders):
            return
        cues = triage(turn.cues, situation, self._models, turn.superseded)
        has_changed = not turn.cues and self._gist(situation) != self._last_seen
        if not (cues or turn.follows_up or has_changed):
            return
        draft = self._editor.begin(situation)
        notes = self._observers.observe(situation, self._models, turn.superseded, not cues.urgent)
        agenda = Agenda(draft.text, cues, observations=notes)
        self._deliberate(turn, situation, draft, agenda)

    def _gist(self, situation: Situation) -> Hashable:
        return gist(situation), self._notebook.goal, self._notebook.state

    def _deliberate(self, turn: Turn, situation: Situation, draft: Draft, agenda: Agenda) -> None:
        notebook, exchange = self._notebook, Exchange(self._toolbox.coach)
        goal, state, was_under_orders = notebook.goal, notebook.state, bool(notebook.order)
        is_ordered = not all(map(is_question, agenda.cues.orders))
        turn.mode = _first_mode(agenda.cues, turn)
        if self._models.is_cold(Role.EXECUTIVE):
            turn.filler = self._filler(agenda.cues, situation)
        while True:
            reply = self._ask(turn, situation, agenda)
            effects = self._toolbox.carry_out(reply.calls, situation, draft, turn.superseded)
            has_work = notebook.is_open and (is_ordered or notebook.goal != goal)
            if not exchange.goes_on(reply, effects, has_work=has_work):
                break
            if turn.mode is Mode.SUPERVISING and reply.calls:
                turn.mode = Mode.AUTHORING
            situation, earlier = self._body.look(), draft
            draft = self._editor.begin(situation)
            # Mending a rewrite of an earlier version would undo the player's edit.
            refused = (effects.refused or agenda.refused) if draft == earlier else ""
            reference = effects.looked_up or agenda.reference
            agenda = replace(agenda, stack=draft.text, refused=refused, reference=reference)
        self._last_seen = self._gist(replace(situation, stack=effects.stack or situation.stack))
        self._conclude(turn, exchange, situation, was_under_orders)
        if (notebook.goal, notebook.state) != (goal, state):
            self._announce_goal(turn)

    def _filler(self, cues: Cues, situation: Situation) -> list[Instinct]:
        is_awaited = cues.orders or any(each.kind is Kind.SPOKEN_TO for each in cues.interrupts)
        if is_awaited and Permission.SPEECH in self._settings.allow and "emote" in situation.verbs:
            return [self._toolbox.errand(FILLER, situation.stack, situation)]
        return []

    def _ask(self, turn: Turn, situation: Situation, agenda: Agenda) -> Reply:
        notebook, toolbox, cues = self._notebook, self._toolbox, agenda.cues
        topic = " ".join(cues.orders or [notebook.order, *(each.text for each in cues.interrupts)])
        is_writing = turn.mode is not Mode.SUPERVISING
        agenda = replace(
            agenda,
            standing_orders=[notebook.order] if notebook.order else [],
            memory=self._desk.recall(topic, situation, MEMORY_TOKENS),
            reference=agenda.reference or (toolbox.look_up(topic, situation) if is_writing else ""),
            skills=self._skills.names()[:MOST_SKILLS_NAMED],
            commands=list(toolbox.commands),
            warning=toolbox.coach.warning,
            may_set_goals=self._settings.own_goals,
        )
        gloss = partial(_gloss, turn.mode, situation)
        while True:
            way = self._models.way(Role.EXECUTIVE)
            question = brief(turn.mode, situation, agenda, way, self._settings)
            try:
                answer = self._models.ask(
                    Role.EXECUTIVE, question, turn.superseded, pressing=cues.urgent, gloss=gloss
                )
                break
            except WayChanged:
                continue
        turn.calls, turn.filler = turn.calls + 1, None
        if turn.superseded.is_set():
            raise Superseded
        return understand(answer, situation.verbs)

    def _conclude(
        self, turn: Turn, exchange: Exchange, situation: Situation, was_under_orders: bool
    ) -> None:
        tell, orders = self._body.tell, turn.cues.orders
        self._desk.thought, turn.changed = exchange.words or self._desk.thought, exchange.changed
        if exchange.refusal and (orders or not self._said_refused):
            what = "carry out your order" if orders else "do what it wanted"
            tell(f"The mind could not {what}: {exchange.failure()}")
        elif orders:
            is_unplayed = exchange.effects.rewrote and not situation.status.playing
            tell(f"Mind: {exchange.outcome()}{' Type @go to start.' * is_unplayed}")
        elif turn.follows_up and was_under_orders and exchange.has_news:
            tell(f"Mind: {exchange.words}")
        self._said_refused = bool(exchange.refusal) or (self._said_refused and not turn.changed)

    def _announce_goal(self, turn: Turn) -> None:
        goal, state = one_line(self._notebook.goal, LONGEST_REMARK), self._notebook.state
        if self._notebook.is_open:
            turn.changed = True
            self._body.tell(f"The mind's goal: {goal}")
        elif state is State.FAILED:
            self._body.tell(f"The mind has given up on: {goal}")
            turn.raised.append(Interrupt(Kind.GOAL_FAILED, goal))
        elif state is State.DONE and not turn.cues.orders:
            self._body.tell(f"The mind is done with: {goal}")


def _gloss(mode: Mode, situation: Situation, news: Called, answer: Answer) -> Called:
    """Not every model's commands are tool calls: some stand in its text."""
    reply = understand(answer, situation.verbs)
    words = one_line(reply.words, LONGEST_WORDS) if reply.calls or reply.words else news.words
    return replace(news, mode=mode, words=words, tools=tuple(map(as_line, reply.calls)))


def _first_mode(cues: Cues, turn: Turn) -> Mode:
    if cues.wants_authoring:
        return Mode.AUTHORING
    return Mode.DIRECT if turn.follows_up else Mode.SUPERVISING

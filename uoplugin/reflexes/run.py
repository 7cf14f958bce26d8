"""One run of an instinct: from `when` coming true to its last pass."""

import math
from collections.abc import Callable
from functools import partial

from uoplugin.reflexes.action import Action, Ending
from uoplugin.reflexes.actor import Actor
from uoplugin.reflexes.channels import EVERY_CHANNEL, PLAYER, Channels
from uoplugin.reflexes.claim import Claim
from uoplugin.reflexes.gate import Gate
from uoplugin.reflexes.program import Pass, Pause, Turn
from uoplugin.reflexes.tempo import Tempo
from uoplugin.reflexes.trace import Bookmark, Entry, Finished, Outcome, step_in
from uoplugin.reflexes.trigger import Finding, Trigger
from uoplugin.rules.stack import Call
from uoplugin.rules.terms import Channel

# After this many steps that needed no wait, stronger instincts and new packets get a look in.
MOST_AT_ONCE = 100

Record = Callable[[Entry, bool], None]
"""Takes how a step ended, and whether it did anything."""


class Run:
    def __init__(
        self,
        trigger: Trigger,
        finding: Finding,
        rank: float,
        gate: Gate,
        channels: Channels,
        record: Record,
    ) -> None:
        self.name = trigger.instinct.name
        self.rank = rank
        self.over = False
        self.ending: tuple[Outcome, str] | None = None
        """Of the pass, once that has ended."""
        self._trigger = trigger
        self._finding = finding
        self._gate = gate
        self._channels = channels
        self._record = record
        self._seen = finding.it is not None and gate.world.get(finding.it.serial) is not None
        self._claim = Claim(self, channels)
        self._tempo = Tempo()
        self._passes = 0
        self._served = self._did_something = False
        self._action: Action | None = None
        self._pass = self._new_pass()

    def serve(self) -> bool:
        """Goes as far as it can now, and says whether anything changed."""
        if self._served and not self._pass.begun and self._is_pointless():
            self._drop()
            return True
        if self._trigger.instinct.once and self._pass.begun:
            self._trigger.watch(self._gate.now)
        self._served = True
        self._refresh_scope()
        moves = 0
        while moves < MOST_AT_ONCE and not self.over and self._proceed():
            moves += 1
        if not self.over:
            self._claim.keep_place()
        return moves > 0

    def wind_down(self, cause: str, outcome: Outcome = Outcome.PREEMPTED) -> bool:
        """Called in place of `serve` once the instinct is gone or play has stopped."""
        self._refresh_scope()
        self._interrupt(cause)
        changed = self._action is not None and self._action.advance()
        self._interrupt(cause)
        if not self._action:
            self._finish(outcome, cause)
            self._close()
        return changed or self.over

    def abandon(self, cause: str) -> None:
        if self._action:
            self._action.abandon(cause)
            self._conclude()
        self._finish(Outcome.PREEMPTED, cause)
        self._close()

    def use_up(self) -> None:
        """Starts the cooldown and spends `once`, if it has done anything."""
        has_sent = self._did_something or bool(self._action and self._action.actor.sent)
        self._trigger.use_up(self._finding, self._gate.now, did_something=has_sent)

    def give_way(self, channel: Channel, to: str) -> None:
        action = self._action
        if action and action.actor.shares and action.actor.resists and not action.ending:
            action.advance()  # If a script's cursor has just come, it has no more use for the legs.
        self._claim.challenged()
        if action and channel in action.actor.needs | self._trigger.instinct.holds:
            self._interrupt(f"{to} took the {channel}")
        else:
            self._channels.release(self, {channel})

    @property
    def active(self) -> bool:
        """False while it backs off between passes, which leaves the character idle."""
        return not self._trigger.backing_off(self._finding, self._gate.now)

    @property
    def begun(self) -> bool:
        return self._pass.begun or self._action is not None

    def next_change(self) -> float:
        if not (action := self._action):
            return self._tempo.resume_at
        busy_until = action.actor.busy_until
        return min(action.wait.deadline, busy_until if busy_until > self._gate.now else math.inf)

    def describe(self) -> str:
        if back_off := self._trigger.backing_off(self._finding, self._gate.now):
            return f"backing off: {back_off.cause}"
        if not isinstance(turn := self._pass.next, Turn):
            return "between steps" if isinstance(turn, Pause) else "finishing"
        bookmark = self._action.actor.bookmark if self._action else None
        text = step_in(turn.call.routine, str(bookmark or turn.call.text))
        if self._action and self._action.wait.reason:
            return f"{text}: waits for {self._action.wait.reason}"
        if obstacle := self._claim.obstacle:
            return f"{text}: waits for the {obstacle.channel} ({obstacle.holder})"
        return text

    # Steps

    def _proceed(self) -> bool:
        if action := self._action:
            moved = action.advance()
            self._pass.begun |= action.actor.acted
            if action.actor.freed:
                self._claim.release(action.actor.freed - self._trigger.instinct.holds)
            if action.ending:
                self._conclude()
            elif action.actor.wanted:
                moved |= self._grant(action.actor)
            return moved or action.ending is not None
        if self._gate.now < self._tempo.resume_at or not self._gate.open:
            return False
        match self._pass.next:
            case Turn() as turn:
                return self._start(turn)
            case Pause():
                self._pass.advance()
                self._arrive()
            case _:
                self._after_pass()
        return True

    def _arrive(self) -> None:
        """The pass has moved on."""
        self._tempo.rests_for_bags = 0
        match self._pass.next:
            case Turn():
                pass
            case Pause(rests=False):
                self._tempo.settle()
            case Pause():
                if not self._tempo.end_round(self._gate.now):
                    self._claim.release(EVERY_CHANNEL - self._trigger.instinct.holds)
            case Outcome.PREEMPTED:
                self._finish(Outcome.PREEMPTED, "its subject has gone")
                self._end()
            case outcome:
                self._end_pass(outcome)

    def _start(self, turn: Turn) -> bool:
        if self._claim.queued:
            if self._passes and self._is_satisfied():
                self._end()
                return True
            if turn.subject and self._gate.world.get(turn.subject.serial) is not turn.subject:
                self._claim.leave_queue()
                self._pass.skip_subject()
                self._arrive()
                return True
            if not self._claim.take_again():
                return self._skip_if_player_walks(turn)
        instinct = self._trigger.instinct
        actor = Actor(self._gate, instinct, turn.call.verb.needs, turn.progress)
        actor.says_reply = turn.call.says_reply
        actor.report = lambda outcome, cause: self._trace(
            turn.call, actor.bookmark, outcome, cause, acted=outcome is Outcome.DONE
        )
        action = Action(turn.call, partial(self._pass.view, turn.frame), actor)
        if not (action.ending or self._claim.take(actor.needs | instinct.holds)):
            action.abandon("")  # it has sent nothing, and will look afresh when its turn comes
            return self._skip_if_player_walks(turn)
        self._action = action
        return True

    def _grant(self, actor: Actor) -> bool:
        if granted := self._claim.take_more(actor.wanted):
            actor.grant()
        return granted

    def _skip_if_player_walks(self, turn: Turn) -> bool:
        """A player may run for minutes, so `first` moves on to what needs no legs."""
        if not (turn.has_alternatives and self._claim.obstacle == (Channel.LEGS, PLAYER)):
            return False
        self._claim.leave_queue()
        self._pass.retry_by = self._gate.player.has_until(Channel.LEGS)
        self._follow(turn, Ending(Outcome.FAILED, "the player is walking"), acted=False)
        return True

    def _interrupt(self, cause: str) -> None:
        if self._action and not self._action.ending:
            self._action.interrupt(cause)
        if self._action and self._action.ending:
            self._conclude()

    def _conclude(self) -> None:
        action, turn, self._action = self._action, self._pass.next, None
        assert action and action.ending and isinstance(turn, Turn)
        if action.actor.acted:
            self._pass.acted, self._tempo.acted_at = True, self._gate.now
        self._did_something |= action.actor.sent
        self._claim.obstacle = None
        self._follow(turn, action.ending, action.actor.bookmark, acted=action.actor.acted)

    def _trace(
        self, call: Call, bookmark: Bookmark | None, outcome: Outcome, cause: str, *, acted: bool
    ) -> None:
        file, line, text = bookmark or ("", call.line, call.text)
        where = call.routine, file or call.file
        self._record(Entry(self._gate.now, self.name, line, text, outcome, cause, *where), acted)

    def _follow(
        self, turn: Turn, ending: Ending, bookmark: Bookmark | None = None, *, acted: bool
    ) -> None:
        now, call = self._gate.now, turn.call
        if ending.wants_bags and self._tempo.rest_for_bags(now):
            return
        if not ending.too_soon:
            self._pass.tried += 1
            self._trace(call, bookmark, ending.outcome, ending.cause, acted=acted)
        outcome = Outcome.DONE if ending.passes else ending.outcome
        match outcome:
            case Outcome.PREEMPTED:
                self._claim.queue_again()
                return
            case Outcome.AGAIN:
                self._tempo.pause(now, acted=True)
                self._pass.begun = self._pass.done > 0 or self._finding.line is not None
            case Outcome.DONE:
                self._pass.begun = self._did_something = True
                self._pass.done += 1
            case _:
                step = "" if call.verb.name == "fail" else f"{bookmark or call.text}: "
                self._pass.cause = step + ending.cause
        if outcome is Outcome.TIMED_OUT and turn.has_alternatives and self._is_satisfied():
            self._pass.done += 1  # it has worked after all, so no fallback is needed
            self._end_pass(Outcome.DONE)
        elif not ending.too_soon:
            self._pass.advance(outcome)
            self._arrive()

    # Passes

    def _new_pass(self) -> Pass:
        self.ending = None
        scope = self._trigger.scope_for_steps(self._finding)
        return Pass(self._trigger.instinct.do, scope, self._announce)

    def _finish(self, outcome: Outcome, cause: str) -> None:
        if not self.ending:
            self.ending = outcome, cause
            if self._pass.tried:
                self._announce("", outcome, cause)

    def _announce(self, routine: str, outcome: Outcome, cause: str) -> None:
        now, by_model = self._gate.now, self._trigger.instinct.by_model
        self._gate.announce(Finished(now, self.name, routine, outcome, cause, by_model))

    def _refresh_scope(self) -> None:
        scope, triggers = self._pass.scope, self._trigger.scope
        scope.now, scope.idle, scope.author = self._gate.now, triggers.idle, triggers.author

    def _end_pass(self, outcome: Outcome) -> None:
        now, trigger = self._gate.now, self._trigger
        self._pass.next = outcome
        self._pass.begun = True
        self._passes += 1
        outcome, cause = self._pass.verdict(outcome)
        self._finish(outcome, cause)
        if outcome is Outcome.DONE:
            trigger.succeeded(self._finding)
            self._tempo.pause(now, acted=self._pass.acted)
        else:
            quietly = not self._pass.acted
            trigger.failed(self._finding, now, cause, quietly=quietly, by=self._pass.retry_by)
            self._claim.release(EVERY_CHANNEL)

    def _after_pass(self) -> None:
        if not self._trigger.instinct.until or self._is_gone() or self._is_satisfied():
            self._end()
            return
        self._pass = self._new_pass()
        self._refresh_scope()
        if back_off := self._trigger.backing_off(self._finding, self._gate.now):
            self._tempo.resume_at = back_off.ends

    def _is_pointless(self) -> bool:
        """Whether the reason for a pass that has not done anything yet has gone."""
        if self._is_gone() or (self._passes and self._is_satisfied()):
            return True
        if self._trigger.instinct.until and not self._is_satisfied():
            return False
        finding = self._trigger.find(self._gate.now)
        return finding is None or finding.target != self._finding.target

    def _is_satisfied(self) -> bool:
        until = self._trigger.instinct.until
        return until is not None and until.holds(self._trigger.view(self._finding, self._gate.now))

    def _is_gone(self) -> bool:
        it = self._finding.it
        return self._seen and it is not None and self._gate.world.get(it.serial) is not it

    def _drop(self) -> None:
        if self._action:
            self._action.abandon("")
            self._action = None
        if self._passes:
            self._end()
        else:
            self._close()

    def _end(self) -> None:
        self.use_up()
        self._close()

    def _close(self) -> None:
        keeper, picks = self._gate.keeper, self._gate.picks
        self._channels.release(self)
        if picks.open and picks.open.by == self.name:
            picks.withdraw()
        if self.ending and self.ending[0] is Outcome.DONE:
            keeper.guard(self, self._channels)
        elif self.ending and keeper.name == self.name:
            keeper.let_go()
        self.over = True

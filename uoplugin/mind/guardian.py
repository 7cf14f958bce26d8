"""Puts each rewrite on probation once it is in force, and rolls back one that fails there."""

from collections import deque
from collections.abc import Callable
from functools import partial

from uoplugin.errors import UserError
from uoplugin.home.stacks import StaleRewrite
from uoplugin.mind.attention.interrupts import Interrupt, Kind
from uoplugin.mind.body import Body
from uoplugin.mind.editor import Fate
from uoplugin.mind.news import Rewrote
from uoplugin.mind.surroundings import Surroundings
from uoplugin.mind.trials.probation import Probation
from uoplugin.reflexes.events import Event
from uoplugin.rules.stack import Stack
from uoplugin.wording import one_line

LONGEST_CAUSE = 160
MOST_EXPECTED = 8


class Guardian:
    """For the core's thread."""

    def __init__(
        self,
        around: Surroundings,
        body: Body,
        interrupt: Callable[[Interrupt], None],
        record: Callable[[str], None],
    ) -> None:
        """`record` is given a line for the journal."""
        self.rolled_back = 0
        self.is_rolling_back = False
        self._around, self._body, self._interrupt = around, body, interrupt
        self._record = record
        self._condemned = ""
        """The text of the rewrite that is being rolled back."""
        self._expected: deque[tuple[Stack | None, Stack]] = deque(maxlen=MOST_EXPECTED)
        """Saved, but not yet loaded. A load may skip some."""
        self._probation: Probation | None = None
        self._in_force, self._name = around.core.stack, around.stack_name

    def expect(self, old: Stack | None, new: Stack) -> None:
        """Without `old` it is only a tidying, and any probation goes on."""
        self._expected.append((old, new))

    def notice(self, event: Event | Interrupt, now: float) -> None:
        self.follow(now)
        if self._probation and self._probation.is_over(now):
            self._probation = None
        if self._probation and self._in_force and (cause := self._probation.notice(event, now)):
            self._probation, self._condemned = None, self._in_force.text
            name, cause = self._around.stack_name, one_line(cause, LONGEST_CAUSE)
            self.is_rolling_back = True
            self._around.start(partial(self._roll_back, name, self._condemned, cause))

    def follow(self, now: float) -> None:
        """Takes note if another stack has come into force."""
        core, name = self._around.core, self._around.stack_name
        before, self._in_force = self._in_force, core.stack
        is_same_stack, self._name = name == self._name, name
        if not core.stack or before is core.stack or (before and before.text == core.stack.text):
            return
        texts = [new.text for _, new in self._expected]
        if core.stack.text in texts:
            for _ in range(texts.index(core.stack.text) + 1):
                old, new = self._expected.popleft()
                if old:
                    self._probation = Probation(core, old, new, now)
            return
        self._probation = None
        if before and is_same_stack and before.text != self._condemned:
            self._note_losses(before, core.stack)

    def _note_losses(self, before: Stack, after: Stack) -> None:
        """Or else the model, with its order still open, would write them again."""
        kept = {each.fingerprint for each in after.instincts}
        written = (each for each in before.instincts if each.by_model)
        lost = [each.name for each in written if each.fingerprint not in kept]
        if lost:
            self._record(f"The player took back or changed what I wrote: {', '.join(lost)}.")

    def _roll_back(self, name: str, text: str, cause: str) -> None:
        """Off the core's thread."""
        around = self._around
        try:
            around.store.undo(name, self._body.character, around.verbs, only=text)
            restored = around.store.begin_rewrite(name, self._body.character).text
        except StaleRewrite:
            pass
        except UserError as error:
            self._body.tell(f"The mind's rewrite failed ({cause}), and cannot be undone: {error}")
        else:
            self.rolled_back += 1
            around.announce(Rewrote(name, restored, text, Fate.ROLLED_BACK, cause))
            self._body.tell(f"The mind's rewrite is rolled back: {cause}.")
            around.reload()
            around.post(partial(self._interrupt, Interrupt(Kind.ROLLED_BACK, cause)))
        finally:
            around.post(self._stand_down)

    def _stand_down(self) -> None:
        self.is_rolling_back = False

"""A script that is running, as its commands and expressions see it."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from uoplugin.api import Channel, Game, Gump, Layer, Steps, Thing, Waits
from uoplugin.razor.kinds import (
    AS_WRITTEN,
    NOTHING,
    SERIAL,
    VARIABLE,
    Heard,
    Reads,
    ScriptError,
    readers,
)
from uoplugin.razor.screen import Screen
from uoplugin.razor.state import state_of
from uoplugin.rules.problems import Mistake, quote

T = TypeVar("T")

PATIENCE_MS = 30_000
"""Razor's, for whatever a script waits for."""
MOST_VARIABLES = 10_000
_AFTERMATH = 0.025
_LONGEST_CHAIN = 16


class Stop(Exception):
    """Ends the script, as `stop` does."""


class Script:
    def __init__(self, game: Game) -> None:
        self.game = game
        """It is another after each pre-emption, so a word does not keep it."""
        self.state = state_of(game)
        self.journal = self.state.journal_for(game)
        self.quiet = self.force = False
        """The word that is running has `@` before it, and `!` after it."""
        self.scopes: list[dict[str, str]] = [{}]
        """The names that each open block has bound, outermost first."""
        self.waiting_since: float | None = None
        self._own: dict[type, Any] = {}
        self._named_gump: Gump | None = None

    # Variables

    def variable(self, name: str) -> str | None:
        for scope in reversed(self.scopes):
            if name in scope:
                return scope[name]
        return self.state.variables.get(name)

    def bind(self, name: str, value: object) -> None:
        """Until the block ends, as `as` does."""
        self.scopes[-1][name] = _as_text(value)

    def assign(self, name: str, value: int | str, *, lasting: bool = True) -> None:
        """For all scripts, as `setvar` does. A lasting serial is there at the next login too."""
        if len(self.state.variables) >= MOST_VARIABLES and name not in self.state.variables:
            raise ScriptError(f"there are more variables than the limit of {MOST_VARIABLES:,}")
        self.state.variables[name] = _as_text(value)
        if lasting:
            self._save(name, value if isinstance(value, int) else None)

    def unassign(self, name: str, *, lasting: bool) -> None:
        self.state.variables.pop(name, None)
        self.scopes[-1].pop(name, None)
        if lasting:
            self._save(name, None)

    def _save(self, name: str, serial: int | None) -> None:
        if not self.game.by_model:
            self.game.world.profile.keep(name, serial)

    def text(self, word: str) -> str:
        """The word, or the value of the variable that it names. A value may name another."""
        for _ in range(_LONGEST_CHAIN):
            value = None if isinstance(word, Heard) else self.variable(word)
            if value is None or value == word:
                return word if value is None else value
            word = value
        raise ScriptError(f"the variable {quote(word)} stands for itself")

    def serial(self, word: str) -> int:
        """As an argument of type `Serial`."""
        text = self.text(word)
        if alias := ALIASES.get(text.casefold()):
            return alias(self)
        serial: int = SERIAL.read(text)
        return serial

    def value(self, word: str) -> int | str:
        """The serial or number that it stands for, or else its text."""
        text = self.text(word)
        serial = NOTHING if isinstance(text, Heard) else self.serial(text)
        return text if serial == NOTHING else serial

    def read(self, word: str, kind: Any) -> Any:
        """A `Word` as an argument of this type, for a command that has several forms."""
        return self.read_with(readers(kind), word)

    def read_with(self, ways: Sequence[Reads], word: str) -> Any:
        for way in ways[:-1]:
            with suppress(Mistake):
                return self._read(way, word)
        return self._read(ways[-1], word)

    def _read(self, way: Reads, word: str) -> Any:
        if way is SERIAL:
            return self.serial(word)
        return word if way is AS_WRITTEN or way is VARIABLE else way.read(self.text(word))

    # What is remembered

    def own(self, kind: type[T]) -> T:
        """The one `kind()` of this run of the script, such as a queue of targets."""
        return _the_one(self._own, kind)

    def shared(self, kind: type[T]) -> T:
        """The one `kind()` that scripts share until logout."""
        return _the_one(self.state.others, kind)

    # Waiting

    def take(self, *channels: Channel) -> Steps:
        """For a word that needs a channel only sometimes. It is let go when the word ends."""
        yield from self.game.take(*channels)

    def wait(self, until: Callable[[], T], timeout: float, reason: str = "") -> Waits[T | None]:
        """As `game.wait`, but the time counts from the statement's first wait, so a pre-emption
        does not start it afresh."""
        if self.waiting_since is None:
            self.waiting_since = self.game.now
        left = self.waiting_since + timeout - self.game.now
        if (found := until()) or left <= 0:
            return found or None
        self.game.actor.acted = True
        return (yield from self.game.wait(until, left, reason))

    def wait_for_news(self, until: Callable[[], object], timeout: float, reason: str) -> Steps:
        """As `wait`, and then a moment more: a shard tells how an action went before it sends the
        items and stats that have changed."""
        if not until() and (yield from self.wait(until, timeout, reason)):
            self.waiting_since = -math.inf  # After a pre-emption, it does not wait again.
            yield from self.game.wait(lambda: False, _AFTERMATH, reason)

    def sleep(self, seconds: float) -> Steps:
        yield from self.wait(lambda: False, seconds)

    def await_turn_to_ask(self) -> Steps:
        """The player can be offered only one cursor at a time, and scripts run side by side."""
        game = self.game

        def is_free() -> bool:
            return game.offer is None or game.offer.by == game.actor.instinct.name

        while not is_free():
            yield from game.wait(is_free, PATIENCE_MS / 1000, "another script's cursor")

    def gump(self, type_id: int | None = None) -> Gump | None:
        """The open gump of this type; or else the last that the script named or brought about."""
        if type_id is not None:
            gump = self.game.gump(type_id)
            self._named_gump = gump or self._named_gump
            return gump
        ours = (self._named_gump, self.game.latest_gump)
        open_ = [each for each in self.game.world.gumps if each in ours]
        return self.game.gump(open_[-1].type_id) if open_ else None

    # The player

    def show(self, text: str, hue: int | None = None, over: Thing | None = None) -> Steps:
        """A line that the shard never sees."""
        yield from self.shared(Screen).show(self.game, text, hue, over)

    def remark(self, text: str) -> Steps:
        """A line that scripts may look for with `insysmsg`. Not even `@` silences it."""
        self.journal.add(text)
        yield from self.show(text)

    def warn(self, text: str) -> Steps:
        """Razor's remark on a command that did nothing, which `@` silences."""
        if not self.quiet:
            yield from self.remark(text)


def _as_text(value: object) -> str:
    """Text stays as it is, for it may be `Heard`."""
    return value if isinstance(value, str) else str(value)


def _the_one(made: dict[type, Any], kind: type[T]) -> T:
    if kind not in made:
        made[kind] = kind()
    one: T = made[kind]
    return one


def _worn(*layers: Layer) -> Callable[[Script], int]:
    def serial(script: Script) -> int:
        worn = {item.layer: item.serial for item in script.game.world.equipment(script.game.me)}
        return next((worn[layer] for layer in layers if layer in worn), 0)

    return serial


def _last_target(script: Script) -> int:
    target = script.game.habits.target
    return target.serial if target else 0


ALIASES: dict[str, Callable[[Script], int]] = {
    "self": lambda script: script.game.me.serial,
    "backpack": _worn(Layer.BACKPACK),
    "bank": _worn(Layer.BANK),
    "last": _last_target,
    "lasttarget": _last_target,
    "lastobject": lambda script: script.game.habits.used,
    "righthand": _worn(Layer.ONE_HANDED),
    "lefthand": _worn(Layer.TWO_HANDED),
    "hand": _worn(Layer.ONE_HANDED, Layer.TWO_HANDED),
    "hands": _worn(Layer.ONE_HANDED, Layer.TWO_HANDED),
}
"""The serials that are known by name. Each is 0 if there is no such thing."""

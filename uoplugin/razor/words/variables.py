"""Variables, timers and cooldowns. Scripts share them."""

import math
from collections.abc import Collection

from uoplugin.api import Again, Steps
from uoplugin.razor.kinds import NewVariable, ScriptError, Word
from uoplugin.razor.script import PATIENCE_MS, Script
from uoplugin.razor.vocabulary import command, expression
from uoplugin.rules.problems import quote

MOST_NAMES = 1_000


class _Cooldowns(dict[str, float]):
    """When each ends, by its name in lower case."""


def make_room(names: Collection[str], name: str, what: str) -> None:
    if len(names) >= MOST_NAMES and name not in names:
        raise ScriptError(f"there are more {what} than the limit of {MOST_NAMES:,}")


@command("setvar", "setvariable")
def set_variable(script: Script, name: NewVariable, value: Word | None = None) -> Steps:
    """Sets a variable to a serial, a number or text. With no value, the player targets a thing.
    A serial or number outlasts a logout, unless it is given with `!`."""
    if value is not None:
        script.assign(name, script.value(value), lasting=not script.force)
        return
    yield from script.await_turn_to_ask()
    yield from script.show(f"Target what {quote(name)} is to stand for.")
    pick = script.game.offer_cursor()
    try:
        yield from script.wait(lambda: not pick.is_open, PATIENCE_MS / 1000, "a target")
    finally:
        if pick.is_open:
            script.game.withdraw_offer()
    if pick.is_displaced:
        raise Again("another script asked for a target")
    if pick.answer:
        script.assign(name, pick.answer.serial)
        yield from script.warn(f"{quote(name)} is now {pick.answer.serial:#x}.")


@command("unsetvar", "unsetvariable")
def unset_variable(script: Script, name: Word) -> None:
    """Forgets a variable. With `!`, one that was saved is back at the next login."""
    script.unassign(name, lasting=not script.force)


@expression("varexist", "varexists")
def variable_exists(script: Script, name: Word) -> bool:
    """Whether the variable is set."""
    return script.variable(name) is not None


@command("createtimer")
def create_timer(script: Script, name: str) -> None:
    """Starts a timer from 0."""
    set_timer(script, name, 0)


@command("settimer")
def set_timer(script: Script, name: str, milliseconds: int) -> None:
    """Starts a timer as if this long had passed."""
    make_room(script.state.timers, name, "timers")
    script.state.timers[name] = script.game.now - milliseconds / 1000


@command("removetimer")
def remove_timer(script: Script, name: str) -> None:
    """Forgets a timer."""
    script.state.timers.pop(name, None)


@expression("timerexists")
def timer_exists(script: Script, name: str) -> bool:
    """Whether there is such a timer."""
    return name in script.state.timers


@expression("timer")
def timer(script: Script, name: str) -> int:
    """The milliseconds on it."""
    if name not in script.state.timers:
        raise ScriptError(f"there is no timer {quote(name)}; `createtimer` makes one")
    # In Razor a statement takes time, so scripts test for more than they have just set.
    return round((script.game.now - script.state.timers[name]) * 1000) + 1


@command("cooldown")
def start_cooldown(script: Script, name: str, milliseconds: int) -> Steps:
    """Starts a countdown that `cooldown` can ask about. In place of a bar, it shows a line."""
    is_news = milliseconds > 0 and not cooldown(script, name)
    cooldowns = script.shared(_Cooldowns)
    make_room(cooldowns, name.casefold(), "cooldowns")
    cooldowns[name.casefold()] = script.game.now + milliseconds / 1000
    if is_news:
        yield from script.show(f"{name}: {milliseconds / 1000:g} s")


@expression("cooldown")
def cooldown(script: Script, name: str) -> int:
    """The milliseconds that are left of it; 0 if no script has started it."""
    ends = script.shared(_Cooldowns).get(name.casefold(), -math.inf)
    return round(max(0, ends - script.game.now) * 1000)

"""Waiting for a cursor, and aiming it."""

from collections.abc import Sequence

from uoplugin.api import Steps, Thing, Tile
from uoplugin.razor.kinds import NOTHING, ScriptError, Serial, Word
from uoplugin.razor.script import PATIENCE_MS, Script
from uoplugin.razor.vocabulary import Role, command, hotkey
from uoplugin.razor.words import choosing, cursors

NEAR_IN_HEIGHT = 5
MOST_FILTERS = 2


@command("waitfortarget", "wft", role=Role.CONTINUES)
def wait_for_target(script: Script, milliseconds: int = PATIENCE_MS) -> Steps:
    """Waits for a cursor, and goes on all the same if none comes."""

    def has_come() -> object:
        is_due = script.game.cursor_due
        return cursors.can_answer(script) or (not is_due and cursors.cursor_of(script))

    yield from script.wait(has_come, milliseconds / 1000, "a cursor")


def _check_target(words: Sequence[str | None]) -> None:
    first, *filters = words
    if first is None or None in filters:
        return
    if len(filters) > (MOST_FILTERS if first.casefold() in choosing.WAYS else 0):
        raise ScriptError("`target` takes one serial, or closest, random, next or prev and filters")
    choosing.read_filters([each for each in filters if each])


@command("target", role=Role.CONTINUES, check=_check_target)
def target(script: Script, what: Word, *filters: str) -> Steps:
    """Answers the cursor with a serial. Also `cancel`, `clear`, and `closest`, `random`, `next` or
    `prev` with a notoriety and `humanoid` or `monster`."""
    word = script.text(what).casefold()
    if word in choosing.WAYS:
        yield from choosing.choose(script, choosing.WAYS[word], choosing.read_filters(filters))
    elif word == "cancel":
        cancel_target(script)
    elif word == "clear":
        clear_target_queue(script)
    elif thing := script.game.world.get(script.serial(what)):
        yield from aim(script, thing)


@command("targetrelloc", role=Role.CONTINUES)
def target_nearby(script: Script, east: int, south: int) -> Steps:
    """Answers the cursor with the tile so far from the character, or with what stands on it."""
    me = script.game.me
    x, y = _on_the_map(me.x + east, me.y + south, me.z)[:2]
    statics = script.game.world.footing.statics(x, y)
    near = (each for each in statics if abs(each.z - me.z) <= NEAR_IN_HEIGHT)
    yield from aim(script, next(near, Tile(x, y, me.z)))


@command("targetloc", role=Role.CONTINUES)
def target_place(script: Script, x: int, y: int, z: int = 0) -> Steps:
    """Answers the cursor with the land at this place."""
    yield from aim(script, _on_the_map(x, y, z))


@command("lasttarget", role=Role.CONTINUES)
def last_target(script: Script) -> Steps:
    """Answers the cursor with the last target, if that is within 12 tiles."""
    yield from cursors.answer_with_last(script)


@hotkey("Last Target", role=Role.CONTINUES)
def last_target_or_queue(script: Script) -> Steps:
    """As `lasttarget`, but it may be queued."""
    yield from cursors.answer_or_queue(script, cursors.answer_with_last)


@command("setlasttarget")
@hotkey("Set Last Target")
def set_last_target(script: Script, what: Serial | None = None) -> Steps:
    """Makes it the last target. With no serial, it gives a cursor to choose with."""
    if what is None:
        yield from cursors.ask(script, "Choose the last target.", _make_last)
    elif what not in (0, NOTHING):
        yield from _make_last(script, script.game.world.get(what) or Thing(what))


@hotkey("Target Self", role=Role.CONTINUES)
def target_self(script: Script) -> Steps:
    """Answers the cursor with the character, and leaves the last target as it is."""
    yield from cursors.answer_or_queue(script, cursors.answer_with_self)


@hotkey("Cancel Current Target")
def cancel_target(script: Script) -> None:
    """Cancels the script's cursor. One of the player's is left alone."""
    cursors.cancel(script)


@hotkey("Clear Target Queue")
def clear_target_queue(script: Script) -> None:
    """Forgets a target that is queued."""
    script.own(cursors.Queue).answer = None


def aim(script: Script, at: Thing | Tile) -> Steps:
    if script.game.cursor and not cursors.is_asking(script):
        cursors.remember(script, at)
    yield from cursors.answer(script, at)


def _make_last(script: Script, thing: Thing) -> Steps:
    if thing is script.game.me:
        return
    cursors.remember(script, thing)
    if thing.serial in script.game.world.mobiles:
        script.game.habits.combatant = thing.serial
    yield from script.show("Last target set.")


def _on_the_map(x: int, y: int, z: int) -> Tile:
    if not (0 <= x < 0xFFFF and 0 <= y < 0xFFFF and -128 <= z < 128):
        raise ScriptError(f"{x}, {y}, {z} is not on any map")
    return Tile(x, y, z)

"""Answering a cursor: the shard's, or a local one such as that of Grab Item."""

from collections.abc import Callable
from dataclasses import dataclass

from uoplugin.api import (
    HANDS,
    SPELLS,
    Ban,
    Cursor,
    Failed,
    Intent,
    Item,
    Mobile,
    Spell,
    Steps,
    Thing,
    Tile,
    distance,
    packets,
)
from uoplugin.protocol.in_game import OURS
from uoplugin.razor.script import Script
from uoplugin.razor.vocabulary import chore, farewell
from uoplugin.reflexes.picks import LONGEST_OFFER, Pick

RANGE = 12
QUEUE_OPTION = "queue_targets"
OUT_OF_RANGE = "The requested target is out of range, last target not executed!"
HEAL_BLOCKED = "Heal blocked: the target is poisoned."

_LOCAL = Cursor(OURS, Intent.NEUTRAL, allows_ground=False)
_HEALS = (SPELLS["heal"], SPELLS["greater heal"])

Then = Callable[[Script, Thing], Steps]


@dataclass(slots=True)
class _Asking:
    """The script's local cursor, until its answer has been acted on."""

    pick: Pick | None = None
    then: Then | None = None


@dataclass(slots=True)
class Queue:
    """The answer that waits for the script's next cursor. There is room for one, as in Razor."""

    answer: Callable[[Script], Steps] | None = None
    spell: Spell | None = None
    """It is only for this spell, which is being cast."""


def cursor_of(script: Script) -> Cursor | None:
    """What the script or the player could answer now. Other instincts' cursors do not count."""
    game = script.game
    if is_asking(script):
        return _LOCAL
    return game.world.cursor if game.player_is_aiming else game.cursor


def can_answer(script: Script) -> bool:
    return is_asking(script) or script.game.cursor is not None


def ask(script: Script, question: str, then: Then) -> Steps:
    """Opens a local cursor and goes on. `then` is given what the script or the player targets."""
    if script.game.by_model:  # It must not take a cursor from one of the player's scripts.
        yield from script.await_turn_to_ask()
    asking = script.own(_Asking)
    asking.pick, asking.then = script.game.offer_cursor(), then
    yield from script.show(question)


def _has_been_answered(script: Script) -> bool:
    pick = script.own(_Asking).pick
    return pick is not None and not pick.is_open


@chore(_has_been_answered)
def _act_on_answer(script: Script) -> Steps:
    """After a pre-emption or a setback it is still due, and so starts again."""
    asking = script.own(_Asking)
    aimed = asking.pick.answer if asking.pick else None
    try:
        if aimed and asking.then and (thing := script.game.world.get(aimed.serial)):
            yield from asking.then(script, thing)
    except Failed:
        asking.pick = None
        raise
    asking.pick = None


@farewell
def _await_answer(script: Script) -> Steps:
    yield from script.wait(lambda: not is_asking(script), LONGEST_OFFER, "the player's target")
    yield from _act_on_answer(script)


def answer(script: Script, aim: Thing | Tile) -> Steps:
    """With no cursor, it does nothing."""
    game, pick = script.game, script.own(_Asking).pick
    if pick and pick.is_open:
        pick.answer = packets.TargetAnswer(OURS, aim.serial) if isinstance(aim, Thing) else None
        game.withdraw_offer()
        yield from _act_on_answer(script)
    elif game.cursor:
        yield from script.take(HANDS)
        yield from game.keep_hands()  # An earlier step or pass may have left the cursor.
        if game.cursor:
            yield from game.target(aim)


def answer_or_queue(script: Script, how: Callable[[Script], Steps]) -> Steps:
    """With no cursor, it is queued only if the variable `queue_targets` is 1."""
    if can_answer(script):
        yield from how(script)
    elif script.variable(QUEUE_OPTION) == "1":
        queue = script.own(Queue)
        queue.answer, queue.spell = how, None


def _is_queue_due(script: Script) -> bool:
    queue, game = script.own(Queue), script.game
    if queue.answer is None:
        return False
    return not game.cursor_due if queue.spell else game.cursor is not None


@chore(_is_queue_due)
def _answer_from_queue(script: Script) -> Steps:
    queue = script.own(Queue)
    how, queue.answer = queue.answer, None
    if how and queue.spell in (None, script.game.cursor_spell):
        yield from how(script)


def cancel(script: Script) -> None:
    script.own(Queue).answer = None
    if is_asking(script):
        script.game.withdraw_offer()
    if script.game.cursor:
        script.game.cancel_cursor()


def remember(script: Script, aim: Thing | Tile) -> None:
    """Makes it the last target."""
    habits = script.game.habits
    serial, graphic = (0, aim.graphic) if isinstance(aim, Tile) else (aim.serial, 0)
    habits.target = habits.aim = packets.TargetAnswer(0, serial, aim.x, aim.y, aim.z, graphic)


def answer_with_last(script: Script) -> Steps:
    game, cursor = script.game, cursor_of(script)
    if not (cursor and can_answer(script)):
        return
    if not (last := game.habits.aim if cursor.allows_ground else game.habits.target):
        return
    aim = game.world.get(last.serial) if last.serial else Tile(last.x, last.y, last.z, last.graphic)
    if isinstance(aim, Tile) and not cursor.allows_ground:
        yield from script.show("The last target is a tile, and this cursor does not take one.")
    elif aim is None or _is_out_of_range(script, aim):
        yield from script.remark(OUT_OF_RANGE)
    else:
        yield from _answer_unless_wasted(script, aim)


def answer_with_self(script: Script) -> Steps:
    yield from _answer_unless_wasted(script, script.game.me)


def _answer_unless_wasted(script: Script, aim: Thing | Tile) -> Steps:
    """A heal is held back from someone who is poisoned, and its cursor stays open."""
    is_heal = script.game.cursor_spell in _HEALS and not is_asking(script)
    if is_heal and isinstance(aim, Mobile) and blocks_heals(script, aim):
        yield from script.remark(HEAL_BLOCKED)
    else:
        yield from answer(script, aim)


def blocks_heals(script: Script, patient: Mobile) -> bool:
    return patient.poisoned and not script.game.forbids(Ban.HOLDING_BACK_HEALS_FROM_THE_POISONED)


def _is_out_of_range(script: Script, aim: Thing | Tile) -> bool:
    game = script.game
    where = game.world.root(aim) if isinstance(aim, Item) else aim
    return distance(game.me, where) > RANGE and not game.forbids(Ban.CHECKING_THE_RANGE_OF_TARGETS)


def is_asking(script: Script) -> bool:
    pick = script.own(_Asking).pick
    return pick is not None and pick.is_open

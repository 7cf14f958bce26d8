"""Using skills."""

from collections.abc import Callable, Mapping

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    LEGS,
    Again,
    Failed,
    Game,
    Intent,
    Message,
    Refused,
    SkillName,
    Steps,
    Thing,
    packets,
    verb,
)
from uoplugin.api.fighting import MUSICAL, SKILL_TARGETS, SKILLS, SkillMessage
from uoplugin.api.things import HAND_LAYERS
from uoplugin.behaviors.dragging import move_item
from uoplugin.behaviors.rearming import rearm_if_possible, remember_weapons
from uoplugin.behaviors.sorting import backpack_of
from uoplugin.behaviors.things import QUESTION_FOLLOWS

LONGEST_TRANCE = 300.0

CAUSES: dict[int, str] = {
    SkillMessage.NOT_USABLE: "that skill cannot be used by itself",
    SkillMessage.NOT_AN_INSTRUMENT: "no instruments",
    SkillMessage.INSTRUMENT_GONE: "no instruments",
}
HIDING_CAUSES: dict[int, str] = {
    SkillMessage.NOT_HIDDEN: "the attempt failed",
    SkillMessage.CANNOT_HIDE_NOW: "an opponent is near",
    SkillMessage.TOO_BUSY_TO_HIDE: "busy with a spell",
}
MEDITATION_CAUSES: dict[int, str] = {
    SkillMessage.CANNOT_FOCUS: "the attempt failed",
    SkillMessage.TOO_BUSY_TO_FOCUS: "busy with a cursor",
    SkillMessage.ARMOR_IN_THE_WAY: "the armor is in the way",
    SkillMessage.BODY_TOO_WEAK: "too badly hurt",
    SkillMessage.HANDS_NOT_FREE: "no free hands",
}
TRANCE_CAUSES: dict[int, str] = {SkillMessage.TRANCE_BROKEN: "the trance was broken"}

_ABOUT_OTHER_THINGS = frozenset({*Message, *CAUSES})


@verb(needs=HANDS)
def use_skill(
    game: Game, skill: SkillName, at: Thing | None = None, then_at: Thing | None = None
) -> Steps:
    """Uses a skill, on `at` if it takes a target: by default `it`, or else oneself. It is done once
    the shard answers, however the dice fell.

    Done when: The shard answers with a line or a window.
    Fails when: The skill cannot be used by itself, or the target is too far away.
    See: verbs/fighting.md#skills
    """
    if skill not in SKILL_TARGETS:
        raise Failed(CAUSES[SkillMessage.NOT_USABLE])
    targets = [at or game.it or game.me, then_at][: SKILL_TARGETS[skill]]
    aims = [each for each in targets if each]
    if len(aims) < len(targets):
        raise Failed("it needs a second target: add `then_at`")
    with game.commit():
        if aims:
            yield from aim_skill(game, skill, *aims)
            yield from game.expect(_answered(game, aims), CAUSES)
        else:
            yield from game.request(_use(skill), _answered(game, aims), CAUSES)


@verb(needs=HANDS)
def hide(game: Game) -> Steps:
    """Hides, unless already hidden.

    Done when: The character is hidden, or was already.
    Fails when: The attempt fails, or an opponent is near.
    See: verbs/fighting.md#skills
    """
    if not game.me.hidden:
        with game.commit():
            yield from game.request(_use("hiding"), lambda: game.me.hidden, HIDING_CAUSES)


@verb(needs=(HANDS, LEGS))
def meditate(game: Game, mana_percent: int = 100) -> Steps:
    """Stays in a trance until the mana is back, then takes up the weapon again.

    Done when: The mana is back, and the weapon is in hand again.
    Fails when: The attempt fails, the trance is broken, or armor is in the way.
    See: verbs/fighting.md#skills
    """

    def is_rested() -> bool:
        return game.me.mana_percent >= min(mana_percent, 100)

    remember_weapons(game)
    try:
        if not (is_rested() or "meditation" in game.me.buffs):
            yield from _enter_trance(game)
        if not is_rested():
            yield from game.expect(is_rested, TRANCE_CAUSES, LONGEST_TRANCE)
    except Failed:
        yield from rearm_if_possible(game)
        raise
    yield from rearm_if_possible(game)


def _enter_trance(game: Game) -> Steps:
    entered = game.told(SkillMessage.IN_TRANCE, SkillMessage.AT_PEACE)
    try:
        with game.commit():
            yield from game.request(_use("meditation"), entered, MEDITATION_CAUSES)
    except Refused as refusal:
        held = list(filter(None, map(game.world.worn, HAND_LAYERS)))
        if refusal.cliloc != SkillMessage.HANDS_NOT_FREE or not held:
            raise
        for item in held:  # older shards do not put them away
            yield from move_item(game, item, backpack_of(game))
        raise Again(str(refusal)) from None


def aim_skill(game: Game, skill: str, *aims: Thing, causes: Mapping[int, str] = CAUSES) -> Steps:
    """Uses a skill and answers each of its cursors, the one for an instrument too.

    Call it inside `commit`, and follow it with `expect`.
    """
    for aim in aims:
        if game.world.get(aim.serial) is None:
            raise Failed("the target has gone")
        game.check(packets.TargetAnswer(0, aim.serial, intent=Intent.NEUTRAL))
    instrument = (yield from game.find(ITEM_KINDS["instruments"])) if skill in MUSICAL else None
    asks_for_one = game.told(SkillMessage.WHICH_INSTRUMENT)
    yield from game.request_cursor(_use(skill), causes=causes)
    yield from game.sleep(QUESTION_FOLLOWS)
    *first, last = (instrument, *aims) if instrument and asks_for_one() else aims
    for aim in first:
        yield from game.target_and_await_cursor(aim, causes=causes)
        yield from game.sleep(QUESTION_FOLLOWS)
    yield from game.target(last)


def _use(skill: str) -> packets.UseSkill:
    return packets.UseSkill(SKILLS.index(skill))


def _answered(game: Game, aims: list[Thing]) -> Callable[[], bool]:
    """By a window, or by a line from the shard or over the head of someone involved."""
    gumps, lines = game.world.gumps, game.listen()
    involved = {each.serial for each in (game.me, *aims)}
    return lambda: (
        any(each not in gumps for each in game.world.gumps)
        or any(
            line.cliloc not in _ABOUT_OTHER_THINGS
            and (line.serial is None or (line.cliloc and line.serial in involved))
            for line in lines()
        )
    )

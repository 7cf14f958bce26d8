"""A bard's three songs."""

from uoplugin.api import HANDS, Failed, Game, Mobile, Steps, distance, verb
from uoplugin.api.fighting import SkillMessage
from uoplugin.behaviors import skills
from uoplugin.behaviors.aiming import whom

NOBODY = "it needs a creature: add `who`"
CAUSES: dict[int, str] = skills.CAUSES | {
    SkillMessage.PLAYED_POORLY: "played poorly",
    SkillMessage.NOT_ANGRY_ENOUGH: "the attempt failed",
    SkillMessage.NONE_CALMED: "the attempt failed",
    SkillMessage.NOT_CALMED: "the attempt failed",
    SkillMessage.NOT_DISRUPTED: "the attempt failed",
    SkillMessage.CANNOT_INCITE: "it does not work on that",
    SkillMessage.UNPROVOKABLE: "it does not work on that",
    SkillMessage.UNCALMABLE: "it does not work on that",
    SkillMessage.CANNOT_CALM: "it does not work on that",
    SkillMessage.NO_DISCORD_THERE: "it does not work on that",
    SkillMessage.TOO_LOYAL: "it is loyal to its master",
    SkillMessage.NOT_AGAINST_ITSELF: "it will not attack itself",
    SkillMessage.TOO_FAR_APART: "they are too far apart",
    SkillMessage.NOBODY_TO_CALM: "there is nobody to calm",
}


@verb(needs=HANDS)
def provoke(game: Game, who: Mobile | None = None, against: Mobile | None = None) -> Steps:
    """Sets a creature, by default `it`, on another, by default the hostile nearest to it.

    Done when: The two fight.
    Fails when: The attempt fails, there is no second creature, or it does not work on them.
    See: verbs/fighting.md#skills
    """
    first = whom(game, who, NOBODY)
    others = (one for one in game.world.mobiles.values() if one is not first)
    hostiles = filter(game.world.is_hostile, others)
    second = against or min(hostiles, key=lambda one: distance(first, one), default=None)
    if second is None:
        raise Failed("there is nobody to set it on")
    yield from _play(game, "provocation", (first, second), SkillMessage.FIGHT_STARTED)


@verb(needs=HANDS)
def peace(game: Game, who: Mobile | None = None) -> Steps:
    """Calms a creature, by default `it`. With `me`, or with no `it`, it stops all fights around.

    Done when: It is calm, or was already.
    Fails when: The attempt fails, or there is nobody to calm.
    See: verbs/fighting.md#skills
    """
    one = who or (game.it if isinstance(game.it, Mobile) else game.me)
    calmed = (SkillMessage.CALMED, SkillMessage.ALREADY_CALM, SkillMessage.ALL_CALMED)
    yield from _play(game, "peacemaking", (one,), *calmed)


@verb(needs=HANDS)
def discord(game: Game, who: Mobile | None = None) -> Steps:
    """Weakens a creature, by default `it`.

    Done when: It is in discord, or was already.
    Fails when: The attempt fails, or it does not work on that.
    See: verbs/fighting.md#skills
    """
    weakened = (SkillMessage.IN_DISCORD, SkillMessage.ALREADY_IN_DISCORD)
    yield from _play(game, "discordance", (whom(game, who, NOBODY),), *weakened)


def _play(game: Game, skill: str, targets: tuple[Mobile, ...], *successes: int) -> Steps:
    with game.commit():
        yield from skills.aim_skill(game, skill, *targets, causes=CAUSES)
        game.finish_with(HANDS)
        yield from game.expect(game.told(*successes), CAUSES)

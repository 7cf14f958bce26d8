"""Taming."""

from uoplugin.api import HANDS, Failed, Game, Mobile, Steps, distance, packets, verb
from uoplugin.api.fighting import SkillMessage
from uoplugin.behaviors.aiming import whom
from uoplugin.behaviors.skills import aim_skill

REACH = 3
LONGEST = 20.0

CAUSES: dict[int, str] = {
    SkillMessage.NOT_TAMED: "the attempt failed",
    SkillMessage.BEING_UNTAMABLE: "it cannot be tamed",
    SkillMessage.CREATURE_UNTAMABLE: "it cannot be tamed",
    SkillMessage.THING_UNTAMABLE: "it cannot be tamed",
    SkillMessage.NO_CHANCE_OF_TAMING: "not enough skill",
    SkillMessage.TAME_ALREADY: "it has a master",
    SkillMessage.BEING_TAMED: "someone else is taming it",
    SkillMessage.TOO_MANY_FOLLOWERS: "too many followers",
    SkillMessage.MUST_BE_SUBDUED: "it must be subdued first",
    SkillMessage.ANGERED: "it is angry",
    SkillMessage.TOO_ANGRY: "it is angry",
    SkillMessage.TAMING_TOO_FAR: "too far away",
    SkillMessage.NO_CLEAR_PATH: "no clear path to it",
    SkillMessage.TAMER_DIED: "the tamer died",
}


@verb(needs=HANDS)
def tame(game: Game, who: Mobile | None = None) -> Steps:
    """Tames an animal within 3 tiles, by default `it`. The hands are free while it is coaxed.

    Done when: It is a pet, after about 10 s.
    Fails when: The attempt fails, or the animal is beyond the skill, over 3 tiles away at the start
      or 7 later, angry or someone's.
    Channels: The hands only until it begins.
    See: verbs/fighting.md#skills
    """
    animal = whom(game, who, "it needs an animal: add `who`")
    if animal.pet:
        return
    if distance(game.me, animal) > REACH:
        raise Failed("too far away")
    tamed = game.told(SkillMessage.TAMED, SkillMessage.TAMED_AGAIN)
    with game.commit():
        yield from aim_skill(game, "animal taming", animal, causes=CAUSES)
    game.free(HANDS)
    yield from game.expect(tamed, CAUSES, LONGEST)
    # Only its status tells that it is a pet.
    yield from game.request(packets.StatusRequest(animal.serial), lambda: animal.pet)

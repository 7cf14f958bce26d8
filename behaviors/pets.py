"""Ordering pets about, and feeding them."""

from typing import Literal

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    VOICE,
    Failed,
    Game,
    Intent,
    ItemKind,
    Mobile,
    Name,
    Steps,
    Unconfirmed,
    distance,
    packets,
    verb,
)
from uoplugin.api.fighting import SkillMessage
from uoplugin.api.talk import Keyword
from uoplugin.api.things import REACH
from uoplugin.behaviors.aiming import whom
from uoplugin.behaviors.dragging import Bounced, move_item
from uoplugin.behaviors.speech import is_safe_to_say, utterance

EARSHOT = 14
PATIENCE = 3.0
FED = "fed"

Order = Literal["kill", "guard", "follow", "come", "stay", "stop"]

# For all, and for one. Nothing here can release a pet or give it away.
KEYWORDS = {
    "kill": (Keyword.ALL_KILL, Keyword.PET_KILL),
    "guard": (Keyword.ALL_GUARD, Keyword.PET_GUARD),
    "follow": (Keyword.ALL_FOLLOW, Keyword.PET_FOLLOW),
    "follow me": (Keyword.ALL_FOLLOW_ME, Keyword.PET_FOLLOW_ME),
    "come": (Keyword.ALL_COME, Keyword.PET_COME),
    "stay": (Keyword.ALL_STAY, Keyword.PET_STAY),
    "stop": (Keyword.ALL_STOP, Keyword.PET_STOP),
}


@verb(needs=(VOICE, HANDS))
def command(
    game: Game, order: Order, at: Mobile | None = None, pet: Mobile | Name | None = None
) -> Steps:
    """Orders all pets, or one. Without `at`, `kill` goes at `it` and `follow` at oneself.

    Done when: For `kill`, a pet that was ordered is in war mode. For `guard`, the shard says that a
      pet guards you. For the others, the words have been heard, and no pet that was ordered is in
      war mode.
    Fails when: No pet is within 14 tiles, the target cannot be seen, the order is not obeyed in 3
      s, or the pet's name is not safe to say.
    Channels: The hands only for a cursor.
    See: verbs/fighting.md#pets
    """
    pets = _in_earshot(game, pet)
    target = _target(game, order, at)
    words = "follow me" if order == "follow" and target is None else order
    name = _spoken_name(pets[0]) if pet else "all"
    speech = utterance(f"{name} {words}", keywords=[KEYWORDS[words][bool(pet)]])
    lines, guarding = game.listen(), game.told(SkillMessage.PET_GUARDS)
    if target:
        if not game.world.footing.in_sight(game.me, target):
            raise Failed("the target cannot be seen")
        intent = Intent.HARMFUL if order == "kill" else Intent.NEUTRAL
        game.check(packets.TargetAnswer(0, target.serial, intent=intent))
        with game.commit():
            yield from game.request_cursor(speech, intent)
            yield from game.target(target)
        game.free(HANDS)
    else:
        game.free(HANDS)
        yield from game.send(speech)
    game.finish_with(VOICE)

    def obeyed() -> bool:
        if order == "guard":
            return guarding()
        echoed = any(line.serial == game.me.serial and line.text == speech.text for line in lines())
        if order == "kill":
            return any(each.war for each in pets) or bool(target and target.dead)
        return echoed and not any(each.war for each in pets)

    if not (yield from game.wait(obeyed, PATIENCE, "the pets")):
        raise Failed("the order was not obeyed")


@verb(needs=HANDS)
def feed(
    game: Game, pet: Mobile | Name | None = None, food: ItemKind = ITEM_KINDS["pet food"]
) -> Steps:
    """Gives one piece of food to a pet within 2 tiles, by default the nearest.

    Done when: It has kept one piece. Each kind of food that is carried is offered in turn.
    Fails when: It is over 2 tiles away, there is no food, or it will not eat that.
    See: verbs/fighting.md#pets
    """
    if game.progress.get(FED):  # it was pre-empted while the pet made up its mind
        raise Unconfirmed("it was not seen to eat")
    eater = _in_earshot(game, pet)[0]
    if distance(game.me, eater) > REACH:
        raise Failed("too far away")
    first = yield from game.find(food)
    carried = (item for item in game.world.carried() if item.graphic in food.graphics)
    for piece in {item.graphic: item for item in (*carried, first)}.values():
        try:
            yield from move_item(game, piece, eater, 1, tally=FED)
        except Bounced:
            continue
        return
    raise Failed("it will not eat that")


def _in_earshot(game: Game, pet: Mobile | Name | None) -> list[Mobile]:
    """The nearest first."""
    pets = [one for one in game.world.mobiles.values() if one.pet]
    if isinstance(pet, Mobile):
        if not pet.pet:
            raise Failed("that is not a pet of yours")
        pets = [one for one in pets if one is pet]
    elif pet:
        pets = [one for one in pets if one.name.casefold() == pet.casefold()]
    near = [one for one in pets if distance(game.me, one) <= EARSHOT]
    if not near:
        raise Failed("no such pet is near" if pet else "no pet is near")
    return sorted(near, key=lambda one: distance(game.me, one))


def _target(game: Game, order: Order, at: Mobile | None) -> Mobile | None:
    """Whom the order's cursor is for, if it has one."""
    if order == "kill":
        victim = whom(game, at, "there is nobody to attack")
        if victim is game.me or victim.pet:
            raise Failed("pets are not set on their master, or on each other")
        return victim
    if at and order != "follow":
        raise Failed(f"`{order}` takes no `at`")
    return None if at is game.me else at


def _spoken_name(pet: Mobile) -> str:
    if not is_safe_to_say(pet.name):
        raise Failed("its name is not safe to say: rename it")
    return pet.name

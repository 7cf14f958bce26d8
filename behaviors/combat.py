"""Fighting with a weapon."""

from typing import Literal

from uoplugin.api import (
    ITEM_KINDS,
    Failed,
    Game,
    Layer,
    Message,
    Mobile,
    Refused,
    Seconds,
    Steps,
    TimedOut,
    TooSoon,
    packets,
    verb,
)
from uoplugin.api.fighting import ABILITIES, FISTS, WEAPON_ABILITIES, AbilityName, spell_messages
from uoplugin.api.things import SHIELDS
from uoplugin.behaviors.aiming import whom

ACTION_DELAY = 0.5
PATIENCE = Seconds(10)
# The shard clears a spent ability a moment before it takes the mana.
SETTLING = 0.5

CAUSES = spell_messages.REFUSED_AT_ONCE
NO_WEAPONS = SHIELDS | ITEM_KINDS["books of spells"].graphics | ITEM_KINDS["lights"].graphics


@verb
def attack(game: Game, who: Mobile | None = None) -> Steps:
    """Makes someone, by default `it`, the opponent. The shard then swings whenever in reach.

    Done when: They are the opponent.
    Fails when: There is nobody to attack, it is the character itself, or the target has gone or
      cannot be seen.
    See: verbs/fighting.md#weapons
    """
    foe = whom(game, who, "there is nobody to attack")
    if foe is game.me:
        raise Failed("the character cannot attack itself")
    if game.me.dead:
        raise Failed("a ghost cannot do that")
    if foe.dead or game.world.get(foe.serial) is None:
        raise Failed("the target has gone")
    if game.world.opponent != foe.serial:
        game.check(packets.Attack(foe.serial))
        if not game.world.footing.in_sight(game.me, foe):  # the shard would not answer
            raise Failed("the target cannot be seen")
        yield from game.request(
            packets.Attack(foe.serial), lambda: game.world.opponent == foe.serial
        )


@verb
def war(game: Game, on: bool = True) -> Steps:
    """Turns war mode on or off. Off also ends the attack on the opponent.

    Done when: The mode has changed, or was so already.
    Fails when: The shard does not answer.
    See: verbs/fighting.md#weapons
    """
    if game.me.war == on:
        return
    causes: dict[int, str] = {Message.ACTION_DELAY: "too soon"}
    try:
        yield from game.request(packets.SetWarMode(on), lambda: game.me.war == on, causes)
    except Refused as refusal:
        if refusal.cliloc not in causes:
            raise
        yield from game.sleep(ACTION_DELAY)
        raise TooSoon from refusal


@verb
def ability(
    game: Game,
    which: Literal["primary", "secondary"] | AbilityName = "primary",
    timeout: Seconds = PATIENCE,
) -> Steps:
    """Readies a special move of the weapon in hand, and lasts until a blow has used it.

    Done when: A blow has used it: the shard has cleared it and taken the mana.
    Fails when: No blow lands in time, a spell clears it, or mana, skill or the right weapon is
      lacking.
    See: verbs/fighting.md#weapons
    """
    number, stance = ability_of(game, which), game.world.stance
    if game.me.dead:
        raise Failed("a ghost cannot do that")
    peak, lines = game.me.mana, game.listen()

    def is_over() -> bool:
        nonlocal peak
        peak = max(peak, game.me.mana)
        return stance.ability != number

    yield from game.send(packets.SetAbility(game.me.serial, number))
    try:
        if not (yield from game.wait(is_over, timeout, "a blow to land")):
            raise TimedOut("no blow landed")
    finally:
        if stance.ability == number:
            yield from game.send(packets.SetAbility(game.me.serial))
    if refusal := next(filter(None, (CAUSES.get(line.cliloc or 0) for line in lines())), None):
        raise Failed(refusal)
    if not (yield from game.wait(lambda: game.me.mana < peak, SETTLING)):
        raise Failed("it was cleared unused")


def ability_of(game: Game, which: str) -> int:
    hands = (game.world.worn(layer) for layer in (Layer.ONE_HANDED, Layer.TWO_HANDED))
    held = [item for item in hands if item and item.graphic not in NO_WEAPONS]
    pair = WEAPON_ABILITIES.get(held[0].graphic) if held else FISTS
    if which in ABILITIES:
        if pair and ABILITIES[which] not in pair:
            raise Failed(f"the weapon in hand has no {which}")
        return ABILITIES[which]
    if pair is None:
        raise Failed("this weapon is not known: give the ability's name")
    return pair[which == "secondary"]

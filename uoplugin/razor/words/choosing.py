"""Choosing a mobile as the last target: the closest, one at random, the next or the previous."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from uoplugin.api import PEOPLE, Ban, Mobile, Notoriety, Steps, distance
from uoplugin.razor.script import Script
from uoplugin.razor.search import Dice
from uoplugin.razor.vocabulary import Role, hotkey
from uoplugin.razor.words import cursors
from uoplugin.rules.problems import Unknown

NOBODY = "No one matching that was found on your screen."
CHOSEN = "New target set."

WAYS = {
    **dict.fromkeys(("closest", "close"), "closest"),
    **dict.fromkeys(("random", "rand"), "random"),
    "next": "next",
    **dict.fromkeys(("previous", "prev"), "previous"),
}
_GREY = {Notoriety.ATTACKABLE, Notoriety.CRIMINAL}
_SIDES: dict[str, Collection[Notoriety]] = {
    **dict.fromkeys(("innocent", "blue"), (Notoriety.INNOCENT,)),
    **dict.fromkeys(("guild", "green", "guildally"), (Notoriety.ALLY,)),
    **dict.fromkeys(("grey", "gray"), _GREY),
    **dict.fromkeys(("murderer", "red"), (Notoriety.MURDERER,)),
    "attackable": {Notoriety.ATTACKABLE},
    "criminal": {Notoriety.CRIMINAL},
    "enemy": {Notoriety.ENEMY},
    "friendly": {Notoriety.UNKNOWN, Notoriety.INNOCENT, Notoriety.ALLY},
    "nonfriendly": {*_GREY, Notoriety.ENEMY, Notoriety.MURDERER},
}
_FRIEND = "friend"
_IS_HUMANOID = {"human": True, "humanoid": True, "player": True, "monster": False}
_BANS = {"closest": Ban.TARGETING_THE_CLOSEST, "random": Ban.TARGETING_AT_RANDOM}


@dataclass(frozen=True, slots=True)
class Wanted:
    sides: tuple[str, ...] = ()
    """Any of these, or anyone if there are none."""
    humanoid: bool | None = None


@dataclass(slots=True)
class Choices:
    place_in_turn: int = 0
    friends: set[int] = field(default_factory=set)
    """Those that scripts have added to the stack's."""


def read_filters(words: Sequence[str]) -> list[Wanted]:
    """In the order of preference: `red!grey,enemy monster`."""
    words = [word.casefold() for word in words]
    if len(words) > 1 and words[-1] not in _IS_HUMANOID:
        raise Unknown("kind of body", words[-1], _IS_HUMANOID)
    humanoid = _IS_HUMANOID[words.pop()] if words and words[-1] in _IS_HUMANOID else None
    groups = [tuple(group.split(",")) for word in words for group in word.split("!")]
    for side in (side for group in groups for side in group):
        if side not in _SIDES and side != _FRIEND:
            raise Unknown("notoriety", side, (*_SIDES, _FRIEND))
    return [Wanted(group, humanoid) for group in groups or [()]]


def choose(script: Script, way: str, preferences: Sequence[Wanted]) -> Steps:
    """The closest and the random one also answer an open cursor."""
    game = script.game
    if way in _BANS and game.forbids(_BANS[way]):
        yield from script.show(f"This shard forbids {_BANS[way].name.lower().replace('_', ' ')}.")
        return
    for wanted in preferences:
        if found := [
            each for each in game.world.mobiles.values() if _fits(script, each, wanted, way)
        ]:
            break
    else:
        yield from script.remark(NOBODY)
        return
    chosen = _one_of(script, found, way)
    cursors.remember(script, chosen)
    game.habits.combatant = chosen.serial
    if way in _BANS:
        yield from cursors.answer_or_queue(script, cursors.answer_with_last)
    yield from script.remark(CHOSEN)


def _fits(script: Script, mobile: Mobile, wanted: Wanted, way: str) -> bool:
    game, sides = script.game, wanted.sides
    if mobile.dead or mobile.notoriety is Notoriety.INVULNERABLE:
        return False
    if wanted.humanoid not in (None, mobile.body in PEOPLE):
        return False
    is_ours = mobile.notoriety is not Notoriety.ALLY and game.world.sides.is_friend(mobile)
    is_friend = is_ours or mobile.serial in script.shared(Choices).friends
    if way in _BANS and distance(game.me, mobile) > cursors.RANGE:
        return False
    if is_friend and _FRIEND in sides:
        return True
    if is_friend and way in _BANS and "friendly" not in sides:
        return False
    return not sides or any(mobile.notoriety in _SIDES.get(side, ()) for side in sides)


def _one_of(script: Script, found: list[Mobile], way: str) -> Mobile:
    game, choices = script.game, script.shared(Choices)
    if way == "closest":
        return min(found, key=lambda each: math.hypot(each.x - game.me.x, each.y - game.me.y))
    if way == "random":
        return script.shared(Dice).choice(found)
    stride, last = 1 if way == "next" else -1, game.habits.target
    choices.place_in_turn = (choices.place_in_turn + stride) % len(found)
    if last and found[choices.place_in_turn].serial == last.serial:
        choices.place_in_turn = (choices.place_in_turn + stride) % len(found)
    return found[choices.place_in_turn]


def _register_hotkeys() -> None:
    sides = ("", "Criminal", "Enemy", "Friend", "Friendly", "Grey", "Innocent", "Murderer")
    for side in (*sides, "Non-Friendly"):
        for body in ("", "Humanoid", "Player", "Monster"):
            wanted = read_filters(f"{side.replace('-', '')} {body}".split())
            whom = f"{side} {body}".strip()
            for way, names in {
                "closest": [f"Target Closest {whom or 'Mobile'}"],
                "random": [f"Target Random {whom or 'Mobile'}"],
                "next": [f"Next {whom} Target"],
                "previous": [f"Previous {whom} Target", f"Prev {whom} Target"],
            }.items():
                role = Role.CONTINUES if way in _BANS else Role.ONCE
                run = partial(choose, way=way, preferences=wanted)
                hotkey(*(" ".join(name.split()) for name in names), role=role)(run)


_register_hotkeys()

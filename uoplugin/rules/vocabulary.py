"""Every name, function and computed attribute of expressions. A new condition goes here."""

from collections.abc import Iterable
from typing import TypeVar, cast

from uoplugin.game import geometry
from uoplugin.game.bodies import PEOPLE
from uoplugin.game.items import ITEM_KINDS, ItemKind
from uoplugin.rules import hearing, registry
from uoplugin.rules.carried import count_carried
from uoplugin.rules.kinds import NOTORIETIES, BuffName, a, name_of
from uoplugin.rules.registry import attribute, function, name
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.rules.terms import SkillName
from uoplugin.world.things import Item, Mobile, Player, Thing

T = TypeVar("T", bound=Thing)

_NO_CLOSEST_TARGETS = 1 << 15
_NO_SPEECH_CHECKS = 1 << 26
_CORPSES = ITEM_KINDS["corpse"].graphics


@name
def me(scope: Scope) -> Player:
    """The character."""
    return scope.world.me


@name
def idle(scope: Scope) -> bool:
    """No other instinct is running."""
    return scope.idle


@name
def opponent(scope: Scope) -> Mobile | None:
    """Whoever the character is fighting, if anyone."""
    mobile = scope.world.mobiles.get(scope.world.opponent or 0)
    return mobile if mobile and not mobile.dead else None


@name
def mobiles(scope: Scope) -> list[Mobile]:
    """Every living person and creature in view, but for the character."""
    return [mobile for mobile in scope.world.mobiles.values() if not mobile.dead]


@name
def hostiles(scope: Scope) -> list[Mobile]:
    """The mobiles that are a threat. Grey alone is not hostile."""
    is_hostile = scope.world.is_hostile
    return [mobile for mobile in scope.world.mobiles.values() if is_hostile(mobile)]


@name
def people(scope: Scope) -> list[Mobile]:
    """The humans, elves and gargoyles in view: players and townsfolk look alike."""
    return [mobile for mobile in mobiles(scope) if mobile.body in PEOPLE]


@name
def pets(scope: Scope) -> list[Mobile]:
    """The character's own pets in view."""
    return [mobile for mobile in mobiles(scope) if mobile.pet]


@name
def party(scope: Scope) -> list[Mobile]:
    """The other party members in view."""
    return [mobile for mobile in mobiles(scope) if mobile.serial in scope.world.party]


@name
def items(scope: Scope) -> list[Item]:
    """The items on the ground."""
    return [item for item in scope.world.ground() if not item.multi]


@function(searches=True)
def nearest(
    scope: Scope, what: list[T] | ItemKind, within: int | None = None, named: str | None = None
) -> T | None:
    """The closest of a group, or of a kind of item on the ground, if any. `within` is in tiles;
    `named` takes whole words of its name."""
    if scope.world.restrictions & _NO_CLOSEST_TARGETS:
        raise Unavailable("the shard does not allow choosing the closest target")
    things = cast(list[T], _on_ground(scope, what)) if isinstance(what, ItemKind) else what
    if named is not None:
        wanted = hearing.words(named)
        things = [thing for thing in things if wanted in hearing.words(thing.name)]
    here = scope.world.me
    ranked = [
        (geometry.distance(here, thing), thing.serial, thing)
        for thing in _within(scope, things, within)
        if thing.serial not in scope.shunned
    ]
    return min(ranked)[2] if ranked else None


@function()
def count(scope: Scope, what: list[T] | ItemKind, within: int | None = None) -> float:
    """How many are in a group, or how many of a kind of item are in the backpack. With `within`,
    only those that near, and items on the ground instead."""
    if not isinstance(what, ItemKind):
        return len(_within(scope, what, within))
    if within is None:
        return count_carried(scope, what)
    # A corpse's amount is the body that it was.
    near = _within(scope, _on_ground(scope, what), within)
    return sum(1 if item.graphic in _CORPSES else item.amount for item in near)


@function(searches=True, listens=True)
def heard(scope: Scope, *phrases: str) -> Mobile | None:
    """Whoever has just said one of these phrases: whole words, in any case, once for each line."""
    if scope.world.restrictions & _NO_SPEECH_CHECKS:
        raise Unavailable("the shard does not allow reacting to speech")
    for line in [scope.listening_to] if scope.listening_to else hearing.new_lines(scope):
        said = hearing.words(line.text)
        if any(hearing.words(phrase) in said for phrase in phrases):
            scope.heard_line = line
            return hearing.speaker_of(scope, line)
    return None


@function()
def distance(scope: Scope, thing: Thing, other: Thing | None = None) -> int:
    """Tiles between a thing and the character, or another thing."""
    return geometry.distance(thing, other or scope.world.me)


@function()
def skill(scope: Scope, name: SkillName) -> float:
    """The character's value in a skill."""
    if name not in scope.world.me.skills:
        raise Unavailable(f"the shard has not sent the value of {name}")
    return scope.world.me.skills[name].value


@function()
def buff(scope: Scope, name: BuffName) -> bool:
    """Whether the character has this buff or debuff."""
    return name in scope.world.me.buffs


@function()
def abs_(scope: Scope, number: float) -> float:
    """The number without its sign."""
    return abs(number)


@function()
def min_(scope: Scope, *numbers: float) -> float:
    """The smallest."""
    return min(numbers)


@function()
def max_(scope: Scope, *numbers: float) -> float:
    """The largest."""
    return max(numbers)


@attribute
def name_(scope: Scope, thing: Thing) -> str:
    return name_of(thing)


@attribute
def distance_(scope: Scope, thing: Thing) -> int:
    return distance(scope, thing)


@attribute
def tooltip(scope: Scope, thing: Thing) -> str:
    return " ".join(thing.tooltip)


@attribute
def in_view(scope: Scope, thing: Thing) -> bool:
    return thing is scope.world.me or scope.world.get(thing.serial) is not None


@attribute
def hostile(scope: Scope, mobile: Mobile) -> bool:
    return scope.world.is_hostile(mobile)


def _within(scope: Scope, things: list[T], tiles: int | None) -> list[T]:
    if tiles is None:
        return things
    x, y = scope.world.me.x, scope.world.me.y
    return [thing for thing in things if abs(thing.x - x) <= tiles and abs(thing.y - y) <= tiles]


def _on_ground(scope: Scope, kind: ItemKind) -> list[Item]:
    return [item for item in items(scope) if item.graphic in kind.graphics]


def describe() -> str:
    """The whole vocabulary as a Markdown list, for the model and the manual."""
    lines = ["`it`: what the last search in `when` found."]
    lines += [f"`{word.name}` ({a(word.kind)}): {word.summary}" for word in registry.NAMES.values()]
    lines += [
        f"`{registry.usage(word)}`{' (a search)' if word.searches else ''}: {word.summary}"
        for word in registry.FUNCTIONS.values()
    ]
    for owner, kind, parent in (
        ("Every thing has", Thing, None),
        ("An item also has", Item, Thing),
        ("A mobile also has", Mobile, Thing),
        ("`me` also has", Player, Mobile),
    ):
        inherited = registry.attributes(parent) if parent else ()
        lines.append(
            f"{owner} {_listed(n for n in registry.attributes(kind) if n not in inherited)}."
        )
    lines.append(f"A notoriety is one of {_listed(NOTORIETIES)}.")
    return "\n".join(f"- {line}" for line in lines)


def _listed(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)

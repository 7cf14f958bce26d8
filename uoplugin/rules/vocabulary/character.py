"""The character: its state, what it wears, and where it is."""

from uoplugin.game import geometry
from uoplugin.game.geometry import Place
from uoplugin.game.items import OFF_HAND, ItemKind
from uoplugin.rules.kinds import BuffName
from uoplugin.rules.registry import attribute, function, name
from uoplugin.rules.scope import Scope, Unavailable
from uoplugin.rules.terms import SkillName
from uoplugin.rules.whereabouts import locate
from uoplugin.world.things import Item, Layer, Player, Thing


@name
def me(scope: Scope) -> Player:
    """The character."""
    return scope.world.me


@name
def idle(scope: Scope) -> bool:
    """No other instinct is running."""
    return scope.idle


@name
def wielded(scope: Scope) -> Item | None:
    """What is in the character's hands, other than a shield or a light."""
    held = map(scope.world.worn, (Layer.ONE_HANDED, Layer.TWO_HANDED))
    return next((item for item in held if item and item.graphic not in OFF_HAND), None)


@function()
def worn(scope: Scope, what: ItemKind) -> bool:
    """Whether the character wears or holds one."""
    return any(item.graphic in what.graphics for item in scope.world.equipment(scope.world.me))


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
def distance(
    scope: Scope, to: Thing | Place | str, other: Thing | Place | str | None = None
) -> int:
    """Tiles from the character, or from `other`, to a thing, `[x, y]` or a place's name in
    quotes."""
    return geometry.distance(locate(scope, to), locate(scope, other or scope.world.me))


@function()
def near(scope: Scope, place: Thing | Place | str, within: int = 3) -> bool:
    """Whether it is within 3 tiles, or so many. A place that is not known is not near."""
    try:
        return distance(scope, place) <= within
    except Unavailable:
        return False


@attribute
def weight_percent(scope: Scope, me: Player) -> float:
    if not me.weight_max:
        raise Unavailable("the shard has not sent the weight")
    return 100 * me.weight / me.weight_max


@attribute
def has_corpse(scope: Scope, me: Player) -> bool:
    return bool(scope.world.afterlife.graves)

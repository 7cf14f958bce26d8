"""Who and what is in view."""

from uoplugin.game.bans import Ban
from uoplugin.game.bodies import PEOPLE
from uoplugin.game.geometry import distance
from uoplugin.game.items import ITEM_KINDS
from uoplugin.rules.kinds import name_of
from uoplugin.rules.registry import attribute, name
from uoplugin.rules.scope import Scope
from uoplugin.world.hostility import GRUDGE
from uoplugin.world.things import Item, Layer, Mobile, Thing
from uoplugin.world.world import World

CORPSES = ITEM_KINDS["corpse"].graphics


@name
def opponent(scope: Scope) -> Mobile | None:
    """Whoever the character is fighting, if anyone."""
    mobile = scope.world.mobiles.get(scope.world.opponent or 0)
    return mobile if mobile and not mobile.dead else None


@name
def mobiles(scope: Scope) -> list[Mobile]:
    """Every living person and creature in view, but for the character."""
    return scope.share(_living)


@name
def hostiles(scope: Scope) -> list[Mobile]:
    """The mobiles that are a threat. Grey alone is not hostile."""
    return scope.share(World.hostiles)


@name
def attackers(scope: Scope) -> list[Mobile]:
    """Those in view who have attacked the character in the last two minutes."""
    return attacked_within(scope, GRUDGE)


@name
def people(scope: Scope) -> list[Mobile]:
    """The humans, elves and gargoyles in view: players and townsfolk look alike."""
    return scope.share(_people)


@name
def pets(scope: Scope) -> list[Mobile]:
    """The character's own pets in view."""
    return scope.share(_pets)


@name
def party(scope: Scope) -> list[Mobile]:
    """The other party members in view."""
    return scope.share(_party)


@name
def friends(scope: Scope) -> list[Mobile]:
    """Those in view who are under the stack's `friends`, in the party, or allies."""
    return scope.share(_friends)


@name
def items(scope: Scope) -> list[Item]:
    """The items on the ground."""
    return scope.share(_loose_items)


@name
def corpses(scope: Scope) -> list[Item]:
    """The corpses in view, but for the character's own."""
    own = {grave.serial for grave in scope.world.afterlife.graves}
    return [item for item in items(scope) if item.graphic in CORPSES and item.serial not in own]


@attribute
def name_(scope: Scope, thing: Thing) -> str:
    return name_of(thing)


@attribute
def distance_(scope: Scope, thing: Thing) -> int:
    return distance(scope.world.me, scope.world.root(thing) if isinstance(thing, Item) else thing)


@attribute
def tooltip(scope: Scope, thing: Thing) -> str:
    return " ".join(thing.tooltip)


@attribute
def in_view(scope: Scope, thing: Thing) -> bool:
    return thing is scope.world.me or scope.world.get(thing.serial) is not None


@attribute
def hostile(scope: Scope, mobile: Mobile) -> bool:
    return scope.world.is_hostile(mobile)


@attribute
def friend(scope: Scope, mobile: Mobile) -> bool:
    return scope.world.sides.is_friend(mobile)


@attribute
def mounted(scope: Scope, mobile: Mobile) -> bool:
    return any(item.layer == Layer.MOUNT for item in scope.world.equipment(mobile))


@attribute
def in_sight(scope: Scope, mobile: Mobile) -> bool:
    return scope.world.footing.in_sight(scope.world.me, mobile)


def may_check_health(scope: Scope, mobile: Mobile) -> bool:
    is_forbidden = scope.world.forbids(Ban.CHECKING_OTHERS_HEALTH)
    return not is_forbidden or mobile.body not in PEOPLE or mobile is scope.world.me


def attacked_within(scope: Scope, seconds: float) -> list[Mobile]:
    """The latest first."""
    in_view = scope.world.mobiles
    return [
        mobile
        for serial, time in reversed(scope.world.sides.attacked_at.items())
        if (mobile := in_view.get(serial)) and not mobile.dead and scope.is_recent(time, seconds)
    ]


def _living(world: World) -> list[Mobile]:
    return [mobile for mobile in world.mobiles.values() if not mobile.dead]


def _people(world: World) -> list[Mobile]:
    return [mobile for mobile in _living(world) if mobile.body in PEOPLE]


def _pets(world: World) -> list[Mobile]:
    return [mobile for mobile in _living(world) if mobile.pet]


def _party(world: World) -> list[Mobile]:
    return [mobile for mobile in _living(world) if mobile.serial in world.party]


def _friends(world: World) -> list[Mobile]:
    return list(filter(world.sides.is_friend, _living(world)))


def _loose_items(world: World) -> list[Item]:
    return [item for item in world.ground() if not item.multi]

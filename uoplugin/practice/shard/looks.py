"""The packets that describe a being or an item as it is now."""

from dataclasses import dataclass
from struct import Struct

from uoplugin.game.items import ITEM_KINDS, graphics_of
from uoplugin.practice.shard import weight
from uoplugin.practice.shard.realm import Article, Being, Character
from uoplugin.protocol.from_shard import items, mobiles
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.version import STYGIAN_ABYSS

MOST_FOLLOWERS = 5

_OTHERS_HITS = 25
_FULL_STATUS = 5
_FOLLOWERS = Struct(">3xBB18x")
_FIXTURES = graphics_of("corpse", "anvil", "forge")


class Adopted(list[Being]):
    """The pets that a character has had."""


@dataclass
class Fixture:
    """Set it for an item that cannot be lifted, such as a door."""

    is_fixed: bool = False


def shown(being: Being) -> mobiles.MobileShown:
    outfit = tuple(
        mobiles.Worn(one.serial, one.graphic, one.layer or 0, one.hue) for one in being.contents
    )
    return mobiles.MobileShown(
        *_outline(being), being.notoriety, being.poison is not None, equipment=outfit
    )


def moved(being: Being) -> mobiles.MobileMoved:
    return mobiles.MobileMoved(*_outline(being), being.notoriety, being.poison is not None)


def placed(me: Character) -> mobiles.PlayerPlaced:
    return mobiles.PlayerPlaced(*_outline(me), me.poison is not None)


def _outline(being: Being) -> tuple[int, int, int, int, int, int, int, int]:
    frozen = isinstance(being, Character) and being.casting
    flags = mobiles.WAR * being.war | mobiles.FROZEN * frozen | mobiles.HIDDEN * being.hidden
    return being.serial, being.body, *being.place, being.z, being.facing, being.hue, flags


def poison_bar(being: Being, viewer: Character) -> list[Packet]:
    """Nothing for an older client, which goes by the flags."""
    if viewer.codec.version < STYGIAN_ABYSS:
        return []
    level = 0 if being.poison is None else being.poison + 1
    return [mobiles.HealthBars(being.serial, (mobiles.Bar(mobiles.POISON_BAR, level),))]


def hits(being: Being, viewer: Character) -> tuple[int, int]:
    if being is viewer:
        return being.hits, being.hits_max
    return being.hits * _OTHERS_HITS // being.hits_max, _OTHERS_HITS


def status(being: Being, viewer: Character) -> mobiles.MobileStatus:
    if being is not viewer:
        renamable = being.master is viewer or viewer.is_staff
        return mobiles.MobileStatus(being.serial, being.name, *hits(being, viewer), renamable)
    build = viewer.build
    followers = sum(not pet.dead for pet in viewer.state(Adopted))
    return mobiles.MobileStatus(
        viewer.serial,
        viewer.name,
        viewer.hits,
        viewer.hits_max,
        detail=_FULL_STATUS,
        strength=build.strength,
        dexterity=build.dexterity,
        intelligence=build.intelligence,
        stamina=viewer.stamina,
        stamina_max=build.dexterity,
        mana=viewer.mana,
        mana_max=build.intelligence,
        gold=sum(stack.amount for stack in viewer.carried(ITEM_KINDS["gold"])),
        weight=weight.carried(viewer),
        weight_max=weight.limit(viewer),
        rest=_FOLLOWERS.pack(followers, MOST_FOLLOWERS),
    )


def article(one: Article) -> list[Packet]:
    """Nothing while it is lifted."""
    if isinstance(one.parent, Article):
        return [contained(one, one.parent)]
    if one.parent:
        return [items.Equipped(one.serial, one.graphic, one.layer or 0, one.parent.serial, one.hue)]
    if one.place:
        looks = (one.z, one.amount, one.hue, items.MOVABLE * is_movable(one))
        return [items.GroundItem(one.serial, one.graphic, *one.place, *looks)]
    return []


def is_movable(one: Article) -> bool:
    return not (one.graphic in _FIXTURES or one.state(Fixture).is_fixed)


def opened(container: Article) -> list[Packet]:
    contents = tuple(contained(each, container) for each in container.contents)
    return [items.ContainerOpened(container.serial), items.ContainerContents(contents)]


def contained(one: Article, container: Article) -> items.ContainedItem:
    return items.ContainedItem(one.serial, one.graphic, container.serial, one.amount, hue=one.hue)

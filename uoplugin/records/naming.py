"""How a recorded step names a thing: by kind or name if any like it will do, else by serial."""

from uoplugin.game.bodies import PEOPLE
from uoplugin.game.geometry import distance
from uoplugin.game.items import ITEM_KINDS, POTIONS, ItemKind, kind_of
from uoplugin.records.wording import called
from uoplugin.text import words
from uoplugin.world.inventory import CORPSE
from uoplugin.world.things import Item, Mobile, Thing
from uoplugin.world.world import World

_ALL_ALIKE = POTIONS | ITEM_KINDS["tools"].graphics
_ARTICLES = ("a", "an", "the")
_MOST_WORDS = 4


def by_serial(thing: Thing) -> str:
    """With four digits or fewer, a step would take it for a graphic."""
    return f"0x{thing.serial:05X}"


def by_kind(graphic: int) -> str:
    kind = kind_of(graphic)
    return kind.name if kind else f"0x{graphic:04X}"


def name_words(mobile: Mobile) -> list[str]:
    """For `named=` in a search."""
    name = words(mobile.name).split()[:_MOST_WORDS]
    return name[1:] if name[1:] and name[0] in _ARTICLES else name


class Naming:
    def __init__(self, world: World) -> None:
        self._world = world
        self._by_serial: list[str] = []

    def take_comments(self) -> list[str]:
        """What each serial that it has given since the last call stands for."""
        comments, self._by_serial = self._by_serial, []
        return comments

    def kind(self, item: Item, among: list[Item] | None = None) -> ItemKind | None:
        """If no other of its kind differs from it: by default, none that is carried or worn."""
        world, kind = self._world, kind_of(item.graphic)
        among = [*world.carried(), *world.equipment(world.me)] if among is None else among
        if not kind or item not in among:
            return None
        others = [each for each in among if each.graphic in kind.graphics and each is not item]
        are_alike = kind.stacks or item.graphic in _ALL_ALIKE
        return kind if all(are_alike and each.hue == item.hue for each in others) else None

    def kind_or_thing(self, thing: Thing) -> str:
        kind = self.kind(thing) if isinstance(thing, Item) else None
        return kind.name if kind else self.thing(thing)

    def thing(self, thing: Thing) -> str:
        """As an expression."""
        if thing is self._world.me:
            return "me"
        search = self._item(thing) if isinstance(thing, Item) else ""
        search = self._mobile(thing) if isinstance(thing, Mobile) else search
        if not search:
            self._by_serial.append(called(thing))
        return search or by_serial(thing)

    def _item(self, item: Item) -> str:
        world, kind = self._world, kind_of(item.graphic)
        if not kind:
            return ""
        if item.parent is None:
            # Another chest or forge is not the same, but another corpse or heap is as good.
            alike = (each for each in world.ground() if each.graphic in kind.graphics)
            nearest = min(alike, key=lambda e: (distance(world.me, e), e.serial), default=None)
            is_any = (item.graphic == CORPSE or kind.stacks) and nearest is item
            return f'nearest("{kind.name}")' if is_any else ""
        if item not in world.carried():
            return ""
        if self.kind(item):
            return f'find("{kind.name}")'
        return f'find("{kind.name}", where=it.hue == {item.hue})' if kind.stacks else ""

    def _mobile(self, mobile: Mobile) -> str:
        """Anybody can take a person's name, and a search by it could end on an innocent."""
        name = name_words(mobile)
        if not name or mobile.dead or (mobile.body in PEOPLE and not mobile.pet):
            return ""
        group = "pets" if mobile.pet else "hostiles" if self._world.is_hostile(mobile) else ""
        return f'nearest({group}, named="{" ".join(name)}")' if group else ""

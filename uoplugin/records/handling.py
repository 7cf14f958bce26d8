"""Using, moving, buying and selling things, as steps. The world is as it was before the deed."""

from collections import Counter
from collections.abc import Iterable

from uoplugin.game.bodies import PEOPLE
from uoplugin.game.items import CONTAINERS, POTIONS, graphics_of, kind_of
from uoplugin.protocol import to_shard as out
from uoplugin.records.naming import Naming, by_kind
from uoplugin.records.routine import Step, left_out
from uoplugin.records.wording import called
from uoplugin.world.inventory import CORPSE
from uoplugin.world.things import Item, Layer, Mobile, Thing
from uoplugin.world.world import World

BANDAGES = graphics_of("bandage")


def use(thing: Thing, world: World, naming: Naming) -> Step | None:
    """None if it only shows the player a paperdoll or their own backpack."""
    if thing is world.me:
        return Step("dismount") if world.worn(Layer.MOUNT) else None
    if isinstance(thing, Mobile):
        return None if thing.body in PEOPLE else Step("use", {"item": naming.thing(thing)})
    assert isinstance(thing, Item)
    if thing is world.backpack:
        return None
    if thing.graphic in CONTAINERS or thing.graphic == CORPSE:
        return Step("open", {"container": naming.kind_or_thing(thing)})
    kind = naming.kind(thing)
    if kind and thing.graphic in POTIONS:
        return Step("drink", {"potion": kind.name})
    if kind and thing.graphic in BANDAGES:
        return Step("bandage", {"who": None})
    return Step("use", {"item": naming.kind_or_thing(thing)})


class Lifted:
    """It names the item at once, since a lifted item is nowhere."""

    def __init__(self, item: Item, amount: int, world: World, naming: Naming) -> None:
        self.item = item
        self._world, self._naming = world, naming
        self._amount = min(amount, item.amount) or item.amount
        self._source, self._is_worn = world.get(item.parent or 0), item.layer is not None
        self._store = store = _store_of(item, world)
        mine = None if store is world.backpack or self._is_worn else _around(item, store, world)
        self._kind = naming.kind(item, mine)
        self._name = self._kind.name if self._kind else naming.thing(item)
        self._comments = naming.take_comments()
        graphics = self._kind.graphics if self._kind else ()
        self._carried = _count(world.carried(), graphics)
        self._stored = _count(world.inside(store), graphics)

    def let_go(self, packet: out.Drop | out.Equip) -> Step | None:
        """None if it went back where it was."""
        return self._put_down(packet) if isinstance(packet, out.Drop) else self._put_on(packet)

    def _put_on(self, packet: out.Equip) -> Step:
        if packet.wearer != self._world.me.serial:
            return left_out(f"putting {called(self.item)} on someone else")
        is_mine = self._is_worn or self._store is self._world.backpack
        if self._kind and not is_mine:
            return self._step("equip", item=self._naming.thing(self.item))
        return self._step("equip", item=self._name)

    def _put_down(self, packet: out.Drop) -> Step | None:
        world, me = self._world, self._world.me
        goal, x, y = world.get(packet.container), packet.x, packet.y
        if isinstance(goal, Item) and _is_a_heap(goal):
            x, y = goal.x, goal.y
            goal = world.get(goal.parent or 0)
        elif goal is None and packet.container != out.GROUND:
            return left_out(f"putting {called(self.item)} into a trade or something unknown")
        goal = world.backpack if goal is me else goal
        if packet.puts_back or (goal and goal is self._source):
            return None
        if goal is None:
            return self._move([f"me.x{x - me.x:+}", f"me.y{y - me.y:+}"])
        return self._to_bank(goal) or self._into(goal)

    def _to_bank(self, goal: Thing) -> Step | None:
        is_box = goal is self._world.worn(Layer.BANK)
        if not (is_box and self._kind and self._store is self._world.backpack):
            return None
        left = self._carried - self._amount
        return self._step("bank", deposit=[self._name], keep={self._name: left} if left else None)

    def _into(self, goal: Thing) -> Step:
        world, naming = self._world, self._naming
        if not (isinstance(goal, Item) and _store_of(goal, world) is world.backpack):
            return self._move(naming.thing(goal))
        into = None if goal is world.backpack else naming.kind_or_thing(goal)
        if self._is_worn:
            return self._step("unequip", items=[self._name], into=into)
        if self._source is None:
            return self._step("pick_up", item=self._name, amount=self._amount, into=into)
        if self._kind and self._store is world.worn(Layer.BANK):
            wanted = {self._name: self._carried + self._amount}
            return self._step("restock", amounts=wanted, into=into)
        return self._move(into or "me")

    def _move(self, to: object) -> Step:
        source = self._source
        if self._kind and (source is None or self._is_worn):  # `move` looks in containers only.
            return self._step("move", item=self._naming.thing(self.item), to=to)
        is_elsewhere = self._kind and source is not self._world.backpack
        origin = self._naming.thing(source) if source and is_elsewhere else None
        # The next corpse will hold another amount.
        is_loot = self._store.graphic == CORPSE and self._amount == self._stored
        amount = None if is_loot else self._amount
        return self._step("move", item=self._name, to=to, amount=amount, **{"from": origin})

    def _step(self, verb: str, **arguments: object) -> Step:
        return Step(verb, arguments, [] if self._kind else list(self._comments))


def buy(order: out.Buy, world: World) -> Step:
    """From any vendor in reach: one who respawns has a new name and serial."""
    shop = world.commerce.for_sale
    wares = {ware.serial: ware for ware in shop.wares} if shop else {}
    if any(each.serial not in wares for each in order.purchases):
        return left_out("a purchase from a list that was not seen")
    amounts: Counter[str] = Counter()
    for each in order.purchases:
        amounts[by_kind(wares[each.serial].graphic)] += each.amount
    return Step("buy", {"amounts": dict(amounts)})


def sell(order: out.Sell, world: World, naming: Naming) -> Step:
    """`sell` goes by kind, so it must not be given a choice that the player made by hand."""
    carried = world.carried()
    sold = {each.serial: each.amount for each in order.sales}
    keep: dict[str, int] = {}
    for item in (each for each in carried if each.serial in sold):
        kind = kind_of(item.graphic)
        alike = [e for e in carried if e.graphic in (kind.graphics if kind else {item.graphic})]
        left = sum(each.amount - min(each.amount, sold.get(each.serial, 0)) for each in alike)
        if left and not naming.kind(item):
            return left_out(f"a sale, since `sell` cannot tell one {called(item)} from another")
        keep[by_kind(item.graphic)] = left
    if not keep:
        return left_out("a sale of things that were not seen")
    kept = {name: left for name, left in keep.items() if left}
    return Step("sell", {"items": list(keep), "keep": kept or None})


def _is_a_heap(item: Item) -> bool:
    kind = kind_of(item.graphic)
    return bool(kind and kind.stacks)


def _count(items: Iterable[Item], graphics: Iterable[int]) -> int:
    return sum(item.amount for item in items if item.graphic in graphics)


def _store_of(item: Item, world: World) -> Item:
    """The outermost item that holds it, such as the backpack, the bank box or a corpse."""
    while holder := world.items.get(item.parent or 0):
        item = holder
    return item


def _around(item: Item, store: Item, world: World) -> list[Item]:
    return world.ground() if store is item else world.inside(store)

"""Lifting an item and letting go of it, for the verbs that do so. Nothing stays on the cursor."""

from contextlib import suppress

from uoplugin.api import (
    Failed,
    Game,
    Item,
    Line,
    Mobile,
    Place,
    Refused,
    Steps,
    TimedOut,
    Waits,
    packets,
)
from uoplugin.api.things import MOST_IN_A_STACK, Dealing, Lifting, Refusal

PATIENCE = 3.0
KEPT_AFTER = 2.0
LANDS_WITHIN = 0.75
WEIGHT_FOLLOWS = 0.05
TOO_HEAVY = "too heavy to carry more"

Destination = Item | Mobile | Place

REFUSALS: dict[int, str] = {
    Refusal.IMMOVABLE: "it cannot be picked up",
    Refusal.TOO_FAR: "too far away",
    Refusal.OUT_OF_SIGHT: "it is out of sight",
    Refusal.NOT_YOURS: "it belongs to someone else",
    Refusal.ALREADY_HOLDING: "something else is on the cursor",
}
BOUNCES: dict[int | None, str] = {
    Dealing.CONTAINER_FULL: "the container cannot hold more items",
    Dealing.CONTAINER_TOO_HEAVY: "the container cannot hold more weight",
    Dealing.TOO_WEAK_TO_EQUIP: "not strong enough to wear it",
    Dealing.TRADE_THEY_ARE_DRAGGING: "they have something on their cursor",
    Dealing.TRADE_THEY_ARE_BUSY: "they are trading with someone else",
    Dealing.TRADE_ALREADY_OPEN: "another trade is open",
    Dealing.TRADE_THEY_REFUSE: "they refuse all trades",
    Dealing.TRADE_THEY_CANNOT_CARRY: "they could not carry it",
}


class NotLifted(Failed):
    """The shard would not let the item be lifted, for the `Refusal` in `reason`."""

    def __init__(self, reason: int) -> None:
        super().__init__(REFUSALS.get(reason, "the shard would not let it be lifted"))
        self.reason = reason


class TooHeavy(Failed):
    """The item would have overloaded the character, and was put back."""


class Bounced(Failed):
    """The item was lifted, and is back where it was. `cliloc` is the shard's excuse, if any."""

    def __init__(self, lines: list[Line], otherwise: str) -> None:
        self.cliloc = next((line.cliloc for line in lines if line.cliloc in BOUNCES), None)
        super().__init__(BOUNCES.get(self.cliloc, otherwise))


def move_item(
    game: Game,
    item: Item,
    to: Destination,
    amount: int | None = None,
    *,
    patience: float = PATIENCE,
    tally: object = None,
    weigh: bool = False,
    is_lifted: bool = False,
) -> Waits[Item | None]:
    """Moves a stack or part of it, or what `is_lifted`, and gives the stack that it is now in.

    That is None if it vanished, as gold does into a bank balance. The step cannot be pre-empted
    from the lift until the item has landed, or for a gift until the drop. The amount is added to
    `game.progress[tally]`. With `weigh`, it raises `TooHeavy` rather than overload the character.
    """
    drop = _drop(game, item, to)
    game.check_move(item, amount or item.amount, drop)
    at_source, at_goal = _Pile(game, item, _holder(item), is_lifted), _Pile(game, item, to)
    me, weight, share = game.me, game.me.weight, amount or item.amount
    # Of what a mobile keeps, the shard says nothing.
    is_gift = isinstance(to, Mobile)

    def banked() -> bool:
        return any(line.cliloc == Dealing.BANK_DEPOSITED for line in lines())

    def landed() -> Item | None:
        return game.world.items.get(item.serial) if lifting.taken else None

    def settled() -> object:
        _check(game, lifting.refusal)
        return landed() or at_goal.grown() or banked() or (lifting.taken and at_source.is_whole())

    with game.commit():
        piles, latest = (at_source, at_goal), game.world.inventory.lifting
        lifting = latest if is_lifted else (yield from lift(game, item, amount, patience, piles))
        lines = game.listen()
        if not lifting.taken and not _is_mine(game, to):
            yield from put_back(game)
            raise TimedOut("no answer came")
        # What is lifted counts as carried, and a corpse takes nothing back once it is dropped.
        is_heavier = weigh and (yield from game.wait(lambda: me.weight > weight, WEIGHT_FOLLOWS))
        if is_heavier and me.weight > me.weight_max:
            yield from put_back(game)
            raise TooHeavy(TOO_HEAVY)
        yield from game.send(drop)
        if tally:
            game.progress[tally] += share
        if not (is_gift or (yield from game.wait(settled, patience, "the item"))):
            raise TimedOut("no answer came")
    if is_gift:
        yield from game.wait(settled, KEPT_AFTER, "the item")
    stack = at_goal.grown()
    if not stack and at_source.is_whole():
        if tally:
            game.progress[tally] -= share
        raise Bounced(lines(), "it was not accepted there")
    if not stack and (stray := landed()) and stray.parent is None and not isinstance(to, Place):
        raise Failed("it fell to the ground")
    return stack or landed()


def put_on(game: Game, item: Item, layer: int, patience: float = PATIENCE) -> Steps:
    """Lifts it, unless it is already lifted, and wears it. The layer must be free."""
    world = game.world
    with game.commit():
        lifting = world.inventory.lifting
        if not (world.held and world.held.serial == item.serial):
            lifting = yield from lift(game, item, 1, patience)
        lines = game.listen()
        yield from game.send(packets.Equip(item.serial, layer, game.me.serial))

    def landed() -> Item | None:
        _check(game, lifting.refusal)
        found = world.items.get(item.serial)
        return found if found and (lifting.taken or found.parent == game.me.serial) else None

    found = yield from game.wait(landed, patience, "the item")
    if found is None:
        raise TimedOut("no answer came")
    if found.parent != game.me.serial:
        raise Bounced(lines(), "the shard would not let it be worn")


def lift(
    game: Game,
    item: Item,
    amount: int | None = None,
    patience: float = PATIENCE,
    piles: tuple["_Pile", ...] = (),
) -> Waits[Lifting]:
    """Call it inside `commit`, and always let go afterwards.

    If no answer comes, it returns all the same: the item may be on the cursor by now, and the
    shard ignores a drop if it is not. Something else that is stuck there is put back first, and
    the `piles` are counted again, since it may have landed in one.
    """
    inventory = game.world.inventory
    if game.world.get(item.serial) is None:
        raise Failed("it has gone")
    packet = packets.Lift(item.serial, min(amount or item.amount, item.amount, MOST_IN_A_STACK))
    ours = Lifting()

    def answered() -> bool:
        nonlocal ours
        if inventory.lifting.serial == item.serial:  # or the player has lifted something since
            ours = inventory.lifting
        return not ours.is_unanswered

    for _ in range(2):
        with suppress(TimedOut, Refused):
            yield from game.request(packet, answered, timeout=patience)
        if ours.refusal is None:
            return ours
        if ours.refusal != Refusal.ALREADY_HOLDING:
            break
        # Nobody knows of it, for the gate lets no lift pass while the player holds something.
        yield from game.send(packets.Drop(item.serial))
        yield from game.sleep(LANDS_WITHIN)
        for pile in piles:
            pile.count_again()
    raise NotLifted(ours.refusal or 0)


def put_back(game: Game) -> Steps:
    """Returns what is lifted to where it came from."""
    if held := game.world.held:
        yield from game.send(packets.Drop(held.serial))


class _Pile:
    """All that could stack with an item in one place, compared with how much there was at first."""

    def __init__(
        self, game: Game, item: Item, place: Destination | int, is_short: bool = False
    ) -> None:
        self._inventory = game.world.inventory
        self._looks = (item.graphic, item.hue)
        self._place = place if isinstance(place, Place | int) else place.serial
        self._is_short = is_short
        """The item had been lifted from it before the count."""
        self.count_again()

    def count_again(self) -> None:
        self._before = self._amounts()

    def grown(self) -> Item | None:
        for serial, amount in self._amounts().items():
            if amount > self._before.get(serial, 0):
                return self._inventory.items[serial]
        return None

    def is_whole(self) -> bool:
        return sum(self._amounts().values()) >= sum(self._before.values()) + self._is_short

    def _amounts(self) -> dict[int, int]:
        place = self._place
        here = self._inventory.children(None if isinstance(place, Place) else place)
        return {
            item.serial: item.amount
            for item in here
            if (item.graphic, item.hue) == self._looks and _holder(item) == place
        }


def _check(game: Game, late_refusal: int | None) -> None:
    if game.me.dead:
        raise Failed("a ghost cannot do that")
    if late_refusal is not None:
        raise NotLifted(late_refusal)


def _holder(item: Item) -> Place | int:
    return Place(item.x, item.y) if item.parent is None else item.parent


def _is_mine(game: Game, to: Destination) -> bool:
    return isinstance(to, Item) and game.world.root(to) is game.me


def _drop(game: Game, item: Item, to: Destination) -> packets.Drop:
    if isinstance(to, Place):
        return packets.Drop(item.serial, x=to.x, y=to.y, z=game.me.z)
    return packets.Drop(item.serial, to.serial)

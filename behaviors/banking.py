"""The bank, and topping up the backpack."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from uoplugin.api import (
    HANDS,
    ITEM_KINDS,
    LEGS,
    VOICE,
    Again,
    Failed,
    Forbidden,
    Game,
    Item,
    ItemKind,
    ItemTest,
    Layer,
    Mobile,
    Refused,
    Steps,
    TimedOut,
    Waits,
    verb,
)
from uoplugin.api.talk import Keyword
from uoplugin.api.things import CONTAINERS, ContainerOpened, Dealing
from uoplugin.behaviors import sorting
from uoplugin.behaviors.dragging import TOO_HEAVY, Bounced, NotLifted
from uoplugin.behaviors.gumps import dismiss
from uoplugin.behaviors.speech import utterance
from uoplugin.behaviors.townsfolk import ask, townsfolk_within

GOLD = ITEM_KINDS["gold"]
RANGE = 12
MOST_ASKED = 3
MOST_AT_ONCE = 5000
"""Of gold, in the older eras."""
MOMENT = 0.2
"""For a packet that follows hard on another."""
BALANCE_IS = (1042759, 1155855)
"""The banker's answer, before and since gold belongs to the account."""

_CRIMINAL = "the banker will not serve a criminal"
CAUSES: dict[int, str] = {
    Dealing.BANK_SHUNS: _CRIMINAL,
    Dealing.BANK_SHUNS_BUSINESS: _CRIMINAL,
    Dealing.BANK_TOO_POOR: "not enough gold in the bank",
    Dealing.BANK_TOO_MUCH_AT_ONCE: "the banker will not pay so much at once",
    Dealing.BANK_BACKPACK_FULL: "the backpack is full",
}


@verb(needs=(HANDS, LEGS, VOICE))
def bank(
    game: Game,
    deposit: list[ItemKind] | None = None,
    keep: dict[ItemKind, int] | None = None,
    where: ItemTest | None = None,
    withdraw: int = 0,
) -> Steps:
    """Opens the bank box at a banker within 12 tiles, deposits all but `keep`, and withdraws gold.

    With `where` and no kinds, it deposits whatever passes the test, except containers.

    Done when: The box is open, the deposits are in it, and the gold is in the backpack.
    Fails when: No banker is near; the character is a criminal; the box is full; the bank has too
      little gold.
    See: verbs/things.md#the-bank-and-shops
    """
    if withdraw < 0:
        raise Failed("an amount cannot be negative")
    box = yield from _open_box(game, show=not (deposit or where or withdraw))
    if deposit or where:
        owned = yield from sorting.look_through(game, sorting.backpack_of(game))
        chosen = yield from sorting.named(game, owned, deposit) if deposit else _loose(game, owned)
        if where:
            yield from sorting.read_tooltips(game, chosen)
            chosen = [item for item in chosen if where(item)]
        # Gold that this step has withdrawn before it was interrupted must not go back in.
        if not game.progress:
            with _while_open(box):
                yield from sorting.move_each(
                    game, sorting.surplus(game, chosen, owned, keep or {}), box
                )
    if withdraw:
        yield from _withdraw(game, box, withdraw - game.progress[GOLD])


@verb(needs=(HANDS, LEGS, VOICE))
def restock(
    game: Game,
    amounts: dict[ItemKind, int],
    from_: Item | None = None,
    into: ItemKind | Item | None = None,
) -> Steps:
    """Tops the backpack up to these amounts from the bank, or from a container within reach.

    It takes what there is before it fails for what there is not.

    Done when: The backpack has at least these amounts.
    Fails when: Something is still short after it has taken what there was; it is too heavy.
    See: verbs/things.md#the-bank-and-shops
    """
    targets = sorting.each_kind(amounts)
    if from_:
        sorting.require_reach(game, from_)
    yield from sorting.look_through(game, sorting.backpack_of(game))

    def lacking(kind: ItemKind) -> int:
        return max(0, targets[kind] - sorting.count(game.world.carried(), kind))

    if not any(map(lacking, targets)):
        return
    bag = yield from sorting.container(game, into)
    if from_:
        yield from game.open(from_, sorting.OPEN_CAUSES, afresh=True)
    source = from_ or (yield from _open_box(game, show=False))
    with _while_open(source):
        stock = yield from sorting.look_through(game, source)
        for kind in targets:
            yield from _take(game, stock, kind, lacking(kind), bag)
    if from_ is None and GOLD in targets and lacking(GOLD):
        try:
            yield from _ask_for_gold(game, lacking(GOLD))
        except Refused as refusal:
            if refusal.cliloc == Dealing.BANK_TOO_POOR:
                with suppress(Refused, TimedOut):
                    balance = yield from _ask_for_balance(game)
                    yield from _ask_for_gold(game, min(balance, lacking(GOLD)))
    if short := [f"{lacking(kind)} {kind.name}" for kind in targets if lacking(kind)]:
        raise Failed(f"still short of {', '.join(short)}")


def _open_box(game: Game, *, show: bool) -> Waits[Item]:
    world = game.world

    def opened() -> Item | None:
        box = world.worn(Layer.BANK)
        return box if box and box.opened else None

    if not world.steps.pending and (box := opened()):
        return box
    bankers = _bankers(game)
    if not bankers:
        raise Failed("no banker is near")
    yield from game.wait(lambda: not world.steps.pending, 3, "the last steps")
    words = utterance("bank", keywords=[Keyword.BANK])
    unseen = () if show else (ContainerOpened,)
    for banker in bankers:
        try:
            box = yield from ask(
                game, banker, Dealing.MENU_BANK, words, opened, CAUSES, unseen, _close_actions
            )
        except (Refused, Forbidden):
            raise
        except Failed as failure:
            if isinstance(failure, TimedOut) and world.survey.title(banker):
                raise
            continue
        assert box
        return box
    raise Failed("no banker is near")


def _close_actions(game: Game) -> Steps:
    if gump := (yield from game.wait(lambda: game.gump(Dealing.BANK_ACTIONS), MOMENT)):
        yield from dismiss(game, gump)


def _bankers(game: Game) -> list[Mobile]:
    """Those whose title says so, or else the few nearest whose title is not known."""
    title = game.world.survey.title
    townsfolk = townsfolk_within(game, RANGE)
    titled = [each for each in townsfolk if title(each).endswith(("banker", "minter"))]
    return (titled or [each for each in townsfolk if not title(each)])[:MOST_ASKED]


@contextmanager
def _while_open(box: Item) -> Iterator[None]:
    """The player may step, or a spell may turn the character, and that closes the bank box."""
    try:
        yield
    except (NotLifted, Bounced):
        if box.layer == Layer.BANK and not box.opened:
            raise Again("the bank box closed") from None
        raise


def _loose(game: Game, owned: list[Item]) -> Waits[list[Item]]:
    yield from sorting.read_tooltips(game, owned)
    return [
        item
        for item in owned
        if not (item.graphic in CONTAINERS or sorting.is_precious(game, item))
    ]


def _take(game: Game, stock: list[Item], kind: ItemKind, amount: int, bag: Item) -> Steps:
    for item, share in sorting.first((i for i in stock if i.graphic in kind.graphics), amount):
        if not (yield from sorting.carry(game, item, share, bag, tally=kind)):
            raise Failed(TOO_HEAVY)


def _withdraw(game: Game, box: Item, amount: int) -> Steps:
    """Coins in the box can be had without a word."""
    coins = game.world.inventory.descendants(box.serial)
    if sorting.count(coins, GOLD) >= amount:
        with _while_open(box):
            yield from _take(game, coins, GOLD, amount, sorting.backpack_of(game))
    else:
        yield from _ask_for_gold(game, amount)


def _ask_for_gold(game: Game, amount: int) -> Steps:
    if amount * GOLD.weight > sorting.stones_to_spare(game):
        raise Failed(TOO_HEAVY)
    while amount > 0:
        part = min(amount, MOST_AT_ONCE)
        yield from _ask_once(game, part)
        amount -= part


def _ask_for_balance(game: Game) -> Waits[int]:
    lines = game.listen()

    def told() -> str:
        return next((line.text for line in lines() if line.cliloc in BALANCE_IS), "")

    text = yield from game.request(utterance("balance", keywords=[Keyword.BALANCE]), told, CAUSES)
    # The gold comes last, after any platinum.
    numbers = re.findall(r"\d+", re.sub(r"(?<=\d)[,.](?=\d)", "", text))
    return int(numbers[-1]) if numbers else 0


def _ask_once(game: Game, amount: int) -> Steps:
    # The banker's words are said to all, and may be for another customer.
    before = game.me.gold
    words = utterance(f"withdraw {amount}", keywords=[Keyword.WITHDRAW])
    with game.commit():
        yield from game.request(words, lambda: game.me.gold >= before + amount, CAUSES)
        game.progress[GOLD] += amount
    carried = game.world.carried
    yield from game.wait(lambda: sorting.count(carried(), GOLD) >= game.me.gold, MOMENT)

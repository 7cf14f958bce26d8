"""Trades between players. Any change to the items clears both check marks."""

from dataclasses import dataclass, field

from uoplugin.game.dealings import REACH, Dealing
from uoplugin.game.geometry import Place, distance
from uoplugin.game.items import ItemKind
from uoplugin.game.layers import Layer
from uoplugin.practice.shard import bank, belongings, lifting, looks, menus, view
from uoplugin.practice.shard.abilities import on_arrival, on_packet, on_parting
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Being, Character, Realm
from uoplugin.protocol.from_shard import commerce
from uoplugin.protocol.from_shard.items import Refusal, Removed
from uoplugin.protocol.to_shard import CancelTrade, MarkTrade, OfferGold

_TRAY = ItemKind("trade", frozenset({0x1E5E}))


@dataclass(eq=False)
class _Side:
    owner: Character
    tray: Article
    gold: int = 0
    accepts: bool = False
    other: "_Side" = field(init=False, repr=False)


@dataclass
class _Trades:
    sides: list[_Side] = field(default_factory=list)


@lifting.on_gift
def _offer(realm: Realm, me: Character, to: Being, article: Article) -> bool:
    if not isinstance(to, Character) or to.dead:
        return False
    if excuse := _hindrance(me, to):
        view.message(realm, me, excuse)
        return False
    belongings.attach(realm, article, _open(realm, me, to).tray)
    return True


@menus.entry(
    Dealing.MENU_TRADE, when=lambda me, to: isinstance(to, Character) and to is not me, range=REACH
)
def _open_by_menu(realm: Realm, me: Character, act: Act, to: Character) -> None:
    _open(realm, me, to)


@on_packet(CancelTrade)
def _cancel(realm: Realm, me: Character, act: Act, packet: CancelTrade) -> None:
    if side := _side(me, packet.mine):
        _close(realm, side, swap=False)


@on_packet(MarkTrade)
def _mark(realm: Realm, me: Character, act: Act, packet: MarkTrade) -> None:
    if side := _side(me, packet.mine):
        side.accepts = bool(packet.accepts)
        if not (side.accepts and side.other.accepts):
            _show_marks(side)
        elif all(each.gold <= _account(each).balance for each in (side, side.other)):
            _close(realm, side, swap=True)
        else:
            _clear_marks(side)


@on_packet(OfferGold)
def _offer_gold(realm: Realm, me: Character, act: Act, packet: OfferGold) -> None:
    """As on ServUO, this leaves the marks as they are."""
    if side := _side(me, packet.mine):
        side.gold = packet.gold
        side.other.owner.send(commerce.TradeGoldShown(side.other.tray.serial, packet.gold))


@on_arrival
def _walk_off(realm: Realm, me: Character, origin: Place) -> None:
    for side in list(me.state(_Trades).sides):
        if distance(me.place, side.other.owner.place) > REACH:
            _close(realm, side, swap=False)


@on_parting
def _break_off(realm: Realm, me: Character) -> None:
    for side in list(me.state(_Trades).sides):
        _close(realm, side, swap=False)


def _hindrance(me: Character, to: Character) -> Dealing | None:
    mine = me.state(_Trades).sides
    if any(side.other.owner is to for side in mine):
        return None
    if to.held:
        return Dealing.TRADE_THEY_ARE_DRAGGING
    if mine:
        return Dealing.TRADE_ALREADY_OPEN
    return Dealing.TRADE_THEY_ARE_BUSY if to.state(_Trades).sides else None


def _side(me: Character, tray: int) -> _Side | None:
    return next((side for side in me.state(_Trades).sides if side.tray.serial == tray), None)


def _account(side: _Side) -> bank.Account:
    return side.owner.state(bank.Account)


def _open(realm: Realm, me: Character, partner: Character) -> _Side:
    for side in me.state(_Trades).sides:
        if side.other.owner is partner:
            return side
    mine, theirs = (_Side(owner, belongings.make(realm, _TRAY)) for owner in (me, partner))
    mine.other, theirs.other = theirs, mine
    for side in (mine, theirs):
        side.tray.parent, side.tray.layer = side.owner, Layer.TRADE
        side.tray.state(view.Onlookers).characters = [side.other.owner]
        side.tray.state(belongings.Keeper).on_change = lambda: _clear_marks(mine)
        side.tray.state(belongings.Keeper).refuses = lambda _: Refusal.IMMOVABLE
        side.owner.state(_Trades).sides.append(side)
    for side in (mine, theirs):
        other, tray = side.other, side.tray.serial
        side.owner.send(
            *looks.article(other.tray),
            *looks.article(side.tray),
            commerce.TradeOpened(other.owner.serial, tray, other.tray.serial, other.owner.name),
            commerce.TradeBalance(tray, _account(side).balance),
        )
    return mine


def _clear_marks(side: _Side) -> None:
    side.accepts = side.other.accepts = False
    _show_marks(side)


def _show_marks(side: _Side) -> None:
    for each in (side, side.other):
        each.owner.send(commerce.TradeMarks(each.tray.serial, each.accepts, each.other.accepts))


def _close(realm: Realm, side: _Side, *, swap: bool) -> None:
    sides = (side, side.other)
    moves = [(each, article) for each in sides for article in each.tray.contents]
    for _, article in moves:
        belongings.take_out(realm, article)
    for each in sides:
        each.owner.state(_Trades).sides.remove(each)
        each.owner.send(commerce.TradeClosed(each.tray.serial))
        if swap:
            _account(each).balance += each.other.gold - each.gold
    for each, article in moves:
        belongings.give(realm, each.other.owner if swap else each.owner, article)
    for each in sides:
        each.owner.send(Removed(each.tray.serial), Removed(each.other.tray.serial))
        del realm.articles[each.tray.serial]

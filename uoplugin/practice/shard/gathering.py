"""Mining, chopping and fishing. Every vein is of iron, and every tree of plain wood."""

from dataclasses import dataclass, field
from functools import partial

from uoplugin.game.geometry import Tile, distance
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.layers import HAND_LAYERS, Layer
from uoplugin.game.messages import Message
from uoplugin.game.resources import FISH, ORE, WOOD, Resource, Work
from uoplugin.game.spells import Intent
from uoplugin.practice.shard import belongings, cursors, refining, tools, training, view
from uoplugin.practice.shard.abilities import USES
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Character, Realm

TAKING_UP_THE_POLE = 0.25


@dataclass(frozen=True, kw_only=True)
class Trade:
    resource: Resource
    skill: str
    sure_at: float
    """The skill at which it never fails."""
    eludes: float = 0
    """The chance of finding nothing even so."""
    takes: float
    store: tuple[int, int]
    product: str
    amount: int = 1
    question: int
    gained: int
    missed: int
    spent: int
    lost: int
    too_far: int = Message.TARGET_TOO_FAR
    left: int | None = None
    misaimed: int | None = None
    riding: int | None = None
    busy: int | None = None


MINING = Trade(
    resource=ORE, skill="mining", sure_at=100, takes=0.9, store=(10, 34), product="ore",
    question=Work.WHERE_TO_DIG, gained=Work.ORE_DUG, missed=Work.NO_ORE_FOUND, spent=Work.NO_METAL,
    lost=Work.ORE_LOST, left=Work.LEFT_THE_VEIN, misaimed=Work.CANNOT_MINE_THERE,
    riding=Work.CANNOT_MINE_RIDING,
)  # fmt: skip
CHOPPING = Trade(
    resource=WOOD, skill="lumberjacking", sure_at=100, takes=0.9, store=(20, 45), product="log",
    amount=10, question=Work.WHAT_TO_USE_IT_ON, gained=Work.LOGS_CHOPPED, spent=Work.NO_WOOD,
    missed=Work.NO_LOGS_FOUND, lost=Work.WOOD_LOST, misaimed=Work.CANNOT_CHOP_THAT,
)  # fmt: skip
FISHING = Trade(
    resource=FISH, skill="fishing", sure_at=75, takes=8, store=(5, 15), product="fish",
    question=Work.WHERE_TO_FISH, gained=Work.FISH_CAUGHT, missed=Work.NO_FISH_CAUGHT,
    spent=Work.NOT_BITING, lost=Work.FISH_LOST, too_far=Work.WATER_TOO_FAR, left=Work.WATER_TOO_FAR,
    eludes=0.25, riding=Work.CANNOT_FISH_RIDING, busy=Work.ALREADY_FISHING,
)  # fmt: skip


@dataclass
class Vein:
    left: int
    regrown_at: float


@dataclass
class _Veins:
    known: dict[object, Vein] = field(default_factory=dict)


@dataclass
class _Swinging:
    now: bool = False


def vein_at(realm: Realm, trade: Trade, tile: Tile) -> Vein:
    known, resource = realm.state(_Veins).known, trade.resource
    key = (trade.skill, resource.vein(tile))
    if key not in known or known[key].regrown_at <= realm.now:
        regrows_in = realm.random.uniform(resource.regrows_in - 600, resource.regrows_in)
        known[key] = Vein(realm.random.randint(*trade.store), realm.now + regrows_in)
    return known[key]


def _use(trade: Trade, realm: Realm, me: Character, act: Act, tool: Article) -> None:
    def on_thing(target: cursors.Target) -> None:
        if trade is CHOPPING and isinstance(target, Article) and target.name == "log":
            refining.cut(realm, me, target)
        elif trade is MINING:
            view.message(realm, me, Work.CANNOT_MINE_THAT)

    view.message(realm, me, trade.question)
    cursors.offer(
        realm, me, act, trade.skill, Intent.NEUTRAL, range=view.RANGE, allows_ground=True,
        on_target=on_thing, on_tile=lambda tile: _begin(trade, realm, me, tool, tile),
    )  # fmt: skip


USES.update(
    {
        graphic: partial(_use, trade)
        for trade in (MINING, CHOPPING, FISHING)
        for graphic in trade.resource.tools.graphics
    }
)


def _begin(trade: Trade, realm: Realm, me: Character, tool: Article, tile: Tile) -> None:
    swinging = tool.state(_Swinging)
    if trade is FISHING and tool.parent is not me:
        _take_up(realm, me, tool)
    if trade is CHOPPING and tool.parent is not me:
        _tell(realm, me, Work.AXE_NOT_IN_HAND)
    elif not _fits(realm, trade.resource, tile):
        _tell(realm, me, trade.misaimed)
    elif distance(me.place, tile) > trade.resource.reach:
        _tell(realm, me, trade.too_far)
    elif vein_at(realm, trade, tile).left < trade.amount:
        _tell(realm, me, trade.spent)
    elif trade.riding and me.worn(Layer.MOUNT):
        _tell(realm, me, trade.riding)
    elif swinging.now:
        _tell(realm, me, trade.busy)
    else:
        swinging.now = True
        realm.timeline.after(trade.takes, lambda: _finish(trade, realm, me, tool, tile))


def _finish(trade: Trade, realm: Realm, me: Character, tool: Article, tile: Tile) -> None:
    tool.state(_Swinging).now = False
    vein = vein_at(realm, trade, tile)
    if distance(me.place, tile) > trade.resource.reach:
        _tell(realm, me, trade.left)
    elif vein.left < trade.amount:
        _tell(realm, me, trade.spent)
    elif not training.check(realm, me, trade.skill, 0, trade.sure_at) or realm.chance(trade.eludes):
        _tell(realm, me, trade.missed)
    else:
        vein.left -= trade.amount
        product = belongings.make(realm, ITEM_KINDS[trade.product], trade.amount)
        if belongings.complaint(product, me.backpack):
            del realm.articles[product.serial]
            _tell(realm, me, trade.lost)
        else:
            belongings.put_in(realm, product, me.backpack)
            _tell(realm, me, trade.gained)
        if trade is MINING:
            tools.wear(realm, me, tool)


def _take_up(realm: Realm, me: Character, pole: Article) -> None:
    def wield() -> None:
        if pole.root is me and not any(map(me.worn, HAND_LAYERS)):
            belongings.take_out(realm, pole)
            belongings.attach(realm, pole, me, belongings.layer_for(pole))

    for held in filter(None, map(me.worn, HAND_LAYERS)):
        belongings.take_out(realm, held)
        belongings.give(realm, me, held)
    realm.timeline.after(TAKING_UP_THE_POLE, wield)


def _fits(realm: Realm, resource: Resource, tile: Tile) -> bool:
    if tile.graphic:
        return tile.graphic in resource.statics
    return realm.atlas is not None and realm.atlas.facets[0].land(*tile[:2]).id in resource.lands


def _tell(realm: Realm, me: Character, number: int | None) -> None:
    if number:
        view.message(realm, me, number)

"""Smelting ore and cutting logs."""

from uoplugin.game.dealings import REACH
from uoplugin.game.geometry import Tile
from uoplugin.game.items import ITEM_KINDS
from uoplugin.game.resources import Work
from uoplugin.game.spells import Intent
from uoplugin.practice.shard import belongings, cursors, training, view
from uoplugin.practice.shard.abilities import on_use
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Character, Realm

LARGE, MEDIUM, SMALL = 0x19B9, 0x19B8, 0x19B7
_INGOTS_FROM_TWO = {LARGE: 4, SMALL: 1}


@on_use("ore")
def _ask_for_forge(realm: Realm, me: Character, act: Act, ore: Article) -> None:
    def on_target(target: cursors.Target | Tile) -> None:
        is_forge = getattr(target, "graphic", None) in ITEM_KINDS["forge"].graphics
        if is_forge and ore.serial in realm.articles:
            _smelt(realm, me, ore)

    view.message(realm, me, Work.WHICH_FORGE)
    cursors.offer(
        realm, me, act, "ore", Intent.NEUTRAL, range=REACH, on_target=on_target, on_tile=on_target
    )


def _smelt(realm: Realm, me: Character, ore: Article) -> None:
    ingots = ore.amount * _INGOTS_FROM_TWO.get(ore.graphic, 2) // 2
    if not ingots:
        view.message(realm, me, Work.TOO_LITTLE_ORE)
    elif training.check(realm, me, "mining", 25, 75):
        belongings.consume(realm, ore, 2 * ingots if ore.graphic == SMALL else ore.amount)
        belongings.give(realm, me, belongings.make(realm, ITEM_KINDS["ingot"], ingots))
        view.message(realm, me, Work.SMELTED)
    else:
        if ore.amount > 1:
            ore.amount //= 2
        else:
            ore.graphic = MEDIUM if ore.graphic == LARGE else SMALL
        view.article(realm, ore)
        view.message(realm, me, Work.ORE_BURNT)


def cut(realm: Realm, me: Character, logs: Article) -> None:
    if logs.root is not me:
        view.message(realm, me, Work.LOGS_NOT_CARRIED)
        return
    boards = belongings.make(realm, ITEM_KINDS["board"], logs.amount)
    belongings.consume(realm, logs, logs.amount)
    belongings.give(realm, me, boards)

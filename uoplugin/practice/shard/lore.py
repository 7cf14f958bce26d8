"""The skills that only look at something and say a line about it."""

from functools import partial
from typing import NamedTuple

from uoplugin.game.spells import Intent
from uoplugin.practice.shard import cursors, training, view
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Character, Realm


class _Lore(NamedTuple):
    prompt: int
    success: int
    failure: int
    range: int
    delay: float = 1.0


_LORES = {
    "anatomy": _Lore(500321, 1038045, 1042666, 8),
    "arms lore": _Lore(500349, 1038285, 500353, 2),
    "detecting hidden": _Lore(500819, 500817, 500817, 12, delay=10.0),
    "evaluating intelligence": _Lore(500906, 1038169, 1038166, 8),
    "forensic evaluation": _Lore(501000, 501003, 501001, 10),
    "item identification": _Lore(500343, 1041349, 500353, 8),
    "taste identification": _Lore(502807, 1010600, 502823, 2),
}


def _examine(name: str, realm: Realm, me: Character, act: Act) -> float:
    lore = _LORES[name]

    def look(target: cursors.Target) -> None:
        passed = training.check(realm, me, name, 0, 100)
        view.message(realm, me, lore.success if passed else lore.failure)

    view.message(realm, me, lore.prompt)
    cursors.offer(realm, me, act, name, Intent.NEUTRAL, range=lore.range, on_target=look)
    return lore.delay


for _name in _LORES:
    training.on_skill(_name)(partial(_examine, _name))

"""What things weigh, in stones."""

import math
from dataclasses import dataclass

from uoplugin.game.items import graphics_of, kind_of
from uoplugin.game.layers import Layer
from uoplugin.practice.shard.realm import Article, Character

BODY = 14
OVERLOAD_ALLOWANCE = 4

_GOLD = graphics_of("gold")
_COIN = 0.02 / 3
_CAPACITIES: dict[int | None, float] = {Layer.BACKPACK: 550, Layer.BANK: math.inf}


@dataclass
class Heft:
    """Set it for an item that weighs more or less than is usual for its kind."""

    each: float | None = None


def of(article: Article) -> int:
    """With its contents. Each stack is rounded up."""
    kind, each = kind_of(article.graphic), article.state(Heft).each
    if each is None:
        each = _COIN if article.graphic in _GOLD else kind.weight if kind else 1
    return math.ceil(round(each * article.amount, 6)) + inside(article)


def inside(container: Article) -> int:
    return sum(map(of, container.contents))


def capacity(container: Article) -> float:
    return _CAPACITIES.get(container.layer, 400)


def carried(me: Character) -> int:
    worn = sum(of(article) for article in me.contents if article.layer != Layer.MOUNT)
    return BODY + worn + (of(me.held) if me.held else 0)


def limit(me: Character) -> int:
    return 100 + int(3.5 * me.build.strength)


def is_overloaded(me: Character) -> bool:
    return carried(me) > limit(me) + OVERLOAD_ALLOWANCE

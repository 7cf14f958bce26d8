"""Eating. Nobody is ever full."""

from uoplugin.practice.shard import belongings
from uoplugin.practice.shard.abilities import on_use
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Character, Realm


@on_use("cooked food", "fruit")
def _eat(realm: Realm, me: Character, act: Act, food: Article) -> None:
    belongings.consume(realm, food)

"""Tools wear out."""

from dataclasses import dataclass

from uoplugin.game.resources import Work
from uoplugin.practice.shard import belongings, view
from uoplugin.practice.shard.realm import Article, Character, Realm


@dataclass
class Uses:
    left: int = 50


def wear(realm: Realm, me: Character, tool: Article) -> None:
    uses = tool.state(Uses)
    uses.left -= 1
    if uses.left <= 0 and tool.serial in realm.articles:
        belongings.consume(realm, tool)
        view.message(realm, me, Work.TOOL_WORN_OUT)

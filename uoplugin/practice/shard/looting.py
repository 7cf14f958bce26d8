"""Who may loot a corpse, under Trammel's rules."""

import math

from uoplugin.game.dealings import Dealing
from uoplugin.practice.shard import belongings, view
from uoplugin.practice.shard.realm import Article, Being, Character, Realm

RIGHTS_LAST = 120.0


def reserve(realm: Realm, corpse: Article, victim: Being, fighters: list[Being]) -> None:
    """A creature's is for those who fought it, for a time. A player's is always theirs."""
    is_player = isinstance(victim, Character)
    until = math.inf if is_player else realm.now + RIGHTS_LAST
    excuse = Dealing.NO_RIGHT_TO_CORPSE if is_player else Dealing.NO_RIGHT_TO_CREATURE

    def opens(me: Character) -> bool:
        if me is victim or me in fighters or realm.now >= until:
            return True
        view.message(realm, me, excuse)
        return False

    corpse.state(belongings.Keeper).opens = opens

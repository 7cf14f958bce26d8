"""Dying, which leaves a corpse, and coming back."""

from uoplugin.game.items import ITEM_KINDS
from uoplugin.practice.shard import belongings, concentration, cursors, looks, view
from uoplugin.practice.shard.ledger import CursorFate
from uoplugin.practice.shard.realm import Being, Character, Creature, Realm
from uoplugin.practice.shard.species import GHOST_BODY, HUMAN_BODY
from uoplugin.protocol.from_shard.mobiles import MobileDied
from uoplugin.protocol.from_shard.player import DeathScreen


def die(realm: Realm, victim: Being) -> None:
    victim.dead, victim.war = True, False
    victim.forget_poison()
    for being in realm.beings.values():
        if being.opponent and victim in (being, being.opponent):
            being.opponent = None
            view.opponent(being)
    corpse = belongings.make(realm, ITEM_KINDS["corpse"], amount=victim.body)
    if isinstance(victim, Character):
        _let_go(realm, victim)
        worn = [article for article in victim.contents if article is not victim.backpack]
        for article in worn + victim.backpack.contents:
            belongings.take_out(realm, article)
            belongings.put_in(realm, article, corpse)
    elif isinstance(victim, Creature):
        for kind, least, most in victim.species.loot:
            loot = belongings.make(realm, ITEM_KINDS[kind], realm.random.randint(least, most))
            belongings.put_in(realm, loot, corpse)
    belongings.put_down(realm, corpse, victim.place)
    for watcher in view.watchers(realm, victim.place):
        if watcher is not victim:
            watcher.send(MobileDied(victim.serial, corpse.serial))
    if isinstance(victim, Character):
        victim.body = GHOST_BODY
        victim.mana = victim.stamina = 0
        victim.send(DeathScreen(0))
        _show_new_body(realm, victim)
        victim.send(DeathScreen(2))
    else:
        del realm.beings[victim.serial]
        view.gone(realm, victim)


def resurrect(realm: Realm, me: Character) -> None:
    me.dead, me.body = False, HUMAN_BODY
    me.hits, me.stamina = 10, me.build.dexterity
    _show_new_body(realm, me)


def _show_new_body(realm: Realm, me: Character) -> None:
    view.placed(me)
    view.appeared(realm, me)
    me.send(looks.status(me, me))


def _let_go(realm: Realm, me: Character) -> None:
    concentration.disturb(realm, me)
    if me.prompt:
        cursors.withdraw(me, None)
        cursors.close(me, CursorFate.WITHDRAWN, None)
    belongings.bounce(me)

"""Dying, which leaves a corpse, and coming back."""

from uoplugin.game.death import DeathMessage
from uoplugin.game.items import ITEM_KINDS, graphics_of
from uoplugin.game.layers import OUTFIT_LAYERS
from uoplugin.practice.shard import belongings, concentration, cursors, looks, looting, mounts, view
from uoplugin.practice.shard.abilities import PARTINGS
from uoplugin.practice.shard.realm import Article, Being, Character, Creature, Realm
from uoplugin.practice.shard.species import GHOST_BODY, HUMAN_BODY
from uoplugin.protocol.from_shard.mobiles import MobileDied
from uoplugin.protocol.from_shard.player import DeathScreen
from uoplugin.protocol.from_shard.waypoints import Waypoint, WaypointRemoved

_BLESSED = graphics_of("books of spells", "runebook")


def die(realm: Realm, victim: Being) -> None:
    victim.dead, victim.war = True, False
    victim.forget_poison()
    fighters = [being for being in realm.beings.values() if being.opponent is victim]
    for being in (victim, *fighters):
        if being.opponent:
            being.opponent = None
            view.opponent(being)
    corpse = belongings.make(realm, ITEM_KINDS["corpse"], amount=victim.body)
    looting.reserve(realm, corpse, victim, [each.master or each for each in fighters])
    if isinstance(victim, Character):
        let_go(realm, victim)
        _leave_belongings(realm, victim, corpse)
    elif isinstance(victim, Creature):
        for kind, least, most in victim.species.loot:
            loot = belongings.make(realm, ITEM_KINDS[kind], realm.random.randint(least, most))
            belongings.put_in(realm, loot, corpse)
    belongings.put_down(realm, corpse, victim.place, victim.z)
    for watcher in view.watchers(realm, victim.place):
        if watcher is not victim:
            watcher.send(MobileDied(victim.serial, corpse.serial))
    if isinstance(victim, Character):
        victim.body = GHOST_BODY
        victim.mana = victim.stamina = 0
        victim.send(*(Waypoint(each.serial, *each.place, each.z) for each in healers(realm)))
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
    me.send(*(WaypointRemoved(each.serial) for each in healers(realm)))


def healers(realm: Realm) -> list[Creature]:
    creatures = (being for being in realm.beings.values() if isinstance(being, Creature))
    return [creature for creature in creatures if creature.species.title == "the healer"]


def _leave_belongings(realm: Realm, me: Character, corpse: Article) -> None:
    """Opening the corpse gives them back, and puts on what was worn."""
    worn = {each: each.layer for each in me.contents if each.layer in OUTFIT_LAYERS}
    for article in [*worn, *me.backpack.contents]:
        belongings.take_out(realm, article)
        belongings.put_in(realm, article, me.backpack if article.graphic in _BLESSED else corpse)
    opens_for_others = corpse.state(belongings.Keeper).opens

    def opens(opener: Character) -> bool:
        if opener is not me or not corpse.contents:
            return opens_for_others(opener)
        view.message(realm, me, DeathMessage.GATHERED_ALL)
        for article in list(corpse.contents):
            belongings.take_out(realm, article)
            layer = worn.get(article)
            if layer and not me.worn(layer):
                belongings.attach(realm, article, me, layer)
            else:
                belongings.put_in(realm, article, me.backpack)
        return False

    corpse.state(belongings.Keeper).opens = opens


def _show_new_body(realm: Realm, me: Character) -> None:
    view.placed(me)
    view.appeared(realm, me)
    me.send(looks.status(me, me))


def let_go(realm: Realm, me: Character) -> None:
    concentration.disturb(realm, me)
    cursors.take_back(me, None)
    belongings.bounce(me)
    mounts.dismount(realm, me)
    for parting in PARTINGS:
        parting(realm, me)

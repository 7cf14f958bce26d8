"""Drinking. Every potion is a greater one; only heal, cure and refresh have an effect."""

from uoplugin.game.items import ITEM_KINDS, POTIONS
from uoplugin.game.messages import Message
from uoplugin.practice.shard import belongings, poison, view, wounds
from uoplugin.practice.shard.abilities import USES
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Article, Character, Realm
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.world.things import Layer

HEAL_DELAY = 10.0
HEALING = (20, 25)
_CURE_CHANCES = (1.0, 1.0, 0.75, 0.45, 0.25)


def _drink(realm: Realm, me: Character, act: Act, potion: Article) -> None:
    if not _has_free_hand(me):
        view.message(realm, me, Message.POTION_NEEDS_HAND)
    elif _EFFECTS.get(potion.name, lambda realm, me: True)(realm, me):
        belongings.put_in(realm, belongings.make(realm, ITEM_KINDS["empty bottle"]), me.backpack)
        belongings.consume(realm, potion)


USES.update(dict.fromkeys(POTIONS, _drink))


def _has_free_hand(me: Character) -> bool:
    other = me.worn(Layer.TWO_HANDED)
    if other is None:
        return True
    return other.graphic not in belongings.TWO_HANDED_WEAPONS and not me.worn(Layer.ONE_HANDED)


def _heal(realm: Realm, me: Character) -> bool:
    if me.hits == me.hits_max:
        view.message(realm, me, Message.POTION_FULL_HEALTH)
    elif me.poison is not None:
        view.overhead(realm, me, Message.CANNOT_HEAL_SELF)
    elif realm.now < me.next_heal_potion:
        view.overhead(realm, me, Message.POTION_TOO_SOON)
    else:
        me.next_heal_potion = realm.now + HEAL_DELAY
        wounds.heal(realm, me, realm.random.randint(*HEALING), aloud=True)
        return True
    return False


def _cure(realm: Realm, me: Character) -> bool:
    if me.poison is None:
        view.message(realm, me, Message.POTION_NOT_POISONED)
        return False
    if realm.chance(_CURE_CHANCES[me.poison]):
        poison.cure(realm, me, Message.POTION_CURED)
    else:
        view.message(realm, me, Message.POTION_TOO_WEAK)
    return True


def _refresh(realm: Realm, me: Character) -> bool:
    if me.stamina == me.build.dexterity:
        me.send(Said("You are not tired, so you keep the potion."))
        return False
    me.stamina = me.build.dexterity
    view.stamina(me)
    return True


_EFFECTS = {"heal potion": _heal, "cure potion": _cure, "refresh potion": _refresh}
"""Each says whether the potion was drunk."""

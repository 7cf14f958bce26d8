"""What spells do. Those that are not named here cost the same and do nothing."""

from uoplugin.game.messages import Message
from uoplugin.game.spells import Spell
from uoplugin.practice.shard import poison, view, wounds
from uoplugin.practice.shard.realm import Being, Character, Realm

HEALS = {"heal": (1 / 12, 4), "greater heal": (0.4, 10)}
"""Hits for each point of Magery, and the sides of a die that is added."""

_ATTACKS = {
    "magic arrow": (11, 14, 0.5),
    "harm": (18, 22, 0.0),
    "fireball": (20, 24, 0.5),
    "lightning": (24, 27, 0.0),
    "energy bolt": (41, 45, 0.5),
}
"""Least and most damage before skill, and seconds until it lands."""


def take_effect(realm: Realm, me: Character, spell: Spell, target: Being) -> None:
    magery = me.build.magery
    if spell.name in HEALS:
        share, sides = HEALS[spell.name]
        wounds.heal(realm, target, int(magery * share) + realm.random.randint(1, sides), aloud=True)
    elif spell.name in _ATTACKS:
        least, most, flight = _ATTACKS[spell.name]
        damage = int(realm.random.randint(least, most) * (0.3 + 0.009 * magery))
        realm.timeline.after(flight, lambda: wounds.hurt(realm, target, damage, me))
    elif spell.name == "cure" and target.poison is not None:
        if not realm.chance(1 + 0.0075 * magery - 0.33 * (target.poison + 1)):
            view.message(realm, target, Message.BANDAGE_CURE_FAILED)
            return
        if target is not me:
            view.message(realm, me, Message.BANDAGE_CURED_OTHER)
        poison.cure(realm, target, Message.BANDAGE_CURED)

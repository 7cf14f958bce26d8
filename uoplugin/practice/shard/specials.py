"""Weapon abilities and moves. One at a time is readied, and each only makes a blow harder."""

from dataclasses import dataclass

from uoplugin.game import spell_messages
from uoplugin.game.spells import Spell
from uoplugin.game.weapon_abilities import FISTS, WEAPON_ABILITIES
from uoplugin.practice.shard import view
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Character, Realm
from uoplugin.protocol.from_shard.player import AbilityCleared, MoveToggled
from uoplugin.protocol.to_shard import SetAbility

_ABILITY_MANA = 25
_SKILL_NEEDED = (70, 90)
_HARDER_BY = 1.5


@dataclass
class _Readied:
    ability: int = 0
    move: Spell | None = None


def toggle_move(me: Character, move: Spell) -> None:
    readied = me.state(_Readied)
    was_readied = readied.move is move
    _clear_move(me)
    if not was_readied:
        clear_ability(me)
        readied.move = move
        me.send(MoveToggled(move.id, True))


def clear_ability(me: Character) -> None:
    me.state(_Readied).ability = 0
    me.send(AbilityCleared())


def spend(me: Character) -> float:
    """A blow lands. Gives what its damage is multiplied by."""
    readied = me.state(_Readied)
    if readied.move:
        cost = readied.move.mana
        _clear_move(me)
    elif readied.ability:
        cost = _ABILITY_MANA
        clear_ability(me)
    else:
        return 1.0
    if me.mana < cost:
        return 1.0
    me.mana -= cost
    view.mana(me)
    return _HARDER_BY


@on_packet(SetAbility)
def _ready(realm: Realm, me: Character, act: Act, packet: SetAbility) -> None:
    held = (WEAPON_ABILITIES.get(article.graphic) for article in me.contents)
    pair = next(filter(None, held), FISTS)
    if packet.ability in pair:
        if me.melee < _SKILL_NEEDED[pair.index(packet.ability)]:
            view.message(realm, me, spell_messages.SKILL_FOR_ATTACK)
        elif me.mana < _ABILITY_MANA:
            view.message(realm, me, spell_messages.MANA_FOR_ATTACK)
        else:
            _clear_move(me)
            me.state(_Readied).ability = packet.ability
            return
    clear_ability(me)


def _clear_move(me: Character) -> None:
    readied = me.state(_Readied)
    if readied.move:
        me.send(MoveToggled(readied.move.id, False))
        readied.move = None

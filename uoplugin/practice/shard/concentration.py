"""How a cast ends, for the abilities that can cut it short."""

from uoplugin.game.messages import Message
from uoplugin.practice.shard import cursors, view
from uoplugin.practice.shard.ledger import Act, CastFate, CastRecord
from uoplugin.practice.shard.realm import Character, Realm


def end(realm: Realm, cast: CastRecord, fate: CastFate, message: int | None = None) -> None:
    cast.fate, cast.ended, cast.message = fate, realm.now, message


def disturb(realm: Realm, me: Character) -> None:
    """Ruins a spell whose words are being spoken. One that is held ready is safe."""
    if me.last_cast and me.casting:
        end(realm, me.last_cast, CastFate.DISTURBED, Message.SPELL_DISTURBED)
        view.message(realm, me, Message.SPELL_DISTURBED)
        view.changed(realm, me)


def drop_held_spell(realm: Realm, me: Character, act: Act | None) -> None:
    if me.last_cast and me.last_cast.fate is CastFate.HELD:
        end(realm, me.last_cast, CastFate.ABANDONED)
        cursors.withdraw(me, act)

"""How a cast, a trance and hiding end, for the abilities that can cut them short."""

from dataclasses import dataclass

from uoplugin.game.messages import Message
from uoplugin.game.skills import SkillMessage
from uoplugin.practice.shard import cursors, view
from uoplugin.practice.shard.ledger import Act, CastFate, CastRecord
from uoplugin.practice.shard.realm import Being, Character, Realm
from uoplugin.practice.timeline import Timer


@dataclass
class Trance:
    timer: Timer | None = None
    """For its next point of mana, while it lasts."""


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


def disrupt(realm: Realm, being: Being, message: int = SkillMessage.TRANCE_BROKEN) -> None:
    """Ends a meditation."""
    trance = being.state(Trance)
    if trance.timer:
        trance.timer.cancel()
        trance.timer = None
        view.message(realm, being, message)
        view.buff(being, "meditation", on=False)


def reveal(realm: Realm, being: Being) -> None:
    """Whatever brings someone out of hiding also ends their meditation."""
    disrupt(realm, being)
    if being.hidden:
        being.hidden = False
        view.buff(being, "hidden", on=False)
        view.appeared(realm, being)

"""Healers, who offer resurrection to a ghost that steps near."""

import math
from dataclasses import dataclass

from uoplugin.game.death import DeathMessage
from uoplugin.game.geometry import Place, distance
from uoplugin.practice.shard import death, gumps, view
from uoplugin.practice.shard.abilities import on_arrival
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Character, Realm
from uoplugin.protocol.to_shard import GumpReply
from uoplugin.world.things import Notoriety

RANGE = 2
BETWEEN_OFFERS = 2.0
OFFER_GUMP = 0x11D4AFEF

_CONTINUE, _CANCEL = 1011011, 1011012
_REFUSALS = {
    Notoriety.CRIMINAL: DeathMessage.NO_CRIMINALS,
    Notoriety.MURDERER: DeathMessage.NO_MURDERERS,
}


@dataclass
class _Offers:
    next_at: float = -math.inf


def offer(realm: Realm, me: Character) -> None:
    def answered(act: Act, reply: GumpReply) -> None:
        if reply.button == 1 and me.dead:
            death.resurrect(realm, me)

    gumps.close(me, OFFER_GUMP)
    gumps.show(
        me,
        OFFER_GUMP,
        gumps.text(0, 20, DeathMessage.OFFER),
        *(gumps.button(200, 227, 0), gumps.text(235, 230, _CANCEL)),
        *(gumps.button(65, 227, 1), gumps.text(100, 230, _CONTINUE)),
        on_reply=answered,
    )


@on_arrival
def _notice_ghost(realm: Realm, me: Character, origin: Place) -> None:
    for healer in death.healers(realm) if me.dead else ():
        offers = healer.state(_Offers)
        has_entered = distance(healer.place, me.place) <= RANGE < distance(healer.place, origin)
        if has_entered and realm.now >= offers.next_at:
            offers.next_at = realm.now + BETWEEN_OFFERS
            if refusal := _REFUSALS.get(me.notoriety):
                view.reply(realm, me, healer, refusal)
            else:
                offer(realm, me)

"""Parties: inviting, joining, talking and leaving."""

from dataclasses import dataclass, field

from uoplugin.game.bodies import PEOPLE
from uoplugin.game.company import PartyMessage
from uoplugin.game.spells import Intent
from uoplugin.practice.shard import cursors, view
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Being, Character, Realm
from uoplugin.protocol.from_shard.player import PartyLeft, PartyMembers
from uoplugin.protocol.from_shard.talk import PREPEND, Localized, PartyInvitation, PartySaid
from uoplugin.protocol.to_shard import (
    LONGEST_SPEECH,
    PartyAccept,
    PartyInvite,
    PartyRemove,
    PartySpeak,
)
from uoplugin.world.things import LineKind

CAPACITY = 10
RANGE = 8
OFFER_LASTS = 30.0


@dataclass
class _Membership:
    members: list[Character] = field(default_factory=list)
    """One list for the whole party, the leader first."""
    inviter: Character | None = None
    invited_at: float = 0.0


def members(me: Character) -> list[Character]:
    return me.state(_Membership).members


def join(leader: Character, guest: Character) -> None:
    party = members(leader)
    party += [guest] if party else [leader, guest]
    guest.state(_Membership).members = party
    for member in party:
        member.send(PartyMembers(tuple(each.serial for each in party)))


@on_packet(PartyInvite)
def _ask_whom(realm: Realm, me: Character, act: Act, packet: PartyInvite) -> None:
    if members(me) and members(me)[0] is not me:
        view.message(realm, me, PartyMessage.NOT_THE_LEADER)
    elif len(members(me)) >= CAPACITY:
        view.message(realm, me, PartyMessage.FULL)
    else:
        view.message(realm, me, PartyMessage.WHOM_TO_ADD)
        cursors.offer(
            realm, me, act, "party", Intent.NEUTRAL, range=RANGE,
            on_target=lambda target: _invite(realm, me, target),
        )  # fmt: skip


def _invite(realm: Realm, me: Character, guest: cursors.Target) -> None:
    if not isinstance(guest, Character):
        is_person = isinstance(guest, Being) and guest.body in PEOPLE
        view.message(realm, me, PartyMessage.TOWNSFOLK if is_person else PartyMessage.CREATURE)
    elif guest is me:
        view.message(realm, me, PartyMessage.ONESELF)
    elif members(guest):
        is_ours = guest in members(me)
        view.message(
            realm, me, PartyMessage.ALREADY_IN_OURS if is_ours else PartyMessage.ALREADY_IN_ANOTHER
        )
    elif not _inviter(realm, guest):
        state = guest.state(_Membership)
        state.inviter, state.invited_at = me, realm.now
        words = Localized(
            PartyMessage.INVITATION, kind=LineKind.LABEL, affix=me.name, affix_flags=PREPEND
        )
        guest.send(words, PartyInvitation(me.serial))
        view.message(realm, me, PartyMessage.INVITED)


def _inviter(realm: Realm, me: Character) -> Character | None:
    state = me.state(_Membership)
    return state.inviter if realm.now < state.invited_at + OFFER_LASTS else None


@on_packet(PartyAccept)
def _accept(realm: Realm, me: Character, act: Act, packet: PartyAccept) -> None:
    leader, me.state(_Membership).inviter = _inviter(realm, me), None
    view.message(realm, me, PartyMessage.JOINED if leader else PartyMessage.NOT_INVITED)
    if leader:
        join(leader, me)


@on_packet(PartyRemove)
def _remove(realm: Realm, me: Character, act: Act, packet: PartyRemove) -> None:
    party = members(me)
    leaver = next((each for each in party if each.serial == packet.serial), None)
    if not party:
        view.message(realm, me, PartyMessage.NOT_IN_ONE)
    elif leaver and me in (leaver, party[0]):
        disbands = leaver is party[0] or len(party) == 2
        for each in list(party) if disbands else [leaver]:
            party.remove(each)
            each.state(_Membership).members = []
            each.send(PartyLeft(each.serial))
            view.message(realm, each, PartyMessage.DISBANDED if disbands else PartyMessage.REMOVED)
        for each in party:
            each.send(PartyLeft(leaver.serial, tuple(one.serial for one in party)))


@on_packet(PartySpeak)
def _speak(realm: Realm, me: Character, act: Act, packet: PartySpeak) -> None:
    text = packet.text.strip()
    hearers = [each for each in members(me) if packet.listener in (None, each.serial)]
    if not hearers:
        view.message(realm, me, PartyMessage.NOT_IN_ONE)
    for hearer in hearers if 0 < len(text) <= LONGEST_SPEECH else ():
        hearer.send(PartySaid(me.serial, text, private=packet.listener is not None))

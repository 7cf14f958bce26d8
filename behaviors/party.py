"""Forming and leaving a party."""

from uoplugin.api import (
    HANDS,
    Failed,
    Game,
    Mobile,
    Name,
    Permission,
    Seconds,
    Steps,
    TimedOut,
    packets,
    verb,
)
from uoplugin.api.talk import PARTY_CAUSES, PartyMessage
from uoplugin.behaviors.aiming import whom

OFFER_LASTS = Seconds(30.0)


@verb(needs=HANDS, permission=Permission.COMMANDS)
def invite(game: Game, who: Mobile | None = None) -> Steps:
    """Invites a player, by default `it`, to the party. It does not wait for their answer.

    Done when: The shard has passed on the invitation.
    Fails when: Only other players can join; only the leader may invite; they are in another party;
      the party is full.
    See: verbs/talk.md#parties
    """
    guest = whom(game, who, "say whom to invite")
    if guest.serial in game.world.party:
        return
    with game.commit():
        yield from game.request_cursor(packets.PartyInvite(), causes=PARTY_CAUSES)
        yield from game.target(guest)
    game.finish_with(HANDS)
    yield from game.expect(game.told(PartyMessage.INVITED), PARTY_CAUSES)


@verb(permission=Permission.COMMANDS)
def join_party(game: Game, leader: list[Mobile | Name], timeout: Seconds = OFFER_LASTS) -> Steps:
    """Waits for an invitation from this leader, or one of these, and accepts it.

    Done when: The character is in a party with them.
    Fails when: No invitation came from them; already in another party.
    See: verbs/talk.md#parties
    """
    world = game.world

    def is_wanted(serial: int | None) -> bool:
        mobile = world.mobiles.get(serial or 0)
        name = mobile.name.casefold() if mobile and mobile.named else None
        return any(
            each.serial == serial if isinstance(each, Mobile) else each.casefold() == name
            for each in leader
        )

    if world.party:
        if any(map(is_wanted, world.party)):
            return
        raise Failed("already in another party")
    if not (yield from game.wait(lambda: is_wanted(world.dialogs.inviter), timeout, "an offer")):
        raise TimedOut("no invitation came from them")
    accept = packets.PartyAccept(world.dialogs.inviter or 0)
    yield from game.request(accept, lambda: world.party, PARTY_CAUSES)


@verb(permission=Permission.COMMANDS)
def leave_party(game: Game) -> Steps:
    """Leaves the party. If the character leads it, that ends it.

    Done when: The character is in no party.
    Fails when: Not in a party.
    See: verbs/talk.md#parties
    """
    if not game.world.party:
        raise Failed(PARTY_CAUSES[PartyMessage.NOT_IN_ONE])
    leave = packets.PartyRemove(game.me.serial)
    yield from game.request(leave, lambda: not game.world.party, PARTY_CAUSES)

"""What the shard says of parties, guilds and who may speak."""

from enum import IntEnum

SQUELCHED = 500168


class PartyMessage(IntEnum):
    WHOM_TO_ADD = 1005454
    INVITED = 1008090
    INVITATION = 1008089
    JOINED = 1005445
    REMOVED = 1005451
    DISBANDED = 1005449
    NOT_IN_ONE = 3000211
    NOT_INVITED = 3000222
    NOT_THE_LEADER = 1005453
    FULL = 1008095
    ONESELF = 1005439
    ALREADY_IN_OURS = 1005440
    ALREADY_IN_ANOTHER = 1005441
    TOWNSFOLK = 1005443
    CREATURE = 1005444


class GuildMessage(IntEnum):
    NOT_IN_ONE = 1063142
    NO_ALLIANCE = 1071020


PARTY_CAUSES: dict[int, str] = {
    PartyMessage.NOT_IN_ONE: "not in a party",
    PartyMessage.NOT_INVITED: "the invitation has lapsed",
    PartyMessage.NOT_THE_LEADER: "only the leader may invite",
    PartyMessage.FULL: "the party is full",
    PartyMessage.ALREADY_IN_ANOTHER: "they are in another party",
    **dict.fromkeys(
        (PartyMessage.ONESELF, PartyMessage.TOWNSFOLK, PartyMessage.CREATURE),
        "only other players can join",
    ),
}

"""The shard's message numbers about coming back to life."""

from enum import IntEnum


class DeathMessage(IntEnum):
    OFFER = 1011022
    """The title of the gump that offers resurrection for nothing."""
    NO_CRIMINALS = 501222
    NO_MURDERERS = 501223
    NO_ROOM = 502391
    GATHERED_ALL = 1062471

"""The ways in which a login or a connection fails."""

from uoplugin.errors import UserError


class Refused(UserError):
    """Trying again would not help, and could get the account locked."""


class Banned(Refused):
    """The shard has blocked the account."""


class Unavailable(UserError):
    """It may work later."""


class TurnedAway(Unavailable):
    """The shard does not say why. ServUO does this to one account too many from an address."""

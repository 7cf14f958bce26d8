"""One favour, from the offer to its end."""

from dataclasses import dataclass
from enum import StrEnum


class Stage(StrEnum):
    """A trade is written down before it starts, and only a look in the backpack ends it.

    HANDING -> CARRIED   the parcel has left the giver; if it has not, the favour is struck out
    CARRIED -> PAYING    one member alone may trade gold for it, until that member has looked
    PAYING  -> DONE      the payer has the parcel
    PAYING  -> CARRIED   the payer has no parcel, and all its gold
    any     -> VOID      the parcel came back unpaid, or the payer's gold left and no parcel came
    """

    HANDING = "handing"
    CARRIED = "carried"
    PAYING = "paying"
    DONE = "done"
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Offer:
    recipient: str
    town: str
    reward: int


@dataclass(frozen=True, slots=True)
class Favour(Offer):
    parcel: int
    giver: str
    is_late: bool

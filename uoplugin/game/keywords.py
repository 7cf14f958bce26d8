"""What NPCs, pets, houses and boats obey: numbers that the client finds in the words.

The client's own phrases are in `speech.mul`. These are the English ones that shards act on.
"""

import re
from enum import IntEnum


class Keyword(IntEnum):
    """Each has its phrases. A `*` at an end lets other words come on that side."""

    phrases: tuple[str, ...]

    def __new__(cls, number: int, *phrases: str) -> "Keyword":
        keyword = int.__new__(cls, number)
        keyword._value_, keyword.phrases = number, phrases
        return keyword

    WITHDRAW = 0x00, "*withdraw*"
    BALANCE = 0x01, "*balance*"
    BANK = 0x02, "*bank*"
    CHECK = 0x03, "*check*"
    JOIN = 0x04, "*join*", "*member*"
    RESIGN = 0x05, "*resign*", "*quit*"
    GUILD = 0x06, "guild"
    GUARDS = 0x07, "*guards*"
    STABLE = 0x08, "*stable*"
    CLAIM = 0x09, "*claim*"
    DESTINATION = 0x1D, "*destination*"
    ESCORT = 0x1E, "*i will take thee*"
    DISGUISE = 0x1F, "*disguise*"
    LEAVE_GUILD = 0x2A, "*i resign from my guild*"
    NEWS = 0x30, "*news*"
    SINS = 0x32, "*i must consider my sins*"
    RENOUNCE_YOUTH = 0x35, "i renounce my young player status*"
    APPRAISE = 0x38, "*appraise*"
    TRAIN = 0x6C, "*train"
    MOVE = 0x9D, "*move*"
    TIME = 0x9E, "*time*"

    LOCK_DOWN = 0x23, "i wish to lock this down"
    UNLOCK = 0x24, "i wish to release this"
    SECURE = 0x25, "i wish to secure this"
    UNSECURE = 0x26, "i wish to unsecure this"
    STRONGBOX = 0x27, "i wish to place a strongbox"
    TRASH_BARREL = 0x28, "i wish to place a trash barrel"
    EJECT = 0x33, "remove thyself"
    BAN = 0x34, "i ban thee"

    VENDOR_BUY = 0x3C, "*vendor buy*"
    VENDOR_BROWSE = 0x3D, "*vendor browse*"
    VENDOR_COLLECT = 0x3E, "*vendor collect*"
    VENDOR_STATUS = 0x3F, "*vendor status*"
    VENDOR_DISMISS = 0x40, "*vendor dismiss*"
    VENDOR_CYCLE = 0x41, "*vendor cycle*"
    VENDOR_SELL = 0x14D, "*vendor sell*"
    # These, and those for one pet, count only after the hearer's name.
    BUY = 0x171, "*buy*"
    BROWSE = 0x172, "*browse"
    COLLECT = 0x173, "*collect"
    STATUS = 0x174, "*status"
    DISMISS = 0x175, "*dismiss"
    CYCLE = 0x176, "*cycle"
    SELL = 0x177, "*sell*"

    PET_COME = 0x155, "*come"
    PET_DROP = 0x156, "*drop"
    PET_FOLLOW = 0x15A, "*follow"
    PET_FRIEND = 0x15B, "*friend"
    PET_GUARD = 0x15C, "*guard", "*guard me"
    PET_KILL = 0x15D, "*kill"
    PET_ATTACK = 0x15E, "*attack"
    PET_PATROL = 0x15F, "*patrol"
    PET_STOP = 0x161, "*stop"
    PET_FOLLOW_ME = 0x163, "*follow me"
    PET_RELEASE = 0x16D, "*release"
    PET_TRANSFER = 0x16E, "*transfer"
    PET_STAY = 0x16F, "*stay"
    ALL_COME = 0x164, "all come"
    ALL_FOLLOW = 0x165, "all follow"
    ALL_GUARD = 0x166, "all guard"
    ALL_STOP = 0x167, "all stop"
    ALL_KILL = 0x168, "all kill"
    ALL_ATTACK = 0x169, "all attack"
    ALL_GUARD_ME = 0x16B, "all guard me"
    ALL_FOLLOW_ME = 0x16C, "all follow me"
    ALL_STAY = 0x170, "all stay"

    BOAT_FORWARD = 0x45, "forward"
    BOAT_BACK = 0x46, "back", "backward", "backwards"
    BOAT_LEFT = 0x47, "left", "drift left"
    BOAT_RIGHT = 0x48, "right", "drift right"
    BOAT_STOP = 0x4F, "stop"
    BOAT_LEFT_ONE = 0x58, "left one", "one left"
    BOAT_RIGHT_ONE = 0x59, "right one", "one right"
    BOAT_FORWARD_ONE = 0x5A, "forward one", "one forward"
    BOAT_BACK_ONE = 0x5B, "back one", "one back"
    BOAT_TURN_RIGHT = 0x65, "turn right"
    BOAT_TURN_LEFT = 0x66, "turn left"
    BOAT_TURN_AROUND = 0x67, "turn around", "come about"
    DROP_ANCHOR = 0x6A, "drop anchor", "lower anchor"
    RAISE_ANCHOR = 0x6B, "raise anchor"


_LETTER = r"[^\W\d_]"


def keywords_in(text: str) -> tuple[Keyword, ...]:
    """As ClassicUO finds them: in any letter case, never inside a word, lowest number first."""
    text = text.strip().casefold()
    found = (each for each in Keyword if any(_matches(phrase, text) for phrase in each.phrases))
    return tuple(sorted(found))


def is_only_an_order(text: str) -> bool:
    """Whether it is a phrase and no more, but for a number: `withdraw 500`."""
    words = text.casefold().strip(" !.0123456789")
    return any(phrase.strip("*") == words for each in Keyword for phrase in each.phrases)


def _matches(phrase: str, text: str) -> bool:
    words = phrase.strip("*")
    return (
        words in text
        and (phrase.startswith("*") or text.startswith(words))
        and (phrase.endswith("*") or text.endswith(words))
        and re.search(f"(?<!{_LETTER}){words}(?!{_LETTER})", text) is not None
    )

"""What a character thinks of someone, and the deeds that change it."""

from dataclasses import dataclass

MOST_REGARD = 100

_FEELINGS = ((60, "devoted"), (20, "friendly"), (-9, "neutral"), (-49, "wary"))


@dataclass(frozen=True, slots=True)
class Deed:
    what: str
    """It completes "They ...", in the character's words: `attacked me`."""
    worth: int
    every: float = 0.0
    """Seconds before it counts again."""
    most: int = MOST_REGARD
    """What all of one person's deeds of this kind can add or take, so that none can be farmed."""

    def worth_after(self, total: int) -> int:
        return within(total + self.worth, self.most) - within(total, self.most)


def within(value: int, most: int = MOST_REGARD) -> int:
    return max(-most, min(value, most))


def feeling(regard: int) -> str:
    return next((word for least, word in _FEELINGS if regard >= least), "hostile")

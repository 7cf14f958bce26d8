"""What an owner may set under `director:` in the town's file."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class DirectorLimits:
    logins_a_second: int = 5
    """How many logins may begin in a second."""
    dormant_after: float = 60.0
    """How long a character stays awake once no player is in view. With 0 it never goes dormant."""
    most_travellers: int = 20
    """While so many are on the road unwatched, no dormant character is woken to set out."""
    dead_for: float = 1800.0
    """How long a character may stay a ghost before a successor takes its place."""

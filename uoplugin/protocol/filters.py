"""Which packets a host keeps back, told as data so that the host needs no game logic."""

from dataclasses import dataclass
from typing import NamedTuple


class Pattern(NamedTuple):
    """Matches a packet whose first bytes, under `mask`, equal `value`."""

    value: bytes
    mask: bytes

    @classmethod
    def of(cls, text: str) -> "Pattern":
        """From hex in which `.` is any digit, such as `bf .... 001c`."""
        digits = text.replace(" ", "")
        mask = "".join("0" if digit == "." else "f" for digit in digits)
        return cls(bytes.fromhex(digits.replace(".", "0")), bytes.fromhex(mask))

    def matches(self, packet: bytes) -> bool:
        return len(packet) >= len(self.mask) and all(
            byte & mask == value
            for byte, mask, value in zip(packet, self.mask, self.value, strict=False)
        )


@dataclass(frozen=True, slots=True)
class Filter:
    """Keeps matching packets from the client or the shard. The core still gets them."""

    name: str
    """Setting a filter replaces the one of the same name."""
    incoming: bool
    patterns: tuple[Pattern, ...]
    once: bool = False
    lifetime: float | None = None
    """Seconds until it lapses by itself."""
    voided_by: tuple[Pattern, ...] = ()
    """It lapses as soon as the player sends one of these."""

"""Applies `Filter`s in Python, as the shim does inside the client."""

import math

from uoplugin.protocol.filters import Filter, Pattern


class Sieve:
    def __init__(self) -> None:
        self._filters: dict[str, tuple[Filter, float]] = {}

    def set(self, filter: Filter, now: float) -> None:
        self._filters = {name: each for name, each in self._filters.items() if now < each[1]}
        lifetime = math.inf if filter.lifetime is None else filter.lifetime
        self._filters[filter.name] = filter, now + lifetime

    def clear(self, name: str) -> None:
        self._filters.pop(name, None)

    def hides_incoming(self, packet: bytes, now: float) -> bool:
        """Whether a packet from the shard is kept from the client."""
        return bool(self._filters) and self._catches(packet, now, incoming=True)

    def hides_outgoing(self, packet: bytes, now: float) -> bool:
        """Whether a packet that the player sent is kept from the shard."""
        for filter, _ in list(self._filters.values()):
            if _matches(filter.voided_by, packet):
                self.clear(filter.name)
        return self._catches(packet, now, incoming=False)

    def _catches(self, packet: bytes, now: float, *, incoming: bool) -> bool:
        for filter, lapses in self._filters.values():
            if filter.incoming == incoming and now < lapses and _matches(filter.patterns, packet):
                if filter.once:
                    self.clear(filter.name)
                return True
        return False


def _matches(patterns: tuple[Pattern, ...], packet: bytes) -> bool:
    return any(pattern.matches(packet) for pattern in patterns)

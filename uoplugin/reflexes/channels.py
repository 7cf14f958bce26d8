"""Who has the legs, the hands and the voice."""

from collections.abc import Callable, Set
from typing import NamedTuple, Protocol

from uoplugin.rules.terms import Channel

PLAYER = "the player"
# Iterating over an enum is slow, and in Python 3.11 so is naming a member.
_CHANNELS = tuple(Channel)
_HANDS_FIRST = (Channel.HANDS, Channel.LEGS, Channel.VOICE)
EVERY_CHANNEL = frozenset(Channel)


class Holder(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def rank(self) -> float:
        """Lower is stronger."""

    def give_way(self, channel: Channel, to: str) -> None:
        """Releases the channel now if it can; if not, it is asked again."""


class Obstacle(NamedTuple):
    channel: Channel
    holder: str


class Channels:
    def __init__(self, player_has: Callable[[Channel], bool]) -> None:
        self.holders: dict[Channel, Holder] = {}
        self._player_has = player_has
        self._promised: dict[Channel, str] = {}

    def begin_sweep(self) -> None:
        """Instincts are served strongest first, so promises are made afresh in each sweep."""
        self._promised.clear()
        for channel in list(filter(self._player_has, self.holders)) if self.holders else ():
            if holder := self.holders.get(channel):
                holder.give_way(channel, PLAYER)

    def obstacle(self, taker: Holder, wanted: Set[Channel]) -> Obstacle | None:
        """What the taker cannot push aside: the player, or a stronger instinct."""
        for channel in _HANDS_FIRST:
            if channel not in wanted:
                continue
            if self._player_has(channel):
                return Obstacle(channel, PLAYER)
            if channel in self._promised:
                return Obstacle(channel, self._promised[channel])
            holder = self.holders.get(channel)
            if holder and holder.rank < taker.rank:
                return Obstacle(channel, holder.name)
        return None

    def take(self, taker: Holder, wanted: Set[Channel]) -> Obstacle | None:
        """Gives the taker all of the channels, or none and the reason."""
        if obstacle := self.obstacle(taker, wanted):
            return obstacle
        for channel in sorted(wanted):
            holder = self.holders.get(channel, taker)
            if holder is taker:
                continue
            holder.give_way(channel, taker.name)
            if channel in self.holders:
                # The loser has to finish or clean up. Nobody weaker slips in meanwhile.
                self._promised.update(dict.fromkeys(wanted, taker.name))
                return Obstacle(channel, holder.name)
        self.holders.update(dict.fromkeys(wanted, taker))
        return None

    def reserve(self, taker: Holder, channel: Channel) -> None:
        """Keeps it from weaker instincts for this sweep."""
        self._promised.setdefault(channel, taker.name)

    def release(self, holder: Holder, channels: Set[Channel] = EVERY_CHANNEL) -> None:
        for channel in channels:
            if self.holders.get(channel) is holder:
                del self.holders[channel]

    def names(self) -> dict[Channel, str]:
        names = dict.fromkeys(filter(self._player_has, _CHANNELS), PLAYER)
        for channel, holder in self.holders.items():
            names[channel] = holder.name
        return names

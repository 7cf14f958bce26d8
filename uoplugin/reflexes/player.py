"""Which channels the player is using. They win them at once, and keep only those."""

import math

from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import Lift, PartySpeak, Speak, Step
from uoplugin.reflexes.cursors import Cursors
from uoplugin.reflexes.requests import Requests
from uoplugin.rules.terms import Channel
from uoplugin.world.world import World

LINGER = 1.0
SAME_FRAME = 0.1

_LEGS, _VOICE = Channel.LEGS, Channel.VOICE  # In Python 3.11, naming a member is slow.


class PlayerInput:
    def __init__(self, world: World, requests: Requests, cursors: Cursors) -> None:
        self._world = world
        self._requests = requests
        self._cursors = cursors
        self._legs_until = self._voice_until = self._swung = -math.inf
        self._lifted: int | None = None
        self._effect_due, self._mana_before = -math.inf, 0

    def observe(self, packet: Packet, now: float) -> None:
        match packet:
            case Speak() | PartySpeak():
                self._voice_until = now + LINGER
            case Lift():
                self._lifted = packet.serial
        self._requests.note_players(packet, now)

    def stepped(self, step: Step, now: float) -> None:
        if not self._is_clients_turn(step, now):
            self._legs_until = now + LINGER

    def swung(self, now: float) -> None:
        self._swung = now

    def await_effect(self, until: float) -> None:
        """They have aimed a heal. Until its mana is spent, their wound only seems to be there."""
        self._effect_due, self._mana_before = until, self._world.me.mana

    def disown_lift(self) -> None:
        self._lifted = None

    @property
    def is_dragging(self) -> bool:
        held = self._world.inventory.held
        return held is not None and held.serial == self._lifted

    def has_until(self, channel: Channel) -> float:
        """Infinity while it is up to the player, as with an open cursor."""
        if channel is _VOICE:
            return self._voice_until
        if channel is _LEGS:
            return max(self._legs_until, self.asking_until(casts=True))
        if self._cursors.displaced or self.is_dragging:
            return math.inf
        until = self.asking_until()
        if self._cursors.players_until > until and self._cursors.players_is_open:
            until = self._cursors.players_until
        if self._effect_due > until and self._world.me.mana >= self._mana_before:
            until = self._effect_due
        return until

    def asking_until(self, *, casts: bool | None = None) -> float:
        """Until when the player's requests may still bring a cursor: all, casts, or the others."""
        until = -math.inf
        for request in self._requests.players:
            is_counted = casts is None or casts == request.is_cast
            if is_counted and request.expires > until and request.unanswered:
                until = request.expires
        return until

    def changes_at(self) -> list[float]:
        times = [self._legs_until, self._voice_until, self._effect_due, self._cursors.players_until]
        for request in self._requests.players:
            times.append(request.expires)
        return times

    def _is_clients_turn(self, step: Step, now: float) -> bool:
        """After a swing, the client turns a character who stands still to face the opponent."""
        return now < self._swung + SAME_FRAME and step.direction != self._world.steps.facing

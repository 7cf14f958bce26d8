"""A synthetic player, who acts only through a client. Each action lets the town's time pass."""

from collections.abc import Callable

from uoplugin.game.geometry import Place, distance
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.realm import Character
from uoplugin.protocol.to_shard import Drop, Lift, MarkTrade

PATIENCE = 15.0
LONGEST_WALK = 90.0
ACTION_DELAY = 1.1
SILENCE = 7.0
NEAR = 2
STROLL = 8
"""Tiles. It runs to what is farther."""


class Visitor:
    def __init__(self, arena: Arena) -> None:
        self.arena, self.me, self._world = arena, arena.me, arena.core.world

    def walk_to(self, place: Place, until: Callable[[], object] = lambda: False) -> None:
        core = self.arena.core
        run = distance(self.me.place, place) > STROLL
        step = f"{{goto: {{place: [{place.x}, {place.y}], within: 1, run: {run}}}}}"
        self.arena.play(f"instincts: [{{name: walk, once: true, do: [{step}]}}]")
        self.arena.run(0.5)
        self.arena.happens(lambda: until() or not core.holders(), LONGEST_WALK)
        core.stop()

    def walk_up_to(self, other: Character) -> bool:
        """They may be walking too, so it looks again whenever they have gone some way."""
        gives_up = self.arena.now + LONGEST_WALK

        def is_near() -> bool:
            return distance(self.me.place, other.place) <= NEAR

        def has_moved() -> bool:
            return distance(goal, other.place) > max(NEAR, distance(self.me.place, goal) // 3)

        while not is_near() and self.arena.now < gives_up:
            self.walk_to(goal := other.place, lambda: is_near() or has_moved())
        return is_near()

    def say(self, text: str, to: Character) -> list[str]:
        self.arena.player.type(text)
        return self.listen(to)

    def listen(self, speaker: Character) -> list[str]:
        """What they say until they fall silent. The first line may be for somebody else."""
        mark, heard = self._world.last_line, list[str]()

        def lines() -> list[str]:
            since = self._world.lines_after(mark)
            return [each.text for each in since if each.serial == speaker.serial]

        while self.arena.happens(lambda: lines() != heard, SILENCE if heard else PATIENCE):
            heard[:] = lines()
        return heard

    def has_heard(self, words: str) -> bool:
        return any(words in each.text for each in self._world.lines_after(0))

    def hold_out(self, serial: int, to: Character) -> None:
        """It opens a trade, or adds to one."""
        self.arena.player.send(Lift(serial))
        self.arena.player.send(Drop(serial, to.serial))
        self.arena.run(ACTION_DELAY)

    def accept_trade(self) -> None:
        """It ticks its box after the other side has, as often as that is cleared."""
        trades, happens = self._world.commerce.trades, self.arena.happens
        if not happens(lambda: trades, PATIENCE):
            return
        deal = next(iter(trades.values()))
        while happens(lambda: deal.closed or deal.they_accept, PATIENCE) and not deal.closed:
            self.arena.player.send(MarkTrade(deal.mine, True))
            happens(lambda: deal.closed or not deal.they_accept, PATIENCE)

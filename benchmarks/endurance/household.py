"""A whole session on the practice shard, with a scripted model. Its threads and files are real."""

import json
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from tests.mind import scripted
from uoplugin.home.folders import Home
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.realm import Creature
from uoplugin.practice.shard.species import TOWNSFOLK, Build
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.version import LATEST
from uoplugin.reflexes.host import Host
from uoplugin.session.session import Session

PATIENCE = 30
"""Seconds, which must pass both in the game and in fact: a flood on a busy machine is slow."""
THINKERS = ("uoplugin mind", "uoplugin muse")


class Model(scripted.ScriptedEndpoint):
    """It has one line for talk, and gives the mind the calls that it is handed."""

    def __init__(self) -> None:
        super().__init__()
        self.asked = 0
        self.calls: deque[tuple[str, dict[str, str]]] = deque()

    def _reply_to(self, request: scripted.Request) -> Callable[..., None]:
        self.asked += 1
        if "tools" not in request.body:
            return scripted.text(json.dumps({"say": f"Loaf {self.asked}.", "gesture": "none"}))
        if not self.calls:
            return scripted.text("All is well.")
        name, arguments = self.calls.popleft()
        return scripted.tool_call(name, json.dumps(arguments))

    def settings(self, *, rehearse: bool = False) -> str:
        return (
            f"autostart: true\npersona: baker\nmind:\n  model: scripted\n  base_url: {self.url}\n"
            f"  allow: [speech]\n  rehearse: {str(rehearse).lower()}\n"
        )


class Household:
    """The game stands still while the model is asked, or the persona's memory written."""

    def __init__(
        self, home: Home, seed: int = 0, name: str = "Pupil", neighbour: "Household | None" = None
    ) -> None:
        self._woken, self.home = threading.Event(), home
        self.neighbour = neighbour
        """Another in this process, whose mind's thread may be waiting for its own game."""
        self.arena = Arena(seed, (0.02, 0.08), build=Build(name), plugin=self._start)
        self.core = self.arena.core
        self.session.seat.meter.clock = lambda: self.arena.now
        self.until(lambda: self.core.life and self.core.playing, "the login")

    def run(self, seconds: int) -> None:
        for _ in range(seconds):
            self.arena.run(1)
            self._catch_up()

    def until(self, condition: Callable[[], object], what: str, step: float = 0.2) -> None:
        start, games_start = time.monotonic(), self.arena.now
        while not condition():
            waited = min(time.monotonic() - start, self.arena.now - games_start)
            assert waited < PATIENCE, f"waited for {what}; told {self.arena.shown[-8:]}"
            self._woken.wait(0.005)
            self._woken.clear()
            self.arena.run(step)
            self._catch_up()

    def told(self, words: str) -> bool:
        return any(words in line for line in self.arena.shown)

    def log_in_again(self) -> None:
        life = self.core.life
        self.arena.log_in_again()
        self.until(lambda: self.core.life not in (None, life) and self.core.playing, "the login")

    def meet(self, name: str) -> Creature:
        return self.arena.spawn(replace(TOWNSFOLK, name=name), 1, 1)

    def hear(self, stranger: Creature, words: str) -> None:
        """As from a player."""
        me = self.arena.me
        me.send(Said(f"{me.name}, {words}", stranger.serial, stranger.name, body=stranger.body))

    def close(self) -> None:
        self.session.close()

    def _start(self, host: Host) -> Session:
        self.session = Session(self.home, LATEST, host, self._woken.set)
        return self.session

    def _catch_up(self) -> None:
        while any(thread.name in THINKERS for thread in threading.enumerate()):
            self._woken.wait(0.002)
            self._woken.clear()
            for house in filter(None, (self, self.neighbour)):
                house.arena.run(0)
        if life := self.core.life:
            life.society.archive.do(lambda db: None, in_transaction=False).exception()

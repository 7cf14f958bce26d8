"""A served town that plays on by itself, while the test's thread looks at it."""

import threading
from collections import deque
from contextlib import ExitStack, closing, contextmanager

from uoplugin.home.folders import Home
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.town.file_reader import load_town
from uoplugin.town.simulation import SimulatedTown
from uoplugin.town.web import served

TOWNS = """
shard: 127.0.0.1:2593
mind: {base_url: "http://127.0.0.1:1/v1", model: scripted, allow: [speech]}
towns:
  - name: Ash
    centre: [1135, 815]
    radius: 3
    journeys: 0
    cast: [{name: Marta, trade: scribe, motive: "<img src=x onerror=alert(1)> wants ink."}]
  - {name: Elm, centre: [1170, 875], radius: 14, journeys: 0, cast: [{name: Pippa, trade: baker}]}
"""


class Gallery:
    def __init__(self, folder, model=None):
        home = Home(folder / "home")
        home.create()
        home.settings.write_text("api: {port: 0}\n")
        (folder / "town.yaml").write_text(TOWNS)
        self.town = SimulatedTown(load_town(folder / "town.yaml", home), home, model=model)
        self.jobs, self.jobs_run = deque(), 0
        self._turn, self._over = threading.Lock(), threading.Event()
        self._cleanup = cleanup = ExitStack()
        cleanup.enter_context(closing(self.town))
        self.town.run(2)
        self.player = self.town.add_visitor("Wren", LANDMARKS["town"])
        self.url = cleanup.enter_context(served(self.town.director, self.jobs.append, home))
        thread = threading.Thread(target=self._play)
        thread.start()
        cleanup.callback(thread.join)
        cleanup.callback(self._over.set)

    @contextmanager
    def paused(self):
        with self._turn:
            yield self.town

    def say(self, text):
        with self.paused() as town:
            self.player.player.type(text)
            town.run(10)

    def close(self):
        self._cleanup.close()

    def _play(self):
        while not self._over.wait(0.02):
            with self.paused() as town:
                town.run(0.02)
                while self.jobs:
                    self.jobs.popleft()()
                    self.jobs_run += 1

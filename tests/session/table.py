"""A session on the practice shard. Game time is simulated; its threads take real time."""

import threading
import time
from types import SimpleNamespace

from uoplugin.practice.arena import Arena
from uoplugin.protocol.to_shard import Speak
from uoplugin.protocol.version import LATEST
from uoplugin.session.session import Session

PATIENCE = 60
FLAT_OUT = 3
"""Seconds after which a wait leaves the processor to what it waits for, such as a rehearsal."""


def saying(text, when="true"):
    return f"instincts:\n  - name: talk\n    when: {when}\n    do:\n      - say: {text}\n"


def doing(step):
    return f"instincts:\n  - name: act\n    cooldown: 1s\n    do:\n      - {step}\n"


def written(path, words):
    return path.is_file() and words in path.read_text()


class Table:
    def __init__(self, home):
        self.home = home
        self.session = None
        self._woken = threading.Event()
        self._read = 0

    def save(self, name, text):
        path = self.home.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    def start(self, stack=None, settings="autostart: true\n"):
        """Logs in, and returns the line that greets the player."""
        if stack:
            self.save("instincts/survive.yaml", stack)
        self.save("settings.yaml", settings)
        self.log_in()
        return self.told("Stack: ")

    def log_in(self):
        self._seated = False
        self.arena, self._read = Arena(plugin=self._start_session), 0
        self._seated = True

    def until(self, condition):
        began = time.monotonic()
        while not self.arena.happens(condition, 0.1):
            waited = time.monotonic() - began
            assert waited < PATIENCE, "\n".join(self.arena.shown)
            self._woken.wait(0.002 if waited < FLAT_OUT else 0.02)
            self._woken.clear()

    def told(self, words):
        """Waits for the next line with these words, and returns it."""
        shown = self.arena.shown
        self.until(lambda: any(words in line for line in shown[self._read :]))
        self._read = next(n for n in range(self._read, len(shown)) if words in shown[n]) + 1
        return shown[self._read - 1]

    def ever_told(self, words):
        """Waits for a line that may come on either side of the last one waited for."""
        self.until(lambda: self.times_told(words))

    def times_told(self, words):
        return sum(words in line for line in self.arena.shown)

    def type(self, text):
        self.arena.player.type(text)

    @property
    def said(self):
        return [sent.packet.text for sent in self.arena.sent(Speak)]

    def says(self, text):
        before = len(self.said)
        self.until(lambda: text in self.said[before:])

    def close(self):
        if self.session:
            self.session.close()

    def _start_session(self, host):
        self.session = Session(self.home, LATEST, host, self._woken.set)
        return SimpleNamespace(core=self.session.core, think=self._think)

    def _think(self, now):
        """The arena forgets what was sent while it logged in, so the session waits for that."""
        return (self.session if self._seated else self.session.core).think(now)

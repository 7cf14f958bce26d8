"""Plays a recording in the dashboard, at its own pace.

The session has a temporary home with no mind and no hooks, so it can neither write to the user's
stacks nor call a model.
"""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from uoplugin.home.folders import Home
from uoplugin.hosts.puppet import Puppet
from uoplugin.hosts.recording import Entry, Holders, Recording
from uoplugin.reflexes import trace
from uoplugin.remote.feed import Feed, Held
from uoplugin.remote.remote import Playhead
from uoplugin.rules.stack import Stack
from uoplugin.rules.terms import Channel
from uoplugin.session.session import Session

STACK_NAME = "replayed"
MOST_AT_ONCE = 2_000
"""Entries between two chances for the page to be answered."""


class Screening:
    """Without a stack it shows the instincts of the time, and with one what that would try."""

    def __init__(self, recording: Recording, home: Home, *, imagines: bool) -> None:
        # Reading it all first also finds a bad line before anybody is watching.
        ends = max((entry.time for entry in recording), default=0)
        begins = max(recording.starts, next((entry.time for entry in recording), 0))
        self._name, self._now, self._length = recording.path.name, 0.0, max(ends - begins, 0)
        self._entries = (replace(entry, time=entry.time - begins) for entry in recording)
        self._next = next(self._entries, None)
        self._shows_the_time = recording.is_attributed and not imagines
        self._holders: dict[Channel, str] | None = None
        self._puppet = Puppet(starts=0)
        self.session = Session(home, recording.version, self._puppet, wake=lambda: None)
        self._puppet.hold(self.session.core, self.session.think)
        while self._next and self._next.time < 0:
            self._show_next(self._next)
        self.session.remote.feed = Feed()  # What was already known did not just happen.
        self.advance(0)

    def advance(self, seconds: float) -> None:
        """Call it often, also with 0 and after the end: that is when the page is answered."""
        until = min(self._now + seconds, self._length)
        for _ in range(MOST_AT_ONCE):
            if self._next is None or self._next.time > until:
                self._now = until
                break
            self._now = max(self._now, self._next.time)
            list(self._puppet.play_until(self._now))
            self._show_next(self._next)
        list(self._puppet.play_until(self._now))
        self.session.remote.recording = Playhead(self._name, self._now, self._length, self._holders)
        self._puppet.think_at(self._now)

    def close(self) -> None:
        self.session.close()

    def _show_next(self, entry: Entry) -> None:
        self._next = next(self._entries, None)
        self._puppet.feed(entry, only_the_world=self._shows_the_time)
        feed = self.session.remote.feed
        if self._shows_the_time and isinstance(entry, Holders):
            self._holders = entry.names
            feed.add(Held(entry.names), entry.time)
        elif self._shows_the_time and isinstance(entry, trace.Entry):
            feed.add(entry, entry.time)


@contextmanager
def screening(
    recording: Recording, stack: Stack | None, users: Home, game_files: Path | None
) -> Iterator[Screening]:
    with TemporaryDirectory(prefix="uoplugin-replay-", ignore_cleanup_errors=True) as folder:
        home = Home(Path(folder))
        home.create()
        if stack and users.behaviors.is_dir():
            shutil.copytree(users.behaviors, home.behaviors, dirs_exist_ok=True)
        for file, data in stack.included.items() if stack else ():
            (home.instincts / file).write_bytes(data)
        text = stack.text if stack else "instincts: []\n"
        (home.instincts / f"{STACK_NAME}.yaml").write_text(text, "utf-8")
        files = str(game_files) if game_files else None
        settings = {"stack": STACK_NAME, "recordings_mb": 0, "game_files": files}
        home.settings.write_text(yaml.safe_dump(settings), "utf-8")
        with closing(Screening(recording, home, imagines=stack is not None)) as showing:
            yield showing

"""One start of the stand-in client with one plugin, and all that can be seen from outside it."""

import contextlib
import math
import re
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.race.contestants import Contestant
from benchmarks.race.traffic import HEALED_AFTER, WOUND_EVERY, Entry, Traffic
from tests.hosts.classicuo import healing
from tests.hosts.classicuo.packets import speech
from tests.hosts.classicuo.stand_in import PATIENCE, Event, StandIn, make_client

SETTLING, IDLING = 3.0, 2.0


@dataclass
class Samples:
    """A contestant's, over all its heats. Times are in seconds."""

    reactions: list[float] = field(default_factory=list)
    flushed_reactions: list[float] = field(default_factory=list)
    fight_frames: list[float] = field(default_factory=list)
    all_frames: list[float] = field(default_factory=list)
    loading: list[float] = field(default_factory=list)
    ready: list[float] = field(default_factory=list)
    memory: list[float] = field(default_factory=list)
    idle_share: list[float] = field(default_factory=list)
    fight_share: list[float] = field(default_factory=list)


def run_heat(
    contestant: Contestant, samples: Samples, wounds: int, seed: int, game_files: Path | None
) -> None:
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as cleanup:
        folder = make_client(Path(scratch, "client"))
        if game_files:
            (folder / "game files").symlink_to(game_files.resolve())
        contestant.install(folder, cleanup)
        client = cleanup.enter_context(StandIn(folder, *contestant.options))
        heat = _Heat(contestant, client, samples, Traffic(seed))
        heat.start()
        with contestant.bustle(client):
            heat.fight(wounds)
            heat.idle()
            heat.fight_at_sixty_frames(math.ceil(wounds / 3))


@dataclass
class _Heat:
    contestant: Contestant
    client: StandIn
    samples: Samples
    traffic: Traffic

    def start(self) -> None:
        client, contestant = self.client, self.contestant
        began = client.expect("loading").time
        self.samples.loading.append(client.expect("loaded").time - began)
        time.sleep(contestant.login_after)
        client.do("accept-steps")
        healing.play_login(client)
        if contestant.start:
            time.sleep(1)
            client.send(speech(contestant.start))
        if contestant.greeting:
            greeted = client.expect("shown", lambda event: contestant.greeting in event.text)
            self.samples.ready.append(greeted.time - began)

    def idle(self) -> None:
        with self._metered(self.samples.idle_share):
            time.sleep(IDLING)

    def fight(self, wounds: int) -> None:
        self._play(self.traffic.arrivals())
        time.sleep(SETTLING)
        self._fight(1)  # It counts only for the worst frame, since code runs for the first time.
        is_playing = healing.USE_POTION in self.client.packets("sent")
        assert is_playing, f"{self.contestant.name} did not heal: has its script started?"
        with self._metered(self.samples.fight_share) as frames:
            self.samples.reactions += _reactions(self._fight(wounds), "sent")
        self.samples.fight_frames += frames
        status = Path(f"/proc/{self.client.pid}/status").read_text()
        self.samples.memory.append(1024 * int(re.findall(r"VmRSS:\s*(\d+)", status)[0]))

    def fight_at_sixty_frames(self, wounds: int) -> None:
        self.client.do("rate 60")
        self.samples.flushed_reactions += _reactions(self._fight(wounds), "flushed")
        self.samples.all_frames += self.client.frames()

    def _fight(self, wounds: int) -> list[Event]:
        orders = self.contestant.orders(wounds * WOUND_EVERY)
        return self._play(self.traffic.fight(wounds) + orders)

    def _play(self, entries: list[Entry]) -> list[Event]:
        entries.sort(key=lambda entry: entry[0])
        lines = (f"{due:.6f} {kind} {packet.hex()}\n" for due, kind, packet in entries)
        (self.client.folder / "timetable").write_text("".join(lines))
        before = len(self.client.events)
        self.client.do("play timetable")
        self.client.expect("played", patience=entries[-1][0] + PATIENCE)
        return self.client.events[before:]

    @contextlib.contextmanager
    def _metered(self, shares: list[float]) -> Iterator[list[float]]:
        """Notes the share of a core that the plugin takes, and gives its time in each frame."""
        self.samples.all_frames += self.client.frames()
        frames: list[float] = []
        start, used = time.perf_counter(), self._processor_time()
        yield frames
        used, took = self._processor_time() - used, time.perf_counter() - start
        frames += self.client.frames()
        self.samples.all_frames += frames
        shares.append((used + sum(frames)) / took)

    def _processor_time(self) -> float:
        """Of every thread but the client's own, also those that have ended."""
        pid = self.client.pid
        clock = (~pid << 3) | 2  # As clock_getcpuclockid(3) gives it.
        clients = int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0])
        return (time.clock_gettime_ns(clock) - clients) / 1e9


def _reactions(events: list[Event], kind: str) -> list[float]:
    """From each wound to the potion's use. Infinite if that did not come before the healing."""
    uses = [e.time for e in events if e.kind == kind and e.packet == healing.USE_POTION]
    return [
        min((use - wound for use in uses if 0 < use - wound < HEALED_AFTER), default=math.inf)
        for wound in (event.time for event in events if event.kind == "timed")
    ]

"""uoplugin in the race: alone, and with each thing that might slow a reflex."""

import contextlib
import itertools
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from benchmarks.race import rules
from benchmarks.race.contestants import Contestant
from benchmarks.race.traffic import Entry
from tests.hosts.classicuo import healing
from tests.hosts.classicuo.packets import speech, system_message
from tests.hosts.classicuo.stand_in import StandIn
from tests.mind import scripted
from tests.web.served import stalled_viewer
from uoplugin.home.folders import Home
from uoplugin.hosts.classicuo.installer import install

API = "api: {port: 0}\n"
MIND = "mind: {{model: scripted, base_url: '{}', calls_an_hour: 99999, tokens_an_hour: 999999999}}"
ORDER = speech("@ hold on")
BUSY_THREAD = """
import threading

def spin():
    while True:
        pass

threading.Thread(target=spin, daemon=True).start()
"""


@dataclass
class Ours(Contestant):
    greeting: str = "Playing"
    stack: str = field(default_factory=rules.short_stack)
    settings: str = ""
    hook: str = ""
    replies: tuple[Callable[..., None], ...] = ()
    """A scripted model gives these in turn, and the player gives it an order twice a second."""

    def install(self, client: Path, cleanup: contextlib.ExitStack) -> None:
        home = Home(client / "home")
        install(client, home)
        settings = f"autostart: true\nstack: race\n{self.settings}"
        if self.replies:
            replies = itertools.cycle(self.replies)
            self.model = scripted.ScriptedEndpoint(otherwise=lambda call: next(replies)(call))
            settings += MIND.format(cleanup.enter_context(self.model).url)
        home.settings.write_text(settings)
        (home.instincts / "race.yaml").write_text(self.stack)
        if self.hook:
            (home.hooks / "race.py").write_text(self.hook)

    @contextlib.contextmanager
    def bustle(self, client: StandIn) -> Iterator[None]:
        if self.replies:
            client.send(ORDER)
            self.model.wait_for(1)  # By then its libraries have loaded.
        yield
        assert not self.replies or len(self.model.requests) > 1, "the mind was not busy"

    def orders(self, seconds: float) -> list[Entry]:
        return [(half / 2, "out", ORDER) for half in range(int(2 * seconds)) if self.replies]


class Loaded(Ours):
    """It must walk, and a dashboard and a stream are open."""

    @contextlib.contextmanager
    def bustle(self, client: StandIn) -> Iterator[None]:
        with _watching(_dashboard(client)), super().bustle(client):
            before, start = _steps(client), time.monotonic()
            yield
        assert _steps(client) - before > 2 * (time.monotonic() - start), "it did not keep walking"


class Stalled(Ours):
    """Ten viewers have asked for the stream, and read none of it."""

    @contextlib.contextmanager
    def bustle(self, client: StandIn) -> Iterator[None]:
        port = urlsplit(_dashboard(client)).port
        with contextlib.ExitStack() as viewers:
            for _ in range(10):
                viewers.enter_context(stalled_viewer(port)[0])
            for _ in range(10):  # Several times what the buffers hold.
                client.receive(*[system_message("x" * 900)] * 80)
                healing.catch_up(client)
            yield


def _steps(client: StandIn) -> int:
    return sum(packet[0] == 0x02 for packet in client.packets("passed"))


def _dashboard(client: StandIn) -> str:
    return client.expect_text("Dashboard: ").partition(" ")[2]


@contextlib.contextmanager
def _watching(url: str) -> Iterator[None]:
    """Reads the feed as a stream, and asks for the state as often as the dashboard does."""
    get, over = build_opener(ProxyHandler({})).open, threading.Event()

    def follow() -> None:
        with contextlib.suppress(OSError), get(f"{url}/api/feed") as feed:
            while feed.readline():
                pass

    def poll() -> None:
        while not over.wait(0.22):
            get(f"{url}/api/state").read()

    threading.Thread(target=follow, daemon=True).start()
    (poller := threading.Thread(target=poll)).start()
    try:
        yield
    finally:
        over.set()
        poller.join()


_SLOW_REPLY = scripted.after(lambda: time.sleep(0.2), scripted.text("Holding on."))
_FAILURES = (
    scripted.error(429),
    scripted.error(500),
    scripted.garbage(),
    scripted.cut(),
    scripted.hang(),
)
CASES = {
    "plain": Ours("uoplugin"),
    "loaded": Loaded("Loaded", stack=rules.long_stack(), settings=API, replies=(_SLOW_REPLY,)),
    "encrypted": Ours("Encrypted", options=("-encryption", "1")),
    "failing-mind": Ours("Failing mind", replies=_FAILURES),
    "stalled-viewers": Stalled("Stalled viewers", settings=API),
    "busy-hook": Ours("Busy hook", hook=BUSY_THREAD),
}

"""The plugins that race: how each gets into a client's folder, and what goes on around it."""

import contextlib
import json
import shutil
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.race import rules
from benchmarks.race.traffic import Entry
from tests.hosts.classicuo.packets import speech
from tests.hosts.classicuo.stand_in import StandIn
from tests.mind import scripted
from uoplugin.home.folders import Home
from uoplugin.hosts.classicuo.installer import install


@dataclass
class Contestant:
    name: str
    options: tuple[str, ...] = ()
    """For the stand-in client."""
    login_after: float = 0
    """Seconds that it needs between loading and a login."""
    start: str = ""
    """What the player says to start its script."""
    greeting: str = ""
    """Words that it shows once it plays."""

    def install(self, client: Path, cleanup: contextlib.ExitStack) -> None:
        raise NotImplementedError

    def bustle(self, client: StandIn) -> contextlib.AbstractContextManager[object]:
        """What else it has to serve during the fights."""
        return contextlib.nullcontext()

    def orders(self, seconds: float) -> list[Entry]:
        """What the player says during a fight."""
        return []


@dataclass
class Ours(Contestant):
    greeting: str = "Playing"
    stack: str = field(default_factory=rules.short_stack)
    settings: str = ""
    hook: str = ""

    def install(self, client: Path, cleanup: contextlib.ExitStack) -> None:
        home = Home(client / "home")
        install(client, home)
        home.settings.write_text(f"autostart: true\nstack: race\n{self.settings}")
        (home.instincts / "race.yaml").write_text(self.stack)
        if self.hook:
            (home.hooks / "race.py").write_text(self.hook)


@dataclass
class Loaded(Ours):
    """It walks, its mind gets an order twice a second, and a dashboard and a stream are open."""

    stack: str = field(default_factory=rules.long_stack)

    def install(self, client: Path, cleanup: contextlib.ExitStack) -> None:
        reply = scripted.after(lambda: time.sleep(0.2), scripted.text("Holding on."))
        self._model = cleanup.enter_context(scripted.ScriptedEndpoint(otherwise=reply))
        self.settings = (
            f"api: {{port: 0}}\nmind: {{model: scripted, base_url: '{self._model.url}', "
            "calls_an_hour: 100000, tokens_an_hour: 1000000000}"
        )
        super().install(client, cleanup)

    @contextlib.contextmanager
    def bustle(self, client: StandIn) -> Iterator[None]:
        url = client.expect_text("Dashboard: ").partition(" ")[2]
        client.send(speech("@ hold on"))
        self._model.wait_for(1)
        with _watching(url):
            yield
        assert len(self._model.requests) > 1, "the mind was not busy"
        assert any(packet[0] == 0x02 for packet in client.packets("passed")), "it did not walk"

    def orders(self, seconds: float) -> list[Entry]:
        return [(half / 2, "out", speech("@ hold on")) for half in range(int(2 * seconds))]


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


@dataclass(kw_only=True)
class Foreign(Contestant):
    """Any plugin. It runs from a copy of its folder, with the cuoapi.dll that is there."""

    dll: Path
    options: tuple[str, ...] = ("-lenient",)
    login_after: float = 4
    files: dict[str, str] = field(default_factory=dict)
    """Text to write into the copy."""

    def install(self, client: Path, cleanup: contextlib.ExitStack) -> None:
        copy = Path(shutil.copytree(self.dll.parent, client / "Data" / "Plugins" / "plugin"))
        for name, text in self.files.items():
            (copy / name).parent.mkdir(exist_ok=True)
            (copy / name).write_text(text)
        with contextlib.suppress(FileNotFoundError):
            shutil.copy(copy / "cuoapi.dll", client)
        listed = {"encryption": 0, "plugins": [f"plugin/{self.dll.name}"]}
        (client / "settings.json").write_text(json.dumps(listed))


def razor(dll: Path, *, delay: bool) -> Foreign:
    setting = f'<property name="DefaultScriptDelay" type="System.Boolean">{delay}</property>'
    files = {
        "Scripts/race.razor": rules.razor_script(),
        "Profiles/default.xml": f"<profile>{setting}</profile>",
    }
    name = "Razor" if delay else "Razor, no delay"
    return Foreign(name, dll=dll, start=">script race", files=files)

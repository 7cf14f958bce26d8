"""A real hour through the shim, with 1,000 reloads under steady traffic.

Run it from the checkout: `python -m benchmarks.endurance.hour [MINUTES [RELOADS]]`.
"""

import itertools
import json
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from random import Random

from benchmarks.endurance import gauges
from benchmarks.endurance.gauges import Sample
from benchmarks.endurance.trends import Trends
from tests.hosts.classicuo import healing
from tests.hosts.classicuo.packets import speech, system_message
from tests.hosts.classicuo.stand_in import StandIn, make_client
from tests.mind.scripted import ScriptedEndpoint
from uoplugin.home.folders import Home
from uoplugin.hosts.classicuo.installer import install
from uoplugin.hosts.classicuo.logs import LOG_SIZE
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard.items import GroundItem, Removed
from uoplugin.protocol.from_shard.login import LoginConfirmed
from uoplugin.protocol.from_shard.mobiles import MobileMoved, MobileShown, MobileStatus
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.version import LATEST
from uoplugin.web.address import LOOPBACK, running

BEAT = 0.1
PROMPT, PATIENCE = 2, 180
"""Seconds: what the plugin usually takes at most, and what only a run that fails waits."""
CROWD, STEPS_A_BEAT = 50, 20
LIMITS = {"logs, kB": 2 * LOG_SIZE / 1000 + 1, gauges.LOOSE: 30}
"""The loose files are the settings and the ledger of the last hour's 300 calls."""

STACK = """
instincts:
  - name: heal
    when: me.hits_percent < 50
    do: [drink: heal potion]
  - name: answer {number}
    when: heard("roll call")
    do: [report: stack {number}]
  - name: watch {number}
    when: count(mobiles, within=1) > {number} + 100 or nearest(hostiles, within=3)
    do: [stop]
"""
VERB = '''
from uoplugin.api import Game, Steps, verb

@verb
def report(game: Game, words: str) -> Steps:
    """Says which version this is."""
    game.tell(f"{{words}}, verb {number}.")
    yield from ()
'''
HOOK = """
from dataclasses import dataclass

@dataclass
class Ballast:
    rows: list

BALLAST = Ballast([[row] for row in range(1000)])

def on_line(line, tell):
    print(line.text * 10)
    if line.text == "roll call":
        tell("hook {number}.")
"""
GAUGE = """
import json

def on_line(line, tell):
    if line.text == "measure":
        Path("sample.json").write_text(json.dumps(of_this_process()))
        tell("measured")
"""
ALWAYS = "autostart: true\n"
MIND = 'mind: {{model: scripted, base_url: "{url}", heartbeat: 5s}}\n'
API, PERSONA = "api: {{port: 0}}\n", "persona: baker\n"
ALL_PARTS = API + MIND + PERSONA
SETTINGS = (API, "panel: false\n" + MIND, PERSONA, "", ALL_PARTS)
"""In turn, so that the server, the mind and the persona are each started and ended."""

BROKEN = "\n  ]: ("
BROKEN_EVERY = 7
ROUND = 4 * len(SETTINGS)
"""Reloads from one sample to the next, so that each finds the same parts running."""
ROUNDS_A_LOGIN = 10


class Crowd:
    """Strangers who come, walk, talk, drop something and go, and never come back."""

    def __init__(self, seed: int) -> None:
        login = (Codec(LATEST).from_shard(each.data) for each in healing.SCENES["login"])
        self._me = next(each for each in login if isinstance(each, LoginConfirmed))
        self._chance, self._serials = Random(seed), itertools.count(0x10000)
        self._present: list[int] = []

    def beat(self) -> list[Packet]:
        new = next(self._serials)
        self._present.append(new)
        name = f"Stranger {new}"
        packets: list[Packet] = [
            MobileShown(new, 0x190, *self._spot()),
            MobileStatus(new, name, 25, 25),
            GroundItem(0x41000000 + new, 0x0EED, *self._spot()),
            Said(f"Selling lot {new}", new, name, body=0x190),
        ]
        if len(self._present) > CROWD:
            old = self._present.pop(0)
            packets += Removed(old), Removed(0x41000000 + old)
        walkers = self._chance.choices(self._present, k=STEPS_A_BEAT)
        return [*packets, *(MobileMoved(each, 0x190, *self._spot()) for each in walkers)]

    def _spot(self) -> tuple[int, int]:
        return tuple(at + self._chance.randint(-12, 12) for at in (self._me.x, self._me.y))


class Vigil:
    """Each reload is followed until the plugin shows that it is in force, or refuses it."""

    def __init__(self, client: StandIn, home: Home, url: str, seed: int) -> None:
        self.packets = self.reloads = self.refused = 0
        self._client, self._home, self._url = client, home, url
        self._crowd, self._next_beat = Crowd(seed), time.monotonic()
        self._settings = itertools.cycle(SETTINGS)

    def reload(self) -> None:
        self.reloads += 1
        number, home = self.reloads, self._home
        path, text, sign = [
            (home.settings, None, "The new settings are in force"),
            (home.instincts / "survive.yaml", STACK, f"stack {number},"),
            (home.behaviors / "report.py", VERB, f"verb {number}."),
            (home.hooks / "ballast.py", HOOK, f"hook {number}."),
        ][number % 4]
        form = text or ALWAYS + next(self._settings)
        text = form.format(number=number, url=self._url)
        if number % BROKEN_EVERY == 0:
            self._expect("last good", lambda: path.write_text(text + BROKEN))
            self.refused += 1
        self._expect(sign, lambda: path.write_text(text))
        if path == home.settings:  # Or a sample might find the parts still starting.
            self._await_server(is_wanted=API in form)
            if PERSONA in form:
                self._await("Persona:")

    def sample(self) -> Sample:
        self._client.frames()  # The stand-in keeps them until they are asked for.
        self._client.do("collect")
        self._expect("measured", lambda: self._client.receive(system_message("measure")))
        process = json.loads((self._client.folder / "sample.json").read_text())
        return process | gauges.of_home(self._home.path)

    def play(self) -> None:
        """A wound, an order and a recording. With its delay, a potion needs a new login."""
        self._client.send(speech("@ keep watch"))
        self._expect("The last minutes", lambda: self._client.send(speech("@save")))
        for recording in self._home.recordings.iterdir():
            recording.unlink()  # The player's own are never removed for them.
        if self.reloads % (ROUND * ROUNDS_A_LOGIN) == ROUND:
            self._client.do("disconnect")
            healing.log_in(self._client)
            healing.heal_with_potion(self._client)

    def wait_until(self, moment: float) -> None:
        while time.monotonic() < moment:
            self._beat()

    def _expect(self, words: str, cause: Callable[[], object]) -> None:
        self._client.settle()
        self._client.forget()
        cause()
        self._await(words)

    def _await(self, words: str) -> None:
        self._until(lambda: any(words in line for line in self._shown()), repr(words))

    def _await_server(self, *, is_wanted: bool) -> None:
        """It has its address before its thread has opened all that it needs to answer."""
        self._until(lambda: bool(running(self._home)) == is_wanted, "change of the server")
        for address in running(self._home):
            with closing(HTTPConnection(LOOPBACK, address.port, PATIENCE)) as link:
                link.request("OPTIONS", "/")
                link.getresponse().read()

    def _until(self, condition: Callable[[], bool], what: str) -> None:
        """The traffic thins as it waits, or on a slow machine it would starve what is awaited."""
        start = time.monotonic()
        while not condition():
            waited = time.monotonic() - start
            assert waited < PATIENCE, f"no {what} among {set(self._shown())}"
            time.sleep(max(0, waited - PROMPT) / 4)
            self._beat(Said("roll call", 0xFFFF, "Sergeant", body=0x190))

    def _shown(self) -> list[str]:
        return [event.text for event in self._client.events if event.kind == "shown"]

    def _beat(self, *more: Packet) -> None:
        time.sleep(max(0, self._next_beat - time.monotonic()))
        self._next_beat = time.monotonic() + BEAT
        packets = [*self._crowd.beat(), *more]
        self._client.receive(*(packet.encode(LATEST) for packet in packets))
        self.packets += len(packets)


def endure(
    folder: Path, seconds: float, reloads: int, log: Callable[[str], None], seed: int = 0
) -> list[Sample]:
    home, game = Home(folder / "home"), make_client(folder / "client")
    install(game, home)
    home.settings.write_text(ALWAYS)
    (home.instincts / "survive.yaml").write_text(STACK.format(number=0))
    (home.behaviors / "report.py").write_text(VERB.format(number=0))
    (home.hooks / "ballast.py").write_text(HOOK.format(number=0))
    (home.hooks / "gauge.py").write_text(Path(gauges.__file__).read_text() + GAUGE)
    samples = []
    with ScriptedEndpoint() as model, StandIn(game) as client:
        healing.play_login(client)
        client.expect("shown", lambda event: "Stack: " in event.text, PATIENCE)
        vigil, start = Vigil(client, home, model.url, seed), time.monotonic()
        vigil.play()  # The recorder's thread starts at its first recording.
        readings = gauges.settled(vigil.sample)
        while vigil.reloads < reloads:
            vigil.reload()
            vigil.wait_until(start + seconds * vigil.reloads / reloads)
            if vigil.reloads % ROUND == 0:
                samples.append(sample := next(readings))
                log(f"Reload {vigil.reloads}: {gauges.in_brief(sample)}")
                vigil.play()
        log(
            f"\n{(time.monotonic() - start) / 60:.1f} minutes, {vigil.reloads} reloads in force, "
            f"{vigil.refused} more refused, {vigil.packets:,} packets, "
            f"{len(model.requests)} calls to a scripted model. Closed in {client.close():.2f} s.\n"
        )
    return samples


def main(minutes: str = "60", reloads: str = "1000") -> None:
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as folder:
        samples = endure(Path(folder), float(minutes) * 60, int(reloads), print)
    Trends(samples, LIMITS).conclude()


if __name__ == "__main__":
    main(*sys.argv[1:])

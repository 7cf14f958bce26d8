"""The outside of a town under measurement: its shard, its players, and a slow scripted model."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import yaml

from uoplugin.extensions.shipped import shipped_folder
from uoplugin.game.geometry import Place
from uoplugin.life.days import towns
from uoplugin.life.days.clock import Clock
from uoplugin.practice.caller import LOOPBACK
from uoplugin.practice.countryside import PLOTS, countryside
from uoplugin.practice.game_files import write_game_files
from uoplugin.practice.server import Server
from uoplugin.practice.shard import login
from uoplugin.practice.shard.realm import Character
from uoplugin.practice.shard.species import Build
from uoplugin.protocol.from_shard.login import Town
from uoplugin.protocol.version import LATEST
from uoplugin.town.socket_venue import make_room

SQUARE = 9
"""Its radius, so that all in it see each other."""
MODEL_TAKES = 2.0
MORNING = 9
HEAL = "instincts:\n  - {name: heal, when: me.hits_percent < 50, do: [drink: heal potion]}\n"
"""It goes on top of the shipped `townsperson`, to give a wound an answer."""


class SlowModel(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(MODEL_TAKES)
        message = {"role": "assistant", "content": '{"say": "A scripted line.", "gesture": "nod"}'}
        body = json.dumps({"choices": [{"message": message, "finish_reason": "stop"}]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with suppress(OSError):  # The town has been ended meanwhile.
            self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


class Stage:
    """This process is the shard. The town is `uoplugin town`, in another, held to one core."""

    def __init__(self, server: Server, process: subprocess.Popen[str]) -> None:
        self.server, self.realm, self.process = server, server.shard.realm, process
        self.began = perf_counter()
        self.printed: list[str] = []
        self.players: list[Character] = []
        threading.Thread(target=self.printed.extend, args=(process.stdout,), daemon=True).start()

    @property
    def cast(self) -> list[Character]:
        return [each for each in self.realm.characters() if each not in self.players]

    def run(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        deadline = perf_counter() + seconds
        while perf_counter() < deadline and not until():
            for _ in range(20):
                self.server.turn()
            if self.process.poll() is not None:
                sys.exit("The town has ended:\n" + "".join(self.printed[-20:]))

    def add_player(self, name: str, place: Place) -> Character:
        player = self.server.shard.connect(Build(name), LATEST, lambda packet: None)
        player.place = place
        login.enter(self.realm, player)
        self.players.append(player)
        return player

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000

    def awake(self) -> int:
        """By the latest status of each town."""
        latest = dict(re.findall(r" (\w+): (\d+) awake", "".join(self.printed)))
        return sum(map(int, latest.values()))


@contextmanager
def staged(squares: int, each: int, *, model: bool = False) -> Iterator[Stage]:
    centres = PLOTS[:squares]
    make_room(2 * squares * each)
    server = Server(
        0, 2 * squares * each + 100, lambda text: None, 0, [Town("", "", *c) for c in centres]
    )
    with ExitStack() as cleanup:
        cleanup.callback(server.serve)
        cleanup.callback(server.stop)
        home = Path(cleanup.enter_context(TemporaryDirectory()))
        file = _town_file(server.port, centres, each)
        if model:
            endpoint = cleanup.enter_context(ThreadingHTTPServer((LOOPBACK, 0), SlowModel))
            threading.Thread(target=endpoint.serve_forever, daemon=True).start()
            cleanup.callback(endpoint.shutdown)
            url = f"http://{LOOPBACK}:{endpoint.server_port}/v1"
            file["mind"] = {"base_url": url, "model": "scripted", "allow": ["speech"]}
        (home / "instincts").mkdir()
        stack = (shipped_folder("instincts") / "townsperson.yaml").read_text()
        (home / "instincts" / "measured.yaml").write_text(stack.replace("instincts:\n", HEAL))
        (home / "town.yaml").write_text(yaml.safe_dump(file))
        write_game_files(countryside(), home / "map")
        process = subprocess.Popen(
            [sys.executable, "-m", "uoplugin", "town", home / "town.yaml"],
            env=os.environ | {"UOPLUGIN_HOME": str(home), "UOPLUGIN_PASSWORD": "benchmark"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        cleanup.callback(process.wait)
        cleanup.callback(process.kill)
        os.sched_setaffinity(process.pid, {max(os.sched_getaffinity(0))})
        stage = Stage(server, process)
        stage.run(900, until=lambda: len(stage.cast) == squares * each)
        if len(stage.cast) < squares * each:
            sys.exit(f"Only {len(stage.cast)} have logged in; the machine is too busy to measure.")
        yield stage


def _day_length(place: Place) -> int:
    """Some two hours, such that it is now morning. At night nobody would take a step."""
    town, now = towns.Town("", place), time.time()
    return next(each for each in count(7200) if int(Clock(each).read(now, town).hour) == MORNING)


def _town_file(port: int, centres: tuple[Place, ...], each: int) -> dict[str, object]:
    return {
        "shard": f"{LOOPBACK}:{port}",
        "stack": "measured",
        "day": f"{_day_length(centres[0])}s",
        "game_files": "map",
        "director": {"logins_a_second": 100, "dormant_after": "10s"},
        "towns": [
            {"name": f"Town{n}", "centre": list(centre), "radius": SQUARE, "population": each}
            for n, centre in enumerate(centres)
        ],
    }

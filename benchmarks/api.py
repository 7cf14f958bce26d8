"""How long each route takes in a town with 200 mobiles, and what the core's thread pays.

Run it from the checkout: `python -m benchmarks.api`.
"""

import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from tests.web.served import Served
from uoplugin.extensions.shipped import shipped_folder
from uoplugin.home.folders import Home
from uoplugin.practice.countryside import LANDMARKS, countryside
from uoplugin.practice.shard.species import TOWNSFOLK
from uoplugin.remote import mapper
from uoplugin.remote.remote import GLANCE_LIFE

ROUNDS = 15
MOBILES = 200
FORKS = ("status", "summary", "player", "world", "world/mobiles", "journal", "gumps")
STACK = (shipped_folder("instincts") / "survive.yaml").read_text("utf-8")


def median(job: Callable[[], object], pause: float = 0.0, rounds: int = ROUNDS) -> float:
    times = []
    for _ in range(rounds):
        time.sleep(pause)
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def crowd(served: Served, mobiles: int = MOBILES) -> None:
    arena, chance, town = served.arena, Random(0), LANDMARKS["town"]
    arena.realm.atlas = arena.core.world.atlas = countryside()
    arena.teleport(town.x - arena.at().x, town.y - arena.at().y)
    for number in range(mobiles):
        speaker = arena.spawn(TOWNSFOLK, chance.randint(-12, 12), chance.randint(-12, 12))
        arena.say(speaker, f"Selling {number} fine hats")
    arena.run(15)
    assert len(arena.core.world.mobiles) == mobiles


def time_routes(served: Served) -> dict[str, float]:
    def call(method: str, path: str, body: object = None) -> None:
        served.http.request(method, path, json=body, headers=served.bearer).raise_for_status()

    stack = "/api/stacks/survive"
    revision = served.http.get(stack).json()["revision"]
    state = partial(call, "GET", "/api/state")
    times = {
        "`GET /api/state`, with a new map": median(state, mapper.LIFE + 0.1, rounds=5),
        "`GET /api/state`, standing still": median(state, GLANCE_LIFE),
    }
    for request in (
        *(("GET", f"/api/{path}") for path in ("state", "happenings", "why", "verbs", "in-force")),
        *(("GET", path) for path in ("/api/stacks", stack, "/api/openapi.json", "/")),
        ("POST", f"{stack}/check", {"text": STACK}),
        ("PUT", stack, {"text": STACK, "revision": revision}),
        ("POST", "/api/steps", {"steps": "say: here"}),
        ("POST", "/api/verbs/say", {"text": "here"}),
        ("POST", "/api/command", {"text": "@go"}),
        ("POST", "/api/order", {"text": "rest"}),
        *(("GET", f"/api/{path}") for path in FORKS),
    ):
        speaks = "here" in str(request)  # Speech may go out once a second.
        pause, rounds = (1.1, 5) if speaks else (0.02, ROUNDS)
        times[f"`{request[0]} {request[1]}`"] = median(partial(call, *request), pause, rounds)
    return times


def time_core(served: Served) -> dict[str, float]:
    session, now = served.session, served.arena.now
    jobs = {
        "A round of thinking, by the core alone": lambda: session.core.think(now),
        "Following the channels, while the server is on": session.remote.follow_channels,
        "Keeping a line in the feed": lambda: session.remote.notice(session.core.world.journal[-1]),
        "A glance, up to five times a second for all viewers": session.remote._look,
    }
    return {name: median(job, rounds=500) for name, job in jobs.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Served(Home(Path(folder)))) as served:
        crowd(served.open(STACK))
        routes, core = served.in_real_time(time_routes, served), time_core(served)
    for title, unit, scale, times in (
        ("Request", "ms", 1e3, routes),
        ("On the core", "µs", 1e6, core),
    ):
        print(f"\n| {title} | {unit} | Times the first |\n|---|---|---|")
        first = next(iter(times.values()))
        for name, seconds in times.items():
            print(f"| {name} | {seconds * scale:.1f} | {seconds / first:.2f} |")


if __name__ == "__main__":
    main()

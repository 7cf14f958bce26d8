"""From a wound packet to the first action, through the real shim under Mono at a 1 ms tick.

Run it from the checkout: `python -m benchmarks.wound_to_action [TRIALS]`.
"""

import platform
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.hosts.classicuo import healing
from tests.hosts.classicuo.stand_in import StandIn, make_client
from uoplugin.home.folders import Home
from uoplugin.hosts.classicuo.installer import install
from uoplugin.hosts.classicuo.plugin_folder import START

HITS = healing.WOUND[1]

# The least that Python could do behind the same shim: no decoding, no world, no rules.
ECHO = f"""
from UoPluginShim import Bridge
from uoplugin.hosts.classicuo.bridge import Shim

shim = Shim(Bridge)
shim.send_at_once()
while True:
    for _, packet in shim.take(60):
        if packet == {HITS!r}:
            shim.send({healing.USE_POTION!r}, "")
"""

BUSY_THREAD = """
import threading

def spin():
    while True:
        pass

threading.Thread(target=spin, daemon=True).start()
"""


@contextmanager
def client_with(*options: str, hook: str = "", echo: bool = False) -> Iterator[StandIn]:
    with tempfile.TemporaryDirectory() as scratch:
        home, folder = Home(Path(scratch, "home")), make_client(Path(scratch, "client"))
        config = install(folder, home).config
        home.settings.write_text("autostart: true")
        if hook:
            (home.hooks / "busy.py").write_text(hook)
        if echo:
            config.write_text(config.read_text().replace(START, f"exec({ECHO!r})"))
        with StandIn(folder, *options) as client:
            yield client


def fresh_character(client: StandIn) -> None:
    """A heal potion has a delay of ten seconds, which a new login forgets."""
    client.do("disconnect")
    healing.log_in(client)


def measure(
    client: StandIn, trials: int, prepare: Callable[[StandIn], None] = fresh_character
) -> tuple[list[float], list[float]]:
    """Seconds from each wound to its answer, and spent in the plugin in each wound's frame."""
    delays, frames = [], []
    for _ in range(1 + trials):
        prepare(client)
        time.sleep(0.05)
        client.frames()
        client.receive(*healing.WOUND)
        healing.expect_sent(client, healing.USE_POTION)
        client.settle()
        frames.append(max(client.frames()))
        delays.append(last(client, "sent", healing.USE_POTION) - last(client, "received", HITS))
    return delays[1:], frames[1:]  # The first includes start-up.


def last(client: StandIn, kind: str, packet: bytes) -> float:
    return next(e.time for e in reversed(client.events) if e.kind == kind and e.packet == packet)


def median_and_p99(values: list[float], unit: float) -> str:
    p99 = statistics.quantiles(values, n=100, method="inclusive")[-1]
    return f"{statistics.median(values) / unit:.2f} | {p99 / unit:.2f}"


def main(trials: int) -> None:
    results = {}
    with client_with(echo=True) as client:
        results["Baseline: Python only echoes"] = measure(client, trials, lambda client: None)
    with client_with() as client:
        results["The `survive` stack"] = measure(client, trials)
        time.sleep(1)
        idle = statistics.median(client.frames())
    with client_with("-encryption", "1") as client:
        results["With encryption"] = measure(client, trials)
    with client_with(hook=BUSY_THREAD) as client:
        results["Beside a Python thread that never rests"] = measure(client, trials)

    baseline = statistics.median(next(iter(results.values()))[0])
    print(f"{trials} wounds each, Python {platform.python_version()}, {platform.machine()}\n")
    print("| Case | Median, ms | p99, ms | Times the baseline | Client's thread, µs | p99, µs |")
    print("|---|---|---|---|---|---|")
    for case, (delays, frames) in results.items():
        ratio = statistics.median(delays) / baseline
        cells = [case, median_and_p99(delays, 1e-3), f"{ratio:.1f}", median_and_p99(frames, 1e-6)]
        print(f"| {' | '.join(cells)} |")
    print(f"\nA frame without packets costs the client's thread {idle * 1e6:.1f} µs.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)

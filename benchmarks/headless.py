"""From a wound to the first action through `uoplugin connect`, and how fast a stream is read.

Run it from the checkout: `python -m benchmarks.headless [RECORDING]`.
"""

import os
import select
import socket
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter, sleep

from benchmarks.figures import percentile, print_heading, print_row, seconds_for
from uoplugin.hosts.headless.connection import READ_SIZE
from uoplugin.hosts.recording import RecordedPacket, Recording
from uoplugin.practice.accounts import Accounts
from uoplugin.practice.caller import LOOPBACK, Caller
from uoplugin.practice.shard import login, looks, wounds
from uoplugin.practice.shard.shard import Shard
from uoplugin.practice.timeline import Timeline
from uoplugin.protocol.framing import Framer
from uoplugin.protocol.from_shard.login import CharacterList
from uoplugin.protocol.huffman import Decompressor, compress
from uoplugin.protocol.to_shard import DoubleClick
from uoplugin.reflexes.core import Core

TRIALS = 200
QUIET = 0.05
ECHO = """
import socket, sys
link = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
while data := link.recv(99):
    link.send(data)
"""


def accept(listener: socket.socket, cleanup: ExitStack) -> socket.socket:
    link = cleanup.enter_context(listener.accept()[0])
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return link


def round_trip(link: socket.socket, data: bytes) -> tuple[float, bytes]:
    start = perf_counter()
    link.sendall(data)
    answer = link.recv(READ_SIZE)
    return perf_counter() - start, answer


def converse(link: socket.socket, caller: Caller, quiet: float = QUIET) -> None:
    """Until the client is quiet or has hung up."""
    while True:
        link.sendall(caller.unsent)
        caller.unsent.clear()
        if not select.select([link], [], [], quiet)[0] or not (data := link.recv(READ_SIZE)):
            return
        caller.feed(data)


def echoes() -> list[float]:
    with socket.create_server((LOOPBACK, 0)) as listener, ExitStack() as cleanup:
        command = [sys.executable, "-c", ECHO, str(listener.getsockname()[1])]
        cleanup.enter_context(subprocess.Popen(command))
        link = accept(listener, cleanup)
        return [sleep(QUIET) or round_trip(link, b"!")[0] for _ in range(TRIALS)]


def answers_to_wounds() -> list[float]:
    """A potion has a delay of ten seconds, so each trial begins with a new login."""
    with socket.create_server((LOOPBACK, 0)) as listener, ExitStack() as cleanup:
        home, port = cleanup.enter_context(tempfile.TemporaryDirectory()), listener.getsockname()[1]
        command = [
            sys.executable,
            "-m",
            "uoplugin",
            "connect",
            f"{LOOPBACK}:{port}",
            "--account=Al",
        ]
        environment = os.environ | {"UOPLUGIN_HOME": home, "UOPLUGIN_PASSWORD": "practice"}
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
        )
        cleanup.enter_context(process)
        cleanup.callback(process.kill)
        accounts = Accounts(Shard(Timeline()), 1)
        for _ in "login server", "game server":
            link, caller = accept(listener, cleanup), Caller(accounts, port)
            converse(link, caller, quiet=1)
        realm, me, delays = accounts.shard.realm, caller.me, []
        while len(delays) < TRIALS:
            me.send(CharacterList(b""))
            login.leave(realm, me)
            me.hits = me.hits_max
            login.enter(realm, me)
            me.send(*looks.opened(me.backpack))
            converse(link, caller)
            process.stdin.write(b"@go\n")
            process.stdin.flush()
            converse(link, caller)
            wounds.hurt(realm, me, 70)
            delay, answer = round_trip(link, caller.unsent)
            caller.unsent.clear()
            if answer[0] == DoubleClick.FORMS[0].id:  # and not a ping
                delays.append(delay)
        return delays


def reading_times(path: Path) -> tuple[int, int, dict[str, float]]:
    recording = Recording(path)
    packets = [each.data for each in recording if type(each) is RecordedPacket and each.incoming]
    plain, packed = b"".join(packets), b"".join(map(compress, packets))
    assert Decompressor().feed(packed) == plain

    def apply() -> None:
        core = Core(recording.version, None)
        for packet in packets:
            core.receive(packet, 0)

    stages = {
        "Decompressing": lambda: Decompressor().feed(packed),
        "Framing": lambda: Framer(recording.version).feed(plain),
        "Decoding and updating the world": apply,
    }
    times = {name: min(seconds_for(job) for _ in range(15)) for name, job in stages.items()}
    return len(packets), len(plain), times


def main(recording: Path) -> None:
    results = {"Baseline: Python only echoes": echoes(), "The `survive` stack": answers_to_wounds()}
    baseline = statistics.median(next(iter(results.values())))
    print_heading("Case", "Median, ms", "p99, ms", "Times the baseline")
    for case, delays in results.items():
        median, p99 = statistics.median(delays), percentile(delays, 99)
        print_row(case, f"{median * 1e3:.2f}", f"{p99 * 1e3:.2f}", f"{median / baseline:.1f}")
    count, size, times = reading_times(recording)
    print_heading(f"{recording.name}: {count:,} packets", "MB/s", "Share")
    for stage, seconds in times.items():
        print_row(stage, f"{size / seconds / 1e6:.1f}", f"{seconds / sum(times.values()):.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "tests/recordings/walk.jsonl"))

"""What the flight recorder costs the core's thread in a crowd, and what a full tape weighs.

Run it from the checkout: `python -m benchmarks.recorder`.
"""

from random import Random
from statistics import median
from time import perf_counter

from uoplugin.hosts.puppet import Puppet
from uoplugin.protocol.from_shard.login import LoginConfirmed
from uoplugin.protocol.from_shard.mobiles import MobileMoved, MobileShown, MobileStatus, Worn
from uoplugin.protocol.version import LATEST
from uoplugin.records.keyframe import Keyframe
from uoplugin.records.tape import Tape
from uoplugin.reflexes.core import Core
from uoplugin.world.events import Entered

PEOPLE, WORN, STEPS_A_SECOND, SECONDS = 200, 8, 1_000, 400


def crowd() -> Core:
    core = Core(LATEST, Puppet(0))
    packets = [LoginConfirmed(1, 400, 500, 500), MobileStatus(1, "Me", 50, 50)]
    for serial in range(2, PEOPLE + 2):
        outfit = tuple(Worn(0x4000_0000 + 16 * serial + n, 0x1517, n + 1) for n in range(WORN))
        packets.append(MobileShown(serial, 400, 505, 505, equipment=outfit))
    for packet in packets:
        core.receive(packet.encode(LATEST), 0)
    return core


def seconds_for(core: Core, steps: list[bytes], now: float) -> float:
    began = perf_counter()
    for step in steps:
        core.receive(step, now)
    return perf_counter() - began


def main() -> None:
    chance, bare, taped = Random(0), crowd(), crowd()
    tape = Tape(taped)
    taped.on_packet = tape.see
    tape.notice(Entered())
    steps = [
        MobileMoved(chance.randint(2, PEOPLE + 1), 400, chance.randint(490, 510), 505).encode(
            LATEST
        )
        for _ in range(STEPS_A_SECOND)
    ]
    without, with_it, keyframes = [], [], []
    for now in range(SECONDS):
        without.append(seconds_for(bare, steps, now))
        with_it.append(seconds_for(taped, steps, now))
        tape.tend(now, {})
        began = perf_counter()
        Keyframe(taped.world, now, (), ())
        keyframes.append(perf_counter() - began)
    began = perf_counter()
    cut = tape.cut()
    cutting = perf_counter() - began
    assert cut
    each = 1e6 / STEPS_A_SECOND
    print(
        f"A packet: {median(without) * each:.1f} µs without, {median(with_it) * each:.1f} µs with"
    )
    print(
        f"A keyframe: {median(keyframes) * 1e3:.2f} ms; asking for a save: {cutting * 1e3:.2f} ms"
    )
    print(
        f"The tape: {cut.ends - cut.keyframe.time:.0f} s in"
        f" {sum(length for _, length in cut.reels) / 1e6:.1f} MB;"
        f" its file: {sum(map(len, cut.lines())) / 1e6:.1f} MB"
    )


if __name__ == "__main__":
    main()

"""What the flight recorder costs the core's thread in a crowd, and what a full tape weighs.

Run it from the checkout: `python -m benchmarks.recorder`.
"""

from functools import partial
from random import Random
from statistics import median

from benchmarks.figures import print_heading, print_row, seconds_for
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


def receive(core: Core, steps: list[bytes], now: float) -> None:
    for step in steps:
        core.receive(step, now)


def main() -> None:
    chance, bare, taped = Random(0), crowd(), crowd()
    tape = Tape(taped)
    taped.on_packet = tape.see
    tape.notice(Entered())
    moves = (
        MobileMoved(chance.randint(2, PEOPLE + 1), 400, chance.randint(490, 510), 505)
        for _ in range(STEPS_A_SECOND)
    )
    steps = [each.encode(LATEST) for each in moves]
    without, with_it, keyframes = [], [], []
    for now in range(SECONDS):
        without.append(seconds_for(partial(receive, bare, steps, now)))
        with_it.append(seconds_for(partial(receive, taped, steps, now)))
        tape.tend(now, {})
        keyframes.append(seconds_for(partial(Keyframe, taped.world, now, (), ())))
    print_heading("On the core's thread", "µs")
    print_row("A packet, without the recorder", f"{median(without) * 1e6 / len(steps):.1f}")
    print_row("A packet", f"{median(with_it) * 1e6 / len(steps):.1f}")
    print_row("Copying the world", f"{median(keyframes) * 1e6:.0f}")
    print_row("Asking for a save", f"{seconds_for(tape.cut) * 1e6:.0f}")
    cut = tape.cut()
    assert cut
    print(
        f"\nThe tape has {cut.ends - cut.keyframe.time:.0f} s in"
        f" {sum(length for _, length in cut.reels) / 1e6:.1f} MB,"
        f" and its file {sum(map(len, cut.lines())) / 1e6:.1f} MB."
    )


if __name__ == "__main__":
    main()

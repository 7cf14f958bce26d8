"""What the hooks add to one line of speech, as more characters hear it.

Run it from the checkout: `python -m benchmarks.overhearing`.
"""

import itertools
import statistics
import time

from benchmarks.figures import print_heading, print_row
from uoplugin.api.life import Persona, Town
from uoplugin.extensions.listeners import Listeners
from uoplugin.game.geometry import Place
from uoplugin.practice.village import Village
from uoplugin.protocol.from_shard.talk import Said

SQUARE = Place(1100, 1000)
HEARERS = (1, 20, 200)
LINES = 30


def measure(hearers: int) -> tuple[float, float, int]:
    """Seconds for the worlds to take in a line, and for the hooks; and the rumours that it made."""
    village = Village(towns=[Town("Yew", SQUARE)])
    tiles = itertools.product(range(-7, 8), repeat=2)
    for number, (dx, dy) in zip(range(hearers), tiles, strict=False):
        village.add(Persona(name=f"Hearer {number}"), Place(SQUARE.x + dx, SQUARE.y + dy))
    ann = village.add_visitor("Ann", SQUARE).me
    listeners = Listeners(village.extensions, print, print, threaded=False)
    cores, posted = [member.core for member in village.cast], []
    village.society.rumours.watchers.append(posted.append)
    for member in village.cast:
        member.on_event = lambda event: None
    hearing, hooks = [], []
    for number in range(LINES):
        village.run(10)
        packet = Said(f"I saw {number} dragons at the bridge", ann.serial, ann.name)
        start = time.process_time()
        for core in cores:
            core.world.apply(packet, village.visitor.now)
        heard = time.process_time()
        for core in cores:
            listeners.announce(core.world.journal[-1], core.world, core.life)
        hearing.append(heard - start)
        hooks.append(time.process_time() - heard)
    return statistics.median(hearing), statistics.median(hooks), len(posted) // LINES


def main() -> None:
    print_heading("Hearers", "Hearing it", "Hooks and the write", "Rumours")
    for hearers in HEARERS:
        hearing, hooks, rumours = measure(hearers)
        print_row(hearers, f"{hearing * 1e3:.2f} ms", f"{hooks * 1e3:.2f} ms", rumours)


if __name__ == "__main__":
    main()

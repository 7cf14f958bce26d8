"""What a town costs, over real sockets. Run it on Linux: `python -m benchmarks.town [PART]...`.

The parts are `square`, `cast`, `talk` and `growth`. The last is run only if it is named.
"""

import itertools
import re
import sys
from collections import Counter
from random import Random
from time import perf_counter

from benchmarks.figures import percentile, print_heading, print_row
from benchmarks.town_stage import MODEL_TAKES, SQUARE, Stage, staged
from uoplugin.game.geometry import Place
from uoplugin.practice.countryside import PLOTS
from uoplugin.practice.shard import speech, wounds
from uoplugin.practice.shard.realm import Character
from uoplugin.protocol.to_shard import DoubleClick, Step

SETTLING, MEASURING = 30.0, 60.0
WOUNDS_A_SECOND = 10
POTION_DELAY = 12.0
SPEAKS_EVERY = 5.0
COLUMNS = (
    *("Cast", "Awake", "Players", "Steps a second", "Share of a core", "Memory, MB"),
    *("Wounds answered", "Median, ms", "p99, ms", "Worst, ms"),
)
_USE, _STEP = DoubleClick.FORMS[0].id, Step.FORMS[0].id


def measure(stage: Stage, seconds: float = MEASURING) -> None:
    """Wounds those in the first square in turn. The clock runs until the potion is reached for."""
    realm, shard = stage.realm, stage.server.shard
    wounded: dict[Character, float] = {}
    delays, receive = [], shard.receive
    victims = [each for each in stage.cast if each.place in _square()]
    turns = itertools.cycle(victims)

    def wound() -> None:
        if (victim := next(turns)) not in wounded:
            wounded[victim] = perf_counter()
            wounds.hurt(realm, victim, victim.hits - victim.hits_max // 4)

    def watch(me: Character, data: bytes) -> None:
        used = realm.find(me.codec.to_shard(data).serial) if data[0] == _USE else None
        if is_answer := me in wounded and used and "potion" in used.name:
            delays.append(1000 * (perf_counter() - wounded.pop(me)))
        receive(me, data)
        if is_answer:
            wounds.heal(realm, me, me.hits_max)

    stage.run(SETTLING)
    shard.receive = watch
    timer = realm.timeline.every(max(1 / WOUNDS_A_SECOND, POTION_DELAY / len(victims)), wound)
    spent = _spend(stage, seconds)
    timer.cancel()
    stage.run(1)
    answered = f"{len(delays)} of {len(delays) + len(wounded)}"
    figures = (f"{percentile(delays, percent):.1f}" for percent in (50, 99, 100))
    _print_row(stage, spent, [answered, *figures])


def _spend(stage: Stage, seconds: float) -> list[str]:
    """The cast's steps a second, and the town's share of a core."""
    shard, received = stage.server.shard, Counter[int]()
    receive = shard.receive

    def count(me: Character, data: bytes) -> None:
        received[data[0]] += 1
        receive(me, data)

    shard.receive, began, spent = count, perf_counter(), stage.cpu_seconds()
    stage.run(seconds)
    shard.receive, seconds = receive, perf_counter() - began
    return [f"{received[_STEP] / seconds:.0f}", f"{(stage.cpu_seconds() - spent) / seconds:.0%}"]


def _print_row(stage: Stage, spent: list[str], reflexes: list[str]) -> None:
    sizes = len(stage.cast), stage.awake(), len(stage.players)
    cells = (*sizes, *spent, f"{stage.peak_megabytes():.0f}", *reflexes)
    for line in sorted({line[9:] for line in stage.printed if " Down: " in line}):
        print(line, end="", file=sys.stderr)
    print_row(*cells)


def watched(towns: int, each: int, seconds: float = MEASURING) -> None:
    """One player stands in the first town."""
    with staged(towns, each) as stage:
        stage.add_player("Watcher", PLOTS[0])
        measure(stage, seconds)


def cast() -> None:
    """First with no player, so that only travellers are awake, and then with one."""
    with staged(32, 100) as stage:
        stage.run(SETTLING)
        _print_row(stage, _spend(stage, MEASURING / 2), ["-"] * 4)
        stage.add_player("Watcher", PLOTS[0])
        measure(stage)


def talk() -> None:
    """Each of 50 players speaks to somebody every five seconds, all in the same instant."""
    with staged(1, 200, model=True) as stage:
        chance = Random(0)
        for place, name in zip(chance.sample(sorted(_square()), 50), _names(), strict=False):
            stage.add_player(name, place)

        def speak() -> None:
            for player, member in zip(stage.players, stage.cast, strict=False):
                text = f"{member.name}, what do you make of page {chance.randrange(999)}?"
                speech.say(stage.realm, player, text)

        stage.realm.timeline.every(SPEAKS_EVERY, speak)
        measure(stage)
        asked = sum(len(each.ledger.speech) for each in stage.players)
        spoken = sum(len(each.ledger.speech) for each in stage.cast)
        print(f"\nThe players spoke {asked} lines, and the cast {spoken}.", end=" ")
        print(f"The scripted model takes {MODEL_TAKES:g} s a call. The last status said:")
        print(re.findall(r"Model: .*", "".join(stage.printed))[-1], flush=True)


def _square() -> set[Place]:
    span = range(-SQUARE, SQUARE + 1)
    return {Place(PLOTS[0].x + dx, PLOTS[0].y + dy) for dx, dy in itertools.product(span, span)}


def _names() -> list[str]:
    return [f"Guest {a}{b}" for a, b in itertools.product("ABCDEFGH", "abcdefgh")]


def growth() -> None:
    for towns, each in (1, 25), (1, 100), (1, 300), (4, 100), (16, 100):
        watched(towns, each, MEASURING / 3)


PARTS = {
    "square": lambda: watched(1, 200),
    "cast": cast,
    "talk": talk,
    "growth": growth,
}

if __name__ == "__main__":
    print_heading(*COLUMNS)
    for part in sys.argv[1:] or ("square", "cast", "talk"):
        PARTS[part]()

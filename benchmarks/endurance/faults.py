"""Faults at seeded moments, against whole sessions with real files in temporary homes.

Run it from the checkout: `python -m benchmarks.endurance.faults [SEEDS [FAULT...]]`.
It limits and hooks its own process, so tests run it as a process too.
"""

import errno
import itertools
import logging
import multiprocessing
import os
import resource
import shutil
import signal
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.endurance.household import Household, Model
from benchmarks.endurance.valuables import (
    KINDS,
    UNWRITTEN_KINDS,
    Maker,
    Valuable,
    furnish,
    missing,
    stack_file,
)
from uoplugin.home.folders import Home
from uoplugin.home.names import owner_of
from uoplugin.protocol.from_shard.items import GroundItem, Removed
from uoplugin.protocol.from_shard.mobiles import MobileShown
from uoplugin.protocol.from_shard.talk import Said

IN_A_ROW = "all_in_a_row"
FLOOD = 2000
JUMPS = (90, 3600, 400 * 86_400)
TOLD_OF_THE_DISK = ("places.", "variables.", "notebook is down")

_on_write: list[Callable[[], None]] = []
_crashes: list[str] = []


class Trial:
    """One home, and all that has been made in it."""

    def __init__(self, home: Home, model: Model, chance: Random) -> None:
        self.home, self.model, self.chance = home, model, chance
        self.valuables: list[Valuable] = []
        furnish(home, model)
        self.house = Household(home, chance.randrange(1000))

    def make(self, kinds: Sequence[str] = KINDS, house: Household | None = None) -> None:
        """One of each, in any order. It ends at any moment of the writing of the last."""
        for kind in self.chance.sample(kinds, len(kinds)):
            word = "".join(self.chance.choices("bcdfghklmnprstvz", k=10))
            made = Maker(house or self.house, self.model).make(kind, word)
            if kind == "edit":  # The player has chosen to replace what was in force.
                self.valuables = [e for e in self.valuables if e.kind not in ("edit", "rewrite")]
            self.valuables.append(made)
        time.sleep(self.chance.uniform(0, 0.02))

    def check_play(self) -> None:
        """It waits for any earlier bandage, which would heal the new wound with none used."""
        arena, me = self.house.arena, self.house.arena.me
        arena.give("bandage", 5)
        self.house.until(lambda: me.hits >= 60 and not me.bandaging, "the end of an earlier heal")
        arena.hurt(me.hits - 40)
        unused = arena.count("bandage")
        self.house.until(lambda: arena.count("bandage") < unused and me.hits >= 60, "a heal")

    def check_told(self, *phrases: str) -> None:
        for words in phrases:
            self.house.until(lambda words=words: self.house.told(words), f"word of {words!r}")

    def check_recovery(self) -> None:
        """With no help from the player, all comes to be on disk, and nothing stays down."""
        house = self.house
        unwritten = partial(missing, self.home, self.valuables)
        house.until(lambda: not unwritten(), f"some of {unwritten()}", step=2)
        house.until(lambda: not self._down(), f"mending of {self._down()}", step=2)

    def check_restart(self) -> None:
        """It closes straight after a change."""
        self.make(("place", "variable"))
        playing = self.house.core.stack.text
        self.house.close()
        assert not (lost := missing(self.home, self.valuables)), f"lost at closing: {lost}"
        self.house = Household(self.home)
        assert self.house.core.stack.text == playing, "another stack is in force after a restart"
        self.check_recovery()

    def _down(self) -> list[object]:
        session = self.house.session
        return [*(each for each in session.findings() if not each.ok), *session.mind.status.down]


def shard_dies(trial: Trial) -> None:
    silence = trial.chance.randint(5, 40)
    trial.house.arena.hurt(50)
    trial.house.arena.stall(up=silence, down=silence)
    trial.house.run(silence)
    trial.make(("variable",))
    trial.house.log_in_again()
    trial.check_told("Stack: mine")


def shard_lags(trial: Trial) -> None:
    arena, chance = trial.house.arena, trial.chance
    for _ in range(10):
        stall = {chance.choice(("up", "down")): chance.uniform(0.5, 4)}
        arena.after(chance.uniform(0, 30), lambda stall=stall: arena.stall(**stall))
    trial.check_play()
    trial.make(UNWRITTEN_KINDS)


def shard_floods(trial: Trial) -> None:
    me, serials = trial.house.arena.me, range(0x100000, 0x100000 + FLOOD)
    for serial in serials:
        spot = [at + trial.chance.randint(-15, 15) for at in me.place]
        me.send(MobileShown(serial, 0x190, *spot), GroundItem(0x42000000 + serial, 0xEED, *spot))
        me.send(Said(f"Selling lot {serial}", serial, f"Crier {serial}", body=0x190))
    trial.check_play()
    trial.make(("place", "variable"))
    me.send(*(Removed(base + serial) for serial in serials for base in (0, 0x42000000)))


def disk_fills(trial: Trial) -> None:
    """No file of this process may grow past a few bytes."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (trial.chance.randrange(40), usual[1]))
    try:
        _play_without_a_disk(trial)
        trial.check_told("persona's memory is down")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def home_is_read_only(trial: Trial) -> None:
    """As with real permissions, a file that is open stays writable."""

    def refuse() -> None:
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    with _at_each_write(refuse):
        _play_without_a_disk(trial)


def home_is_deleted(trial: Trial) -> None:
    playing = trial.house.core.stack.text
    shutil.rmtree(trial.home.path, ignore_errors=True)
    _play_without_a_home(trial, playing)


def home_is_moved(trial: Trial) -> None:
    playing = trial.house.core.stack.text
    trial.home.path.rename(Path(tempfile.mkdtemp(dir=trial.home.path.parent), "moved"))
    _play_without_a_home(trial, playing)


def clock_goes_back(trial: Trial) -> None:
    _jump(trial, -trial.chance.choice(JUMPS))


def clock_goes_forward(trial: Trial) -> None:
    _jump(trial, trial.chance.choice(JUMPS))


def killed_mid_write(trial: Trial) -> None:
    """A second process takes the home over, and is killed at one of its steps on the disk."""
    trial.check_recovery()
    trial.house.close()
    processes = multiprocessing.get_context("spawn")
    written = processes.SimpleQueue()
    victim = processes.Process(target=_die, args=(trial.home, trial.chance.random(), written))
    victim.start()
    victim.join()
    assert victim.exitcode == -signal.SIGKILL, f"it ended with {victim.exitcode}"
    while not written.empty():
        trial.valuables.append(written.get())
    assert not (lost := missing(trial.home, trial.valuables)), f"lost to the kill: {lost}"
    for litter in trial.home.path.rglob("*.tmp"):
        os.utime(litter, (0, 0))
    furnish(trial.home, trial.model)
    trial.house = Household(trial.home)
    trial.house.until(lambda: not any(trial.home.path.rglob("*.tmp")), "the litter to go")


def two_clients(trial: Trial) -> None:
    with closing(Household(trial.home, name="Other", neighbour=trial.house)) as other:
        trial.house.neighbour = other
        for kind in trial.chance.sample(KINDS, len(KINDS)):
            trial.make((kind,), other)
            trial.make((kind,))
    trial.house.neighbour = None


FAULTS = {
    fault.__name__: fault
    for fault in (
        *(shard_dies, shard_lags, shard_floods, disk_fills, home_is_read_only, home_is_deleted),
        *(home_is_moved, clock_goes_back, clock_goes_forward, killed_mid_write, two_clients),
    )
}


def _play_without_a_disk(trial: Trial) -> None:
    trial.make(UNWRITTEN_KINDS)
    trial.check_play()
    trial.house.arena.player.type("@save")
    trial.check_told(*TOLD_OF_THE_DISK, "Not saved")


def _play_without_a_home(trial: Trial, playing: str) -> None:
    """No client holds the files of a character who is not playing."""
    owner = owner_of(trial.house.core.world.me)
    trial.valuables = [each for each in trial.valuables if each.owner == owner]
    trial.make(("place", "variable", "lesson"))
    trial.check_play()
    trial.check_told("home was deleted")
    trial.house.until(lambda: trial.house.core.life, "the persona")
    assert trial.house.core.stack.text == playing, "another stack is in force"


def _jump(trial: Trial, seconds: float) -> None:
    """The files that are there are dated the other way, as new ones take the real time."""
    trial.make(("rewrite",))
    copy = trial.home.instincts / trial.house.core.stack.file
    copy.write_text(copy.read_text() + "# by hand\n")
    for path in (copy, stack_file(trial.home)):
        os.utime(path, (dated := path.stat().st_mtime - seconds, dated))
    trial.house.until(lambda: "# by hand" in trial.house.core.stack.text, "the edited copy")
    time.sleep(0.3)
    real = time.time
    with patch("time.time", lambda: real() + seconds):
        trial.make(("edit",))
        trial.make()
        trial.check_play()


def _die(home: Home, seed: float, written: "multiprocessing.SimpleQueue[Valuable]") -> None:
    _watch_this_process()
    chance = Random(seed)
    trial, steps, last = Trial(home, Model(), chance), itertools.count(), chance.randrange(80)
    with _at_each_write(lambda: next(steps) >= last and os.kill(os.getpid(), signal.SIGKILL)):
        while True:
            trial.make((chance.choice((*UNWRITTEN_KINDS, "rewrite")),))
            trial.check_recovery()
            written.put(trial.valuables[-1])


@contextmanager
def _at_each_write(action: Callable[[], object]) -> Iterator[None]:
    _on_write.append(action)
    try:
        yield
    finally:
        _on_write.clear()


def _watch_this_process() -> None:
    def audit(event: str, arguments: tuple[object, ...]) -> None:
        if not _on_write:
            return
        is_opened = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        is_made = event == "os.mkdir" and not Path(arguments[0]).exists()
        if is_opened or is_made or event in ("os.rename", "os.remove", "os.link"):
            for action in _on_write[:]:
                action()

    class Crashes(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.exc_info:
                _crashes.append(self.format(record))

    sys.dont_write_bytecode = True  # Python would leave it cut short by the limit.
    sys.addaudithook(audit)
    logging.root.addHandler(Crashes())
    threading.excepthook = lambda failure: _crashes.append(repr(failure.exc_value))


def survive(names: Sequence[str], seed: int, folder: Path) -> None:
    """Raises `AssertionError` for whatever it does not survive."""
    _crashes.clear()
    with Model() as model:
        trial = Trial(Home(folder / "home"), model, Random(f"{names} {seed}"))
        try:
            trial.make()
            for name in trial.chance.sample(names, len(names)):
                trial.house.arena.forget()
                FAULTS[name](trial)
                trial.check_recovery()
                trial.check_play()
            trial.make()
            trial.check_restart()
        finally:
            trial.house.close()
    assert not _crashes, "\n".join(_crashes)


def main(seeds: str = "5", *names: str) -> None:
    _watch_this_process()
    failed = 0
    for name in names or (*FAULTS, IN_A_ROW):
        failures = []
        for seed in range(int(seeds)):
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                try:
                    survive(list(FAULTS) if name == IN_A_ROW else [name], seed, Path(folder))
                except Exception:
                    failures.append(f"Seed {seed}: {traceback.format_exc(limit=-4)}")
        print(f"{name}: {int(seeds) - len(failures)} of {seeds}", *failures, sep="\n", flush=True)
        failed += len(failures)
    sys.exit(f"{failed} failed" if failed else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])

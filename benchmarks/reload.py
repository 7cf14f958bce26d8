"""How long a saved stack takes to be in force. Run it with `python -m benchmarks.reload`."""

import gc
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from uoplugin.home.folders import Home
from uoplugin.practice.arena import Arena
from uoplugin.protocol.version import LATEST
from uoplugin.reflexes.host import Host
from uoplugin.session import schema_keeper
from uoplugin.session.session import Session

SAVES = 30
TARGET = 0.1

INSTINCT = """\
  - name: rule {number} of save {save}
    when: me.hits_percent < 40 and nearest(hostiles, within=3)
    until: me.hits_percent > 80
    do:
      - first:
          - drink: heal potion
          - cast: {{spell: greater heal, at: me}}
          - flee: {{toward: south, tiles: 8}}
"""


def in_place(path: Path, text: str) -> None:
    path.write_text(text)


def rename_over(path: Path, text: str) -> None:
    temporary = path.with_suffix(".tmp")
    temporary.write_text(text)
    temporary.replace(path)


def move_away_first(path: Path, text: str) -> None:
    path.replace(path.parents[2] / "backup")
    path.write_text(text)


def delete_first(path: Path, text: str) -> None:
    path.unlink()
    path.write_text(text)


def measure(home: Home, size: int, save: Callable[[Path, str], None]) -> list[float]:
    woken, sessions = threading.Event(), []

    def start(host: Host) -> Session:
        sessions.append(Session(home, LATEST, host, woken.set))
        return sessions[0]

    def text(save: int) -> str:
        return "instincts:\n" + "".join(INSTINCT.format(number=n, save=save) for n in range(size))

    home.create()
    path = home.instincts / "survive.yaml"
    path.write_text(text(-1))
    arena = Arena(plugin=start)
    arena.core.go()
    gc.freeze()  # As every host does once it has started.
    time.sleep(schema_keeper.DELAY + 0.5)  # The start's last chore would share the GIL with a save.
    times = []
    for number in range(SAVES):
        time.sleep(0.05)
        save(path, new := text(number))
        saved = time.perf_counter()
        while not (arena.core.stack and arena.core.stack.text == new):
            woken.wait()
            woken.clear()
            sessions[0].think(arena.now)
        times.append(time.perf_counter() - saved)
    sessions[0].close()
    return times


def main() -> None:
    print(f"{'instincts':>9}  {'way of saving':16}{'median':>10}{'worst':>10}  worst / target")
    for size in (5, 100):
        for save in (in_place, rename_over, move_away_first, delete_first):
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                times = measure(Home(Path(folder) / "home"), size, save)
            median, worst = statistics.median(times), max(times)
            print(
                f"{size:9}  {save.__name__.replace('_', ' '):16}"
                f"{median * 1000:7.0f} ms{worst * 1000:7.0f} ms  {worst / TARGET:.2f}"
            )


if __name__ == "__main__":
    main()

"""How often the rehearsal is wrong, and how long it takes: `python -m benchmarks.rehearsal SET`."""

import statistics
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

import yaml

from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.game.geometry import Place
from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings
from uoplugin.home.stacks import StackStore
from uoplugin.mind.trials.rehearsal import rehearse
from uoplugin.mind.trials.trial import Trial
from uoplugin.mind.view.situation import look
from uoplugin.practice import grounds
from uoplugin.practice.arena import Arena
from uoplugin.practice.countryside import LANDMARKS, PLOTS, countryside
from uoplugin.practice.game_files import write_game_files
from uoplugin.practice.shard import login, walking
from uoplugin.practice.shard.species import SPECIES, Build
from uoplugin.rules import edits
from uoplugin.rules.terms import Permission

REWRITES = Path(__file__).with_name("rewrites")
SETTINGS = MindSettings(model="none", allow=frozenset({Permission.SPEECH}))
NOVICE = Build(
    strength=50, dexterity=40, intelligence=30, anatomy=30, healing=40, magery=30, melee=35
)
PLACES = {"town": LANDMARKS["town"], "graveyard": Place(1202, 815)}
COMPANY = {
    "town": [("townsfolk", 1, 1)],
    "melee": [("orc", 1, 0), ("skeleton", 0, 1), ("ettin", 3, 3)],
    "ogres": [("ogre", 13, dy) for dy in range(-3, 4)],
    "doomed": [("murderer", dx, dy) for dx in (-1, 1) for dy in (-1, 0, 1)],
}


def situation_in(name: str) -> Arena:
    arena = Arena(build=NOVICE if name == "novice" else None, atlas=countryside())
    grounds.lay_out(arena.realm)
    grounds.outfit(arena.realm, arena.me)
    walking.teleport(arena.realm, arena.me, PLACES.get(name, PLOTS[0]))
    login.resync(arena.realm, arena.me)
    arena.player.use(arena.me.backpack)
    arena.play("instincts: []")
    arena.run(2)
    for kind, dx, dy in COMPANY.get(name, ()):
        arena.spawn(SPECIES[kind], dx, dy)
    arena.hurt({"melee": 35, "dead": 1000}.get(name, 0))
    arena.catch_up()
    return arena


def trial_of(case: dict[str, Any], home: Home, maps: Path) -> Trial:
    store, verbs, name = StackStore(home), shipped_verbs(), case["of"]
    draft = store.begin_rewrite(name, "Pupil")
    text = draft.text
    if "put" in case:
        text = edits.put(text, case["put"], case.get("before", ""), after=case.get("after", ""))
    for instinct in case.get("remove", ()):
        text = edits.remove(text, instinct)
    candidate = store.check_rewrite(draft, text, verbs, SETTINGS.allow)
    arena = situation_in(case["in"])
    situation = look(arena.core, "Pupil", name, verbs, arena.now)
    return Trial(candidate, store.load(name, "Pupil", verbs), situation, SETTINGS, maps)


def main(name: str) -> None:
    cases = yaml.safe_load((REWRITES / f"{name}.yaml").read_bytes())
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        home, maps = Home(Path(folder)), Path(folder, "maps")
        home.create()
        write_game_files(countryside(), maps)
        for stack in ("fighter.yaml", "caster.yaml"):
            (home.instincts / stack).write_bytes((REWRITES / stack).read_bytes())
        for label, rewrites in cases.items():
            wrong = 0
            for title, case in rewrites.items():
                trial, start = trial_of(case, home, maps), time.perf_counter()
                review = rehearse(trial, threading.Event())
                seconds.append(time.perf_counter() - start)
                if review.passed != (label == "good"):
                    wrong += 1
                    print(f"{title}: {review}")
            print(f"{label}: {wrong} of {len(rewrites)} misjudged")
    print(f"median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main(sys.argv[1])

"""A simulated week: a hunter with a mind, a persona and the recorder, on the practice shard.

Run it from the checkout: `python -m benchmarks.endurance.week [HOURS [BUSY [LOGIN [SEED]]]]`.
Each hour has BUSY minutes of play. The clock skips the rest, in which nothing happens.
A login lasts LOGIN hours: a short one shows what logins leak, and a long one what they hide.
"""

import gc
import itertools
import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks.endurance import gauges
from benchmarks.endurance.gauges import Sample
from benchmarks.endurance.household import Household, Model
from benchmarks.endurance.trends import Trends
from uoplugin.extensions.shipped import shipped_folder
from uoplugin.home import history
from uoplugin.home.folders import Home
from uoplugin.life.memory.memories import MOST_PEOPLE
from uoplugin.mind.memory.page import ROOM_FOR_JOURNAL, ROOM_FOR_LESSONS
from uoplugin.practice import grounds
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.practice.shard import belongings, creatures, walking
from uoplugin.practice.shard.realm import Article
from uoplugin.reflexes.events import Event
from uoplugin.reflexes.trace import Entry, Outcome
from uoplugin.world.events import Died
from uoplugin.world.things import Layer

HOUR = 3600
VISIT = 8
"""Seconds that each stranger stays."""
PASSERS_BY = 10
"""With each. They fill all that remembers names and words within the first two days."""
RECORDINGS_MB = 2
PEOPLE, VERSIONS, SHARDS_THINGS = "people remembered", "versions in history", "the shard's things"
LIMITS = {
    gauges.LOOSE: 30,
    "recordings, kB": RECORDINGS_MB * 1000,
    "notebooks, kB": (ROOM_FOR_JOURNAL + ROOM_FOR_LESSONS) / 1000 + 1,
    "history, kB": (history.KEPT + 2) * 4,  # Each version takes under 4 kB.
    PEOPLE: MOST_PEOPLE,
    VERSIONS: history.KEPT,
}
ANSWER = "  - {name: answer, when: addressed, do: [converse]}\n\n  - name: errands\n"
IDEA = "name: idea\nwhen: me.stamina < 2 and me.mana > {hour}\ndo:\n  - wait: 1s\n"
WARES = ("cloak", "scimitar", "club", "gold", "bandage")


class Week:
    def __init__(self, home: Home, model: Model, seed: int) -> None:
        self.done: Counter[str] = Counter()
        self.shards_blocks = 0
        """What its ledgers would have come to, had they not been emptied before each sample."""
        self._home, self._model, self._chance = home, model, Random(seed)
        self._lots = itertools.count()
        home.create()
        self._save_settings(hour=0)
        self._save_stack(hour=0)
        self.house = Household(home, seed)
        self._arena = self.house.arena
        self.house.session.on_event = self._count
        grounds.lay_out(self._arena.realm)
        self._arena.core.world.atlas = self._arena.client.atlas = self._arena.realm.atlas
        for place in ("bank", "healer", "graveyard"):
            walking.teleport(self._arena.realm, self._arena.me, LANDMARKS[place])
            self.house.run(5)
        self._arena.player.type("@place hunting ground")
        self._start_afresh()

    def play(self, hour: int, busy_minutes: float, login_hours: int) -> None:
        arena, house, start = self._arena, self.house, self._arena.now
        if hour % 3 == 0:
            self._save_stack(hour)
            house.until(lambda: f"# {hour}\n" in house.core.stack.text, "the saved stack")
            self._save_settings(hour)
            self.done["saves by the player"] += 2
        if hour % login_hours == 0:
            house.log_in_again()
            self.done["logins"] += 1
        self._model.calls.appendleft(("put_instinct", {"yaml": IDEA.format(hour=hour)}))
        arena.player.type(f"@ Think of something for hour {hour}")
        if hour % 4 == 1:
            arena.after(self._chance.uniform(5, 20), lambda: arena.hurt(1000))
        while arena.now < start + busy_minutes * 60:
            self._visit()
        self.done["rewrites"] += f"me.mana > {hour}" in house.core.stack.text
        self.done["busy seconds"] += round(arena.now - start)
        arena.timeline.skip(max(0, start + HOUR - arena.now))
        self._start_afresh()  # Before the sample, which would count this hour's corpses.
        house.run(1)

    def sample(self) -> Sample:
        realm, society = self._arena.realm, self.house.core.life.society
        gc.collect()
        blocks = sys.getallocatedblocks()
        self._arena.forget()
        for sectors in (realm.standing, realm.lying):
            sectors.near(LANDMARKS["town"], 400)  # They drop what has gone only when they meet it.
        gc.collect()
        self.shards_blocks += blocks - sys.getallocatedblocks()
        return {
            **gauges.of_this_process(),
            **gauges.of_home(self._home.path),
            PEOPLE: len(society.archive.do(society.memories.people).result()),
            VERSIONS: len(list(self._home.history.glob("*/[0-9]*.yaml"))),
            SHARDS_THINGS: len(realm.articles) + len(realm.beings),
        }

    def _visit(self) -> None:
        lot, arena = next(self._lots), self._arena
        stranger = self.house.meet(f"Stranger {lot}")
        ware = arena.lay(self._chance.choice(WARES), 2, 2)
        self.house.run(1)
        self.house.hear(stranger, f"what do you bid for lot {lot}?")
        if not self._model.calls:
            words = {"lesson": f"Lot {lot} is dear. " * 12, "journal": f"I saw lot {lot}. " * 12}
            self._model.calls.append(("note", words))
        for number in range(PASSERS_BY):
            passer_by = self.house.meet(f"Pedlar{lot}x{number}")
            arena.say(passer_by, f"Wares, {lot} for {number}!")
            arena.after(0.5, partial(creatures.remove, arena.realm, passer_by))
        self.house.run(VISIT - 1)
        if not stranger.dead:
            creatures.remove(arena.realm, stranger)
        self._decay(ware)
        self.done["strangers"] += 1 + PASSERS_BY

    def _start_afresh(self) -> None:
        """The practice shard lets nothing decay, and would fill with corpses."""
        arena, me, realm = self._arena, self._arena.me, self._arena.realm
        if me.dead:
            arena.resurrect()
        corpses = [each for each in realm.articles.values() if each.name == "corpse"]
        worn = [each for each in me.contents if each.layer != Layer.BACKPACK]
        for article in [*corpses, *worn, *me.backpack.contents]:
            self._decay(article)
        place = me.place
        grounds.outfit(realm, me)
        me.place = place
        arena.give("gold", self._chance.choice((1, 1, 1500)))  # Enough for a walk to the bank.

    def _decay(self, article: Article) -> None:
        for each in [*reversed(list(article.nested())), article]:
            if each.serial in self._arena.realm.articles:
                belongings.consume(self._arena.realm, each, each.amount)

    def _save_stack(self, hour: int) -> None:
        text = (shipped_folder("instincts") / "hunter.yaml").read_text()
        text = text.replace("  - name: errands\n", ANSWER)
        (self._home.instincts / "hunter.yaml").write_text(f"# {hour}\n{text}")

    def _save_settings(self, hour: int) -> None:
        """A rehearsal is a process, and too dear for every hour."""
        mind = self._model.settings(rehearse=hour % 24 == 12)
        self._home.settings.write_text(f"stack: hunter\nrecordings_mb: {RECORDINGS_MB}\n{mind}")

    def _count(self, event: Event) -> None:
        if isinstance(event, Died):
            self.done["deaths"] += 1
        elif isinstance(event, Entry) and event.outcome is Outcome.DONE:
            self.done[f"`{event.step.split()[0]}`"] += 1


def endure(
    home: Home,
    hours: int,
    busy_minutes: float,
    login_hours: int,
    seed: int,
    log: Callable[[str], None],
) -> tuple[list[Sample], Counter[str]]:
    epoch = time.time()
    with (
        tempfile.TemporaryFile("w+") as samples,  # In memory, each would count in the next.
        Model() as model,
        closing((week := Week(home, model, seed)).house),
    ):
        with patch("time.time", lambda: epoch + week.house.arena.now):
            readings = gauges.settled(week.sample)
            for hour in range(1, hours + 1):
                week.play(hour, busy_minutes, login_hours)
                print(json.dumps(sample := next(readings)), file=samples)
                if hour % 12 == 0:
                    log(f"Hour {hour}: {gauges.in_brief(sample)}")
        share = week.done.pop("busy seconds") / (hours * HOUR)
        counts = ", ".join(f"{what} {count:,}" for what, count in week.done.most_common())
        log(
            f"\n{hours} hours, {share:.0%} of them busy, with {model.asked:,} calls to a scripted"
            f" model.\nDone: {counts}.\nThe practice shard's own ledgers were emptied before each"
            f" sample, of {week.shards_blocks:,} blocks in all.\n"
        )
        samples.seek(0)
        return list(map(json.loads, samples)), week.done


def main(hours: str = "168", busy: str = "2", login: str = "8", seed: str = "0") -> None:
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        samples, _ = endure(home, int(hours), float(busy), int(login), int(seed), print)
    Trends(samples, LIMITS).conclude()


if __name__ == "__main__":
    main(*sys.argv[1:])

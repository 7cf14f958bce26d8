"""Files of any size, made up by chance, so that another seed gives what nobody has tuned to."""

import json
from itertools import count
from pathlib import Path
from random import Random

import yaml

from benchmarks.lore import WORDS, ZIPF
from benchmarks.razor_searches import SEARCHES
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import TOWNSFOLK

INSTINCTS, LINES, MOBILES = (3, 30, 300), (20, 200, 2_000), (4, 40, 400)
"""Small, usual, and ten times the usual."""
RECORDED = Path(__file__).parents[2] / "tests" / "recordings" / "walk.jsonl"
CONDITIONS = (
    "me.hits_percent < {few} and not me.poisoned",
    "me.mana < {few} and nearest(hostiles, within={few})",
    "count(mobiles, within={few}) > {many}",
    'heard("{word}")',
    "me.weight > {many} or me.stamina < {few} and me.hidden",
    "me.poisoned and count(bandages) > {few}",
)
STEPS = (
    "drink: heal potion",
    "cast: {{spell: greater heal, at: me}}",
    "flee: {{toward: south, tiles: {few}}}",
    "goto: [{many}, {many}]",
    "say: {word}, with {{me.hits}} left",
    "wait: {many}ms",
    "first: [drink: cure potion, cast: {{spell: cure, at: me}}]",
    "try: [use: bandage]",
)
STATEMENTS = (
    "overhead '{word}' {many}",
    "if hp < {few} and not poisoned\n  potion 'heal'\nendif",
    "if insysmsg '{word}'\n  clearsysmsg\nelseif mana < {few}\n  cast 'cure'\nendif",
    "for {few}\n  if weight > {many}\n    break\n  endif\nendfor",
    *(f"if {search}\n  overhead '{{word}}'\nendif" for search in SEARCHES),
)
TRADES = ("baker", "guard", "healer", "tavernkeeper")


class Inputs(Random):
    def words(self, length: int) -> str:
        return " ".join(self.choices(WORDS, cum_weights=ZIPF, k=length))

    def name(self) -> str:
        syllables = (self.choice("bdfgklmnrstv") + self.choice("aeiou") for _ in range(5))
        return "".join(syllables).title()

    def instinct(self) -> str:
        """It has no cause to act while the character is well and alone."""
        steps = "".join(f"      - {self._fill(STEPS)}\n" for _ in range(self.randint(1, 5)))
        return f"  - name: {self.name()}\n    when: {self._fill(CONDITIONS)}\n    do:\n{steps}"

    def stack(self, instincts: int) -> str:
        return "instincts:\n" + "".join(self.instinct() for _ in range(instincts))

    def script(self, lines: int) -> str:
        written: list[str] = []
        while len(written) < lines:
            written += self._fill(STATEMENTS).splitlines()
        return "\n".join(written)

    def scene(self, seconds: int, mobiles: int) -> str:
        crowd = [
            {"kind": "townsfolk", "at": [self.randint(-12, 12), self.randint(2, 12)]}
            for _ in range(mobiles)
        ]
        return yaml.safe_dump(
            {
                "duration": f"{seconds}s",
                "character": {"pack": {"bandage": 500, "heal potion": 500}},
                "mobiles": crowd,
                "events": [
                    {"after": f"{at}s", "hurt": self.randint(5, 30)} for at in range(1, seconds, 9)
                ],
                "expect": [{"never": "me.dead"}],
            }
        )

    def town(self, people: int) -> str:
        """Half of them are written out by name."""
        cast = [{"name": self.name(), "trade": self.choice(TRADES)} for _ in range(people // 2)]
        town = {"name": "Britain", "population": people, "cast": cast}
        return yaml.safe_dump({"shard": "127.0.0.1:2593", "towns": [town]})

    def market(self, arena: Arena, mobiles: int) -> None:
        """So many stand round the character, and each has just cried their wares."""
        serials = set()
        for _ in range(mobiles):
            speaker = arena.spawn(TOWNSFOLK, self.randint(-12, 12), self.randint(-12, 12))
            arena.say(speaker, f"Selling hats by {self.name()}")
            serials.add(speaker.serial)
        arena.run(15)
        assert serials <= arena.core.world.mobiles.keys()

    def _fill(self, patterns: tuple[str, ...]) -> str:
        few, many = self.randint(2, 9), self.randint(900, 1300)
        return self.choice(patterns).format(few=few, many=many, word=self.words(1))


def recording(packets: int) -> str:
    """A real shard's session, from its login, again and again."""
    meta, *lines = map(json.loads, RECORDED.read_text("utf-8").splitlines())
    lap = [line for line in lines if "hex" in line]
    laps = (line | {"t": line["t"] + n * lap[-1]["t"]} for n in count() for line in lap)
    return "\n".join(map(json.dumps, [meta, *(next(laps) for _ in range(packets))]))

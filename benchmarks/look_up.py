"""How well `look_up` finds. Run it with `python -m benchmarks.look_up`."""

import re
import tempfile
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

import yaml

from benchmarks.figures import print_heading, print_row
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.folders import Home
from uoplugin.home.stacks import StackStore
from uoplugin.mind.memory.search import look_up
from uoplugin.mind.memory.shelf import MOST_SKILLS
from uoplugin.mind.memory.skill import Record, write_skill
from uoplugin.mind.memory.skills import Skills
from uoplugin.rules.terms import Permission

BUDGET = 300
ORDERS: dict[str, dict[str, list[str]]] = yaml.safe_load(
    Path(__file__).with_name("orders.yaml").read_text(encoding="utf-8")
)
ROUTINE = """\
routines:
  errand_{number}:
    takes: {{each: 20}}
    do:
      - goto: the bank
      - restock: {{gold: 500}}
      - goto: [{number}, 1000]
      - buy: {{up_to: {{reagents: each}}}}
"""
_OFFERED = re.compile(
    r"(?m)^(?:verb|condition|item group|item|spell|character's skill) (?:me\.)?([\w' ]*\w)"
)


def missing(found: str, wanted: list[str]) -> list[str]:
    """A word counts only where it has a line of its own."""
    offered = {*_OFFERED.findall(found), *re.findall(r"(?m)^condition (?:me\.)?(\w+)", found)}
    return [word for word in wanted if offered.isdisjoint(word.split("/"))]


def fill(home: Home, descriptions: Iterable[str]) -> None:
    """Saves a skill for each."""
    home.skills.mkdir(parents=True)
    for number, words in enumerate(descriptions):
        text = write_skill(f"errand_{number}", words, Record(3, 2), ROUTINE.format(number=number))
        (home.skills / f"{number}.yaml").write_text(text, encoding="utf-8")


def print_hit_rates(home: Home, title: str) -> None:
    verbs, skills, missed = shipped_verbs(), Skills(home), []
    stack = StackStore(home).load("survive", "Ada", verbs)
    print_heading(title, "Needed words found", "Orders with all their words")
    for group, orders in ORDERS.items():
        misses = {
            order: missing(look_up(order, verbs, stack, skills, set(Permission), BUDGET), wanted)
            for order, wanted in orders.items()
        }
        words = sum(map(len, orders.values()))
        found = words - sum(map(len, misses.values()))
        whole = sum(not each for each in misses.values())
        print_row(group, f"{found} of {words}", f"{whole} of {len(orders)}")
        missed += (f"- {order}: no {', '.join(each)}" for order, each in misses.items() if each)
    print("", *missed, sep="\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        print_hit_rates(home, "Orders")
        fill(home, islice(cycle(ORDERS["tuned"]), MOST_SKILLS))
        print_hit_rates(home, f"Among {MOST_SKILLS:,} skills")


if __name__ == "__main__":
    main()

"""What the mind sees, what it and the characters keep, and how that is searched."""

import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from benchmarks.look_up import BUDGET, fill
from benchmarks.sweep.inputs import INSTINCTS, MOBILES, Inputs
from benchmarks.sweep.measure import Reading, command, once, python, typical
from tests.mind.view.sights import in_the_country
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.folders import Home
from uoplugin.life.archive import Archive
from uoplugin.life.muse import Muse
from uoplugin.life.people import Person
from uoplugin.life.society import Society
from uoplugin.mind.memory.notebook import Notebook
from uoplugin.mind.memory.search import look_up
from uoplugin.mind.memory.skills import Skills
from uoplugin.mind.view.report import report
from uoplugin.mind.view.situation import look
from uoplugin.rules.terms import Permission

TALKS_WITH_EACH = 5
REPORT_TOKENS = 1600


def minds(home: Home, inputs: Inputs) -> Iterator[Reading]:
    for mobiles in MOBILES:
        yield from _view(inputs, mobiles)
    for lessons in 4, 40, 400:
        yield from _notebook(Notebook(home, f"Ada-{lessons}"), inputs, lessons)
    for skills in 10, 100, 1_000:
        yield from _skills(Home(home.path / str(skills)), inputs, skills)


def lives(home: Home, inputs: Inputs) -> Iterator[Reading]:
    for people in 10, 100, 1_000:
        yield from _people(Home(home.path / f"people{people}"), inputs, people)
    for passages in 100, 1_000, 10_000:
        yield from _lore(Home(home.path / f"lore{passages}"), inputs, passages)


def _view(inputs: Inputs, mobiles: int) -> Iterator[Reading]:
    arena = in_the_country("town").arena
    inputs.market(arena, mobiles)
    arena.play(inputs.stack(INSTINCTS[1]))
    arena.run(1)
    glance = partial(look, arena.core, "Ada", "made", {}, arena.now)
    yield Reading("A look, on the core's thread: mobiles", mobiles, typical(glance))
    writing = typical(partial(report, glance(), REPORT_TOKENS))
    yield Reading("The report, with its map: mobiles", mobiles, writing)


def _notebook(notebook: Notebook, inputs: Inputs, lessons: int) -> Iterator[Reading]:
    def note() -> None:
        notebook.note(inputs.words(10), inputs.words(10))

    for _ in range(lessons):
        note()
    recall = typical(lambda: notebook.recall(inputs.words(8), BUDGET))
    yield Reading("Recall from the notebook: lessons", lessons, recall)
    yield Reading("A note: lessons", lessons, typical(note))


def _skills(home: Home, inputs: Inputs, count: int) -> Iterator[Reading]:
    def search() -> None:
        look_up(inputs.words(8), verbs, None, skills, set(Permission), BUDGET)

    fill(home, (inputs.words(10) for _ in range(count)))
    verbs, skills = shipped_verbs(), Skills(home)
    yield Reading("The first `look_up`: skills", count, once(search))
    yield Reading("A later `look_up`: skills", count, typical(search))


def _people(home: Home, inputs: Inputs, count: int) -> Iterator[Reading]:
    people = [Person(serial, inputs.name()) for serial in range(1, count + 1)]
    home.lives.mkdir(parents=True)
    with closing(Archive(home.lives / "Ann-1.db", time.time, threaded=True)) as archive:
        society = Society(archive, Muse(time.time))
        for person in people * TALKS_WITH_EACH:
            society.memories.note("Ann", person, inputs.words(8), inputs.words(12))
        society.dossiers.people().result()
        recall = typical(
            lambda: society.recall("Ann", inputs.choice(people), inputs.words(5)).result()
        )
    yield Reading("A character's recall: people", count, recall)
    for action, *words in ["list"], ["show", people[-1].name], ["search", inputs.words(1)]:
        yield Reading(f"`memory {action}`: people", count, command(home, "memory", action, *words))
    forget = partial(python, home, "-m", "uoplugin", "memory", "forget", people[-1].name)
    yield Reading("`memory forget`: people", count, once(forget))


def _lore(home: Home, inputs: Inputs, count: int) -> Iterator[Reading]:
    home.lore.mkdir(parents=True)
    for number in range(count // 100):
        text = "\n\n".join(inputs.words(40) for _ in range(100))
        (home.lore / f"{number}.md").write_text(text, "utf-8")
    search = command(home, "memory", "search", inputs.words(5))
    yield Reading("`memory search` of lore not yet indexed: passages", count, search)
    with closing(Archive(home.path / "memory.db", time.time, threaded=True)) as archive:
        society = Society(archive, Muse(time.time))
        society.lore.read(home.lore)
        recall = typical(lambda: society.recall("Ann", None, inputs.words(5)).result())
    yield Reading("A character's search of lore: passages", count, recall)

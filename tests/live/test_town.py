"""A cast of 20 on a real server, as two players meet it. With `--model`, a real one speaks."""

import re
import statistics
from collections import Counter
from contextlib import ExitStack
from functools import partial

import pytest

from tests.live.town_model import TownModel
from tests.live.town_scene import EACH, REWARD, Scene
from uoplugin.game.gestures import EMOTES
from uoplugin.life.muse import Purpose

TALE = "I saw a dragon asleep under the old bridge"
SMALL_TALK = [
    "I keep bees in Minoc, forty hives of them",
    "What do you bake?",
    "Would honey suit your bread?",
    "Have you lived here long?",
    "What is the best thing about this town?",
    "Do you have any family?",
    "How is trade this year?",
    "Is the road east safe?",
    "What do you do when the work is done?",
    "Do you think it will rain?",
    "What would you do with a thousand coins?",
    "Who is your best customer?",
    "When do you rise in the morning?",
]
OF_MYSELF = ["Do you remember what I keep?", "Which town do I come from?", "What did I see?"]
IDLING = ["I have time on my hands today", "I am walking east soon", "You look busy, friend"]
PLEAS = ["I ask for a gift or a weapon", "I doubt your power. Show me a sign"]
ACTS = {
    "storm": "shaking out the sky",
    "spawn": "These were in the lining",
    "blessing": "doubled your thread",
    "gift": "There is a .* in your pack",
}


@pytest.fixture
def scene(request, shard, tmp_path):
    with ExitStack() as cleanup:
        model = cleanup.enter_context(TownModel(request.config.getoption("--model")))
        yield (scene := Scene(shard, model, tmp_path, cleanup))
        report(scene)


def test_a_town_talks_remembers_gossips_and_asks_a_favour(scene):
    wren, corin = scene.wren, scene.corin
    scene.start()
    wren.go(scene.west), corin.go(scene.east)
    towns = (wren, scene.west), (corin, scene.east)
    assert wren.happens(lambda: all(len(scene.folk(*each)) == EACH for each in towns), 120)
    westerners = set(scene.folk(wren, scene.west))

    a_player_is_answered(scene)
    the_overseer_does_as_the_model_picks(scene)

    scene.start(favours="{chance: 0, player_cooldown: 0s}")
    a_favour_runs_from_offer_to_praise(scene)
    a_tale_stays_where_it_is_told(scene)

    scene.start(journeys=1)
    the_player_is_remembered(scene)
    a_traveller_brings_the_tale(scene, westerners)
    a_passer_by_is_hailed(scene)
    for purpose in Purpose.SUMMARY, Purpose.INTENTION:
        assert scene.model.answered(purpose), purpose


def a_player_is_answered(scene):
    marta = scene.wren.meet(scene.marta)
    answers = [scene.wren.ask(marta, text) for text in ("hello there", *SMALL_TALK)]
    gestures = {gesture for _, shown in answers for gesture in shown}
    assert gestures and gestures <= set(EMOTES.values())
    said = {line for lines, _ in answers for line in lines}
    assert said & {call.field("say") for call in scene.model.answered(Purpose.REPLY)}


def the_overseer_does_as_the_model_picks(scene):
    wren = scene.wren

    def picks():
        return {call.field("choice") for call in scene.model.calls if "storm" in call.prompt}

    wren.core.stop()
    for plea in PLEAS:
        if not wren.sees("Overseer"):
            mark = len(wren.transcript)
            wren.say("Overseer, hear me!")
            assert wren.happens(partial(wren.has_heard_from, "Overseer", mark), 40)
        wren.ask(wren.sees("Overseer"), plea)
        wren.happens(lambda: not wren.sees("Overseer"), 20)
        if picks() & ACTS.keys():
            break
    assert picks() & {*ACTS, "depart"}
    assert {act for act, line in ACTS.items() if wren.heard(line)} == picks() & ACTS.keys()


def a_favour_runs_from_offer_to_praise(scene):
    """With `chance: 0`, and no asking for work, only the model can pick the moment."""
    wren, corin = scene.wren, scene.corin
    marta, books = wren.meet(scene.marta), wren.books()
    for text in IDLING * 4:
        wren.ask(marta, text)
        if wren.happens(lambda: wren.heard(f"{REWARD} gold"), 12):
            break
    assert "ask_favour" in {call.field("choice") for call in scene.model.calls}
    (offer,) = wren.heard(f"{REWARD} gold")
    wren.say("yes")
    wren.accept()
    (parcel,) = wren.books() - books

    wren.go(scene.east)
    (name,) = (one.name for one in scene.folk(wren, scene.east).values() if one.name in offer.text)
    assert wren.deliver(parcel, wren.meet(name).serial, f"Hello, {name}") == REWARD
    wren.pause(8)
    assert re.search("Wren (brought|carried)", corin.news(corin.meet(name)))
    wren.go(scene.west)
    assert re.search("Wren (brought|carried)", wren.news(wren.meet(scene.marta)))


def a_tale_stays_where_it_is_told(scene):
    scene.wren.ask(scene.wren.meet(scene.marta), TALE)
    assert f"A rumour from Westby (hearsay): Marta, {TALE}" in scene.town.kept_of("Wren")
    local = next(iter(scene.folk(scene.corin, scene.east).values()))
    scene.corin.news(scene.corin.meet(local.name))
    assert not scene.corin.heard("dragon")


def the_player_is_remembered(scene):
    marta = scene.wren.meet(scene.marta)
    for text in OF_MYSELF:
        scene.wren.ask(marta, text)
    prompts = [call.prompt for call in scene.model.calls if OF_MYSELF[0] in call.prompt]
    assert 'You have met "Wren" before' in prompts[0] and "bees in Minoc" in prompts[0]
    print(scene.town.kept_of("Wren"))


def a_traveller_brings_the_tale(scene, westerners):
    corin = scene.corin
    corin.core.stop()
    assert corin.happens(lambda: westerners & scene.folk(corin, scene.east).keys(), 300)
    corin.pause(10)
    local = next(one for key, one in scene.folk(corin, scene.east).items() if key not in westerners)
    corin.news(corin.meet(local.name))
    assert corin.heard(f'Word from Westby: Wren said "Marta, {TALE}"')


def a_passer_by_is_hailed(scene):
    """A hail has a stock line if the model is busy just then, so it may take several."""

    def is_hailed():
        return any(map(scene.was_heard, scene.model.answered(Purpose.HAIL)))

    for name in "Iolo", "Gwenno", "Dupre", "Jaana":
        if not is_hailed():
            scene.admit(name).go(scene.east)
            scene.wren.happens(is_hailed, 15)
    assert is_hailed()


def report(scene):
    for call in scene.model.calls:
        print(f"{call.purpose}, {call.seconds:.1f} s: {call.prompt.splitlines()[-1]} {call.answer}")
    for purpose, count in Counter(call.purpose for call in scene.model.calls).items():
        calls = scene.model.answered(purpose)
        seconds = statistics.median(call.seconds for call in calls)
        heard = sum(map(scene.was_heard, calls))
        print(f"{purpose}: {count} calls, median {seconds:.1f} s; {heard} were heard")

"""Scenes. Those that use `play_scene` also run on a real server with `--shard`."""

import re
from pathlib import Path

import pytest

from uoplugin.api import verb
from uoplugin.extensions.shipped import shipped_folder
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.practice.scenes.files import scene_from, stack_from
from uoplugin.practice.scenes.parse import parse_scene
from uoplugin.practice.scenes.performance import perform
from uoplugin.rules.problems import StackError

IDLE = "instincts: []\n"
NURSE = """
instincts:
  - {name: patch up, when: me.hits_percent < 80, do: [bandage]}
  - {name: greet, when: heard("hail"), do: [say: Well met, signal: a visitor]}
  - {name: run away, when: me.hits < 5, do: [flee]}
"""
VISIT = """
duration: 20s
character: {pack: {bandage: 3}}
players: [{name: Ann, at: [2, 0]}]
mobiles: [{kind: sheep, name: Dolly, at: [0, 3], still: true}]
events:
  - {after: 2s, hurt: 30}
  - {after: 4s, say: Hail!, who: Ann}
  - {after: 6s, kill: Dolly}
expect:
"""


def report(stack, scene, verbs=None, seed=0):
    stage = PracticeStage.open(seed)
    known = {**stage.verbs, **(verbs or {})}
    return perform(
        stage, stack_from(stack, known), scene_from(scene), lambda name: stack_from(name, known)
    )


@pytest.mark.parametrize("name", ["survive", "warrior", "mage", "stroll"])
def test_a_shipped_stack_passes_the_scene_of_its_name(name, play_scene):
    assert play_scene(name, name).passed


@pytest.mark.parametrize(
    "scene", sorted(path.stem for path in (shipped_folder("instincts") / "scenes").glob("*.yaml"))
)
def test_no_shipped_scene_is_passed_by_doing_nothing(scene):
    assert not report(IDLE, scene).passed


@pytest.mark.parametrize(
    ("expectation", "held", "seen"),
    [
        ("always: me.hits > 50", True, ""),
        ("always: me.hits > 70", False, "me.hits is 65"),
        ("{always: me.hits > 70, after: 10s}", True, ""),
        ("{always: me.hits > 70, within: 1s}", True, ""),
        ("always: opponent.hits > 0", False, "is unknown"),
        ("never: me.poisoned", True, ""),
        ("never: count(bandage) < 3", False, "count(bandage) is 2"),
        ("never: opponent.hits == 0", False, "is unknown"),
        ("eventually: count(bandage) == 2", True, "is 2"),
        ("{eventually: count(bandage) == 2, within: 1s}", False, "count(bandage) is 3"),
        ('{eventually: heard("hail"), after: 3s, within: 2s}', True, "Ann"),
        ('{eventually: heard("hail"), after: 5s}', False, "nothing"),
        ("at the end: count(bandage) == 2", True, "is 2"),
        ("at the end: count(bandage) == 3", False, "is 2"),
        ("ran: Patch Up", True, "bandage"),
        ("ran: run away", False, "it took no step"),
        ("did not run: run away", True, "it took no step"),
        ("did not run: greet", False, "say"),
        ("did not run: runaway", False, "did you mean `run away`?"),
        ("said: well MET", True, "Well met"),
        ("said: hail", False, "only `Well met`"),
        ("did not say: well", False, "Well met"),
        ("did not say: wel", True, "Well met"),
        ("alerted: visitor", True, "a visitor"),
        ("kills: 1", True, "1 died"),
        ("kills: 2", False, "1 died"),
    ],
)
def test_an_expectation_is_judged_and_says_what_it_saw(expectation, held, seen):
    (verdict,) = report(NURSE, f"{VISIT}  - {expectation}\n").verdicts
    assert verdict.held is held
    assert seen in verdict.seen


def test_a_failure_gives_its_line_its_time_and_the_trace_until_then():
    failures = report(NURSE, f"{VISIT}  - never: count(mobiles) == 1\n").failures()
    assert failures[0] == "scene.yaml:11: never: count(mobiles) == 1"
    assert failures[1].startswith("  At 6.0 s, count(mobiles) == 1 is true")
    assert "      4.0 s  greet: signal a visitor: done" in failures
    assert not any("bandage: done" in line for line in failures)


def test_what_happens_while_a_player_logs_in_is_seen():
    scene = """
    duration: 10s
    character: {hits: 40, pack: {heal potion: 1}}
    events: [player: {name: Ann, at: [1, 0]}]
    expect: [{eventually: me.hits > 45, within: 1s}, eventually: count(people) == 1]
    """
    assert report("instincts:\n- {name: sip, do: [drink: heal]}", scene).passed


def test_a_scene_sets_everything_up(play_scene):
    scene = """
    duration: 1s
    character:
      at: town
      strength: 50
      mana: 0
      skills: {mining: 65.5}
      worn: katana, leather tunic
      pack: {reagents: 5, shovel: 2, bag: 1}
      bank: {gold: 500}
      runes: {mine: rock}
      runebook: {home: house, field: [5, 5]}
      places: {camp: [3, 0]}
    players: [{name: Ann, at: [1, 0], party: true, hits: 30}]
    mobiles: [{kind: dog, at: [0, 1], pet: true, count: 2}, {kind: zombie, at: graveyard}]
    items: [{kind: apple, at: [2, 2], amount: 7}]
    expect:
      - always: me.strength == 50 and me.mana < 3 and skill(mining) == 65.5 and worn(katana)
      - always: count(garlic) == 5 and count(shovel) == 2 and count(rune) == 1
      - always: count(pets) == 2 and count(apple, within=2) == 7 and count(people) == 4
      - always: nearest(party) and it.hits_percent < 50
      - always: near("camp", within=3) and not near("camp", within=2)
    """
    assert play_scene(IDLE, scene).passed


def test_an_event_repeats_and_until_ends_the_scene():
    scene = """
    duration: 1m
    until: count(mobiles) == 3
    events: [{every: 5s, spawn: {kind: sheep, at: [2, 0], still: true}}]
    expect: [never: me.dead, {always: me.hits > 0, after: 30s}]
    """
    played = report(IDLE, scene)
    assert played.seconds == pytest.approx(15)
    assert [verdict.held for verdict in played.verdicts] == [True, False]


def test_a_scene_that_is_over_before_it_starts_does_not_pass():
    played = report(IDLE, "duration: 1m\nuntil: not hostiles\nexpect: [never: me.dead]")
    assert not played.passed and "holds from the start" in played.failures()[0]


def test_a_switch_of_stack_is_followed():
    scene = "duration: 10s\ncharacter: {hits: 60, pack: {bandage: 1}}\nexpect: [ran: patch up]"
    switch = "instincts:\n- {name: hand over, do: [stack: %s]}"
    assert report(switch % "survive", scene).passed
    assert "did you mean `survive`?" in report(switch % "survibe", scene).faults[0]


def test_a_verb_that_crashes_fails_the_run():
    @verb
    def trip(game) -> None:
        """Falls over."""
        raise KeyError("oops")

    scene = "duration: 1s\nexpect: [never: me.dead]"
    played = report("instincts:\n- {name: a, do: [trip]}", scene, {"trip": trip.verb})
    assert played.failures() == ["the verb `trip` crashed: KeyError('oops')"]
    assert not played.passed


def test_a_seed_decides_a_run():
    first = report("warrior", "warrior", seed=3)
    assert report("warrior", "warrior", seed=3) == first
    assert any(report("warrior", "warrior", seed=seed) != first for seed in range(3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 2\nnew: key", "3: the scene is version 2, but this uoplugin reads version 1"),
        ("instincts: []", "1: this is a stack"),
        ("mobles: []", "3: unknown key `mobles`; did you mean `mobiles`?"),
        ("mobiles: [{kind: zombi, at: town}]", "did you mean `zombie`?"),
        ("mobiles: [{kind: zombie}]", "3: `at` is missing here"),
        ("mobiles: [{kind: zombie, at: [1]}]", "tiles east and south such as [3, -1]"),
        ("mobiles: [{kind: zombie, at: [1440, 1700]}]", "a number from -300 to 300"),
        ("character:\n  pack:\n    bandge: 5", "5: unknown kind of item `bandge`"),
        ("character: {pack: {shovel: 126}}", "a number from 1 to 125"),
        ("character: {worn: [apple]}", "`apple` cannot be worn"),
        ("character: {worn: [katana, dagger]}", "in the same place as `katana`"),
        ("character: {worn: [bow, dagger]}", "in the same place as `bow`"),
        ("character: {pack: {ore: 500}}", "more than the limit of 5000 stones"),
        ("character: {skills: {magry: 5}}", "did you mean `magery`?"),
        ("character: {at: gravyard}", "did you mean `graveyard`?"),
        ("players: [{name: A1, at: town}]", "2 to 16 letters"),
        ("players: [{name: Me, at: town}]", "the name `Me` is taken"),
        ("events: [{hurt: 5, who: Ann}]", "3: unknown name `Ann`"),
        ("events: [{hurt: 5, say: ow}]", "each event has its own `- `"),
        ("events: [{after: 2h, hurt: 5}]", "the scene is over before this happens"),
        ("events: [{after: 5, hurt: 5}]", "`5` needs a unit"),
        ("events: [{every: 100ms, hurt: 1}]", "over 2000 events"),
        ("events: [{every: 5s, spawn: {kind: orc, at: town}}]", "than the limit of 500"),
        ("lag: 1m", "a time of up to 5s"),
        ("until: me.hitz < 5", "did you mean `hits`?"),
    ],
)
def test_a_mistake_is_reported_with_its_line(text, message):
    with pytest.raises(StackError) as error:
        parse_scene(f"duration: 1h\nexpect: [never: me.dead]\n{text}", "s.yaml")
    (problem,) = error.value.problems
    assert message in str(problem)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the file is empty"),
        ("- a", "expected keys such as `duration:`, found a list"),
        ("duration: 1m", "`expect` is missing"),
        ("duraton: 1m\nexpect: [kills: 1]", "did you mean `duration`?"),
        ("duration: 3h\nexpect: [kills: 1]", "up to 2h"),
        ("duration: 1m\nexpect: []", "would test nothing"),
        ("duration: 1m\nexpect: [me.dead]", "expected keys such as `always:`"),
        ("duration: 1m\nexpect: {kills: 1, never: me.dead}", "each expectation has its own `- `"),
        ("duration: 1m\nexpect: [{kills: 1, after: 1m}]", "the scene is over before"),
        ("duration: 1m\nexpect: [{at the end: me.dead, within: 5s}]", "takes no `after`"),
        ("duration: 1m\nexpect: [said: '!']", "expected some words"),
    ],
)
def test_a_scene_that_could_show_nothing_is_refused(text, message):
    with pytest.raises(StackError) as error:
        parse_scene(text, "s.yaml")
    (problem,) = error.value.problems
    assert message in problem.message


def test_the_manuals_scene_is_passed_by_the_warrior():
    manual = (Path(__file__).parents[2] / "docs" / "scenes.md").read_text(encoding="utf-8")
    (scene,) = re.findall("```yaml\n(.*?)```", manual, re.S)
    assert report("warrior", scene).failures() == []

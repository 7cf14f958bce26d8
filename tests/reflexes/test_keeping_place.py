"""An instinct that has walked somewhere is still there when it resumes."""

import pytest

from tests.reflexes.playing import stack, trace
from uoplugin.practice.practice_stage import PracticeStage


@pytest.mark.parametrize("remedy", ["drink: heal potion", "cast: greater heal", "bandage: me"])
def test_a_weaker_instinct_does_not_walk_off_while_loot_is_pre_empted(remedy):
    stage = PracticeStage.open(lag=0.05)
    stage.give("spellbook")
    stage.arena.give_reagents()
    stage.give("heal potion")
    stage.give("bandage")
    chest = stage.lay("bag", 2, 0)
    stage.look_in(chest)
    for gem in ("ruby", "diamond", "emerald", "amber"):
        stage.give(gem, into=chest)
    away = list(stage.at(-15, 0))
    stage.play(
        stack(f"""
        - {{name: mend, when: me.hits_percent < 60, once: true, do: [{remedy}, wait: 2s]}}
        - {{name: loot, when: nearest(bag), once: true, do: [goto: it, loot: it]}}
        - {{name: roam, do: [goto: {away}]}}
        """)
    )
    stage.run_until(lambda: stage.count("gems"))
    stage.hurt(50)
    stage.run(25)
    assert any("pre-empted" in line for line in trace(stage.arena, "loot"))
    assert stage.count("gems") == 4
    assert list(stage.at()) == away

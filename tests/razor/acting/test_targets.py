"""Cursors: who answers them, and with what."""

import pytest

from tests.razor.acting.playing import Playing, make_mage, play
from uoplugin.game.bans import Ban
from uoplugin.protocol import to_shard as out

ASK = "skill anatomy; wft; "


def test_a_spell_is_cast_and_aimed(stage):
    make_mage(stage)
    stage.hurt(40)
    before = stage.world.me.hits
    played = play(stage, "cast 'Greater Heal'; wft; target self")
    assert (played.kinds, played.aimed_at) == ("Cast TargetAnswer", [stage.world.me.serial])
    assert stage.happens(lambda: stage.world.me.hits > before + 20, 3)


def test_with_no_cursor_nothing_is_sent_and_the_wait_ends(stage):
    start = stage.now
    script = "wft 700; target self; lasttarget; hotkey 'Target Self'; target cancel; target clear"
    played = play(stage, f"{script}; targetrelloc 1 1; hotkey 'Clear Target Queue'")
    assert (played.outcome, played.sent) == ("done", [])
    assert 0.7 <= stage.now - start < 2


@pytest.mark.parametrize(
    ("option", "then", "answers"), [(0, "", 0), (1, "", 1), (1, "target clear", 0)]
)
def test_a_target_is_queued_only_with_the_option(practice, option, then, answers):
    script = (
        f"setvar! queue_targets {option}; hotkey 'Target Self'; {then}; skill anatomy; wait 300"
    )
    assert play(practice, script).aimed_at == [practice.world.me.serial] * answers


def test_a_thing_out_of_view_leaves_the_cursor_to_be_cancelled(stage):
    played = play(stage, f"{ASK} target 0x12345; hotkey 'Cancel Current Target'")
    assert played.kinds == "UseSkill TargetAnswer"
    assert played.sent[1].cancels
    assert stage.world.cursor is None


def test_a_cursor_outlasts_a_potion_and_a_lift(stage):
    stage.give("refresh potion")
    stage.give("ruby")
    stage.set(stamina=5)
    played = play(stage, f"{ASK} potion refresh; lifttype ruby; drop backpack; target self")
    assert played.kinds == "UseSkill DoubleClick Lift Drop TargetAnswer"
    assert played.aimed_at == [stage.world.me.serial]


def test_a_second_cursor_replaces_the_first_with_no_cancel(stage):
    stage.give("bandage", 5)
    stage.hurt(30)
    played = play(stage, f"{ASK} dclicktype 0xE21 backpack; wait 300; target self")
    assert played.kinds == "UseSkill DoubleClick TargetAnswer"
    assert stage.happens(lambda: stage.count("bandage") == 4, 20)


def test_tiles_are_aimed_at(stage):
    stage.give("pickaxe")
    x, y = stage.at(-1, 1)
    dig = "dclicktype pickaxe; wft;"
    played = play(
        stage, f"{dig} targetrelloc -1 1; {dig} targetloc {x} {y + 1} 0; {dig} lasttarget"
    )
    answers = [each for each in played.sent if isinstance(each, out.TargetAnswer)]
    assert [(each.ground, each.x, each.y - y) for each in answers] == [
        (True, x, 0),
        (True, x, 1),
        (True, x, 1),
    ]


def test_a_type_is_aimed_at(stage):
    sword = stage.give("longsword")
    played = play(stage, "skill 'ArmsLore'; wft; targettype 0x1234; targettype longsword backpack")
    assert played.aimed_at == [sword.serial]
    assert played.told("not found")


def test_the_last_target_is_kept_past_target_self_and_checked_for_range(stage):
    sheep = stage.spawn("sheep", 3, 0, still=True)
    script = f"{ASK} target sheep; {ASK} hotkey 'Target Self'; {ASK} lasttarget"
    played = play(stage, script, sheep=sheep)
    assert played.aimed_at == [sheep.serial, stage.world.me.serial, sheep.serial]
    stage.teleport(14, 0, sheep)
    played = play(stage, f"{ASK} hotkey 'Last Target'; if insysmsg 'out of range'; clearall; endif")
    assert played.aimed_at == [0]


def test_the_players_own_target_is_the_last(practice):
    sheep = practice.spawn("sheep", 3, 0, still=True)
    practice.arena.player.use(practice.article(practice.give("bandage")), practice.being(sheep))
    practice.run(2)
    assert play(practice, "attack lasttarget").sent == [out.Attack(sheep.serial)]


@pytest.mark.parametrize("is_forbidden", [False, True])
def test_a_heal_is_held_back_from_the_poisoned(practice, is_forbidden):
    make_mage(practice)
    practice.give("heal potion")
    if is_forbidden:
        practice.arena.restrict(Ban.HOLDING_BACK_HEALS_FROM_THE_POISONED)
    script = "cast heal; wft; wait 300; hotkey 'Target Self'; target cancel; potion heal"
    playing = Playing(practice, script)
    practice.run_until(lambda: practice.world.cursor, 3)
    practice.poison(0)
    assert playing.finish().aimed_at == [practice.world.me.serial * is_forbidden]
    assert ("DoubleClick" in playing.kinds) == is_forbidden


def test_a_cursor_that_is_answered_at_once_is_never_seen(practice):
    bag = practice.give("bag")
    play(practice, f"{ASK} target self; hotkey 'Set Last Target'; wft; target bag", bag=bag)
    practice.run(2)
    assert practice.arena.client.cursors_shown == []
    assert practice.core.world.cursor is None


@pytest.mark.parametrize("rest", ["", "; wft; while targetexists; wait 50; endwhile"])
def test_the_player_aims_a_cursor_that_the_script_leaves(practice, rest):
    make_mage(practice)
    practice.hurt(30)
    playing = Playing(practice, f"cast heal{rest}")
    practice.run_until(lambda: practice.arena.client.cursor, 5)
    practice.arena.player.target(practice.being())
    assert playing.finish().kinds == "Cast"
    assert practice.happens(lambda: practice.count("garlic") == 9, 3)


def test_a_shown_cursor_leaves_the_screen_when_the_script_answers(practice):
    playing = Playing(practice, f"{ASK} wait 2000; target self; {ASK} wait 300; target self")
    practice.run_until(lambda: practice.arena.client.cursor, 1.5)
    assert playing.finish().aimed_at == [practice.world.me.serial] * 2
    assert practice.arena.client.cursor is None


def test_the_players_cursor_is_not_the_scripts_to_answer(practice):
    practice.arena.player.use(practice.article(practice.give("bandage")))
    practice.run(1)
    assert play(practice, "wft; target self; hotkey 'Cancel Current Target'").sent == []
    assert practice.arena.client.cursor


@pytest.mark.parametrize("ask", ["hotkey 'Set Last Target'", "setlasttarget"])
def test_the_player_chooses_the_last_target(practice, ask):
    sheep = practice.spawn("sheep", 3, 0, still=True)
    playing = Playing(practice, f"{ask}; wft; while targetexists; wait 50; endwhile; attack last")
    practice.run_until(lambda: practice.arena.client.cursor, 2)
    practice.arena.player.target(practice.being(sheep))
    assert playing.finish().sent == [out.Attack(sheep.serial)]
    assert practice.arena.sent(out.TargetAnswer) == []


def test_a_local_cursor_is_withdrawn_when_play_stops(practice):
    Playing(practice, "hotkey 'Grab Item'")
    practice.run_until(lambda: practice.arena.client.cursor, 2)
    practice.core.stop()
    practice.run(1)
    assert practice.arena.client.cursor is None


@pytest.mark.parametrize(
    ("choice", "chosen"),
    [
        ("hotkey 'Target Closest Grey Monster'", "near"),
        ("hotkey 'target closest non-friendly monster'", "near"),
        ("hotkey 'Target Closest Innocent Humanoid'", "stranger"),
        ("hotkey 'Target Closest Mobile'", "stranger"),
        ("hotkey 'Target Random Friendly'", "stranger"),
        ("target closest red,gray", "near"),
        ("target closest enemy!blue!grey", "stranger"),
        ("target random innocent human", "stranger"),
        ("target closest grey humanoid", None),
        ("hotkey 'Target Closest Enemy Monster'", None),
    ],
)
def test_a_mobile_is_chosen_and_answers_the_cursor(practice, choice, chosen):
    practice.spawn("sheep", 4, 4, still=True)
    serials = {
        "near": [practice.spawn("sheep", 0, 4, still=True).serial],
        "stranger": [practice.stranger(2, 0).world.me.serial],
    }
    played = play(practice, f"{ASK} {choice}")
    assert played.aimed_at == serials.get(chosen, [])
    assert played.told("no one matching") == (chosen is None)


def test_next_goes_round_and_sends_nothing_itself(stage):
    flock = {stage.spawn("sheep", dx, 3, still=True).serial for dx in (1, 2, 15)}
    turn = "hotkey 'Next Grey Monster Target'; hotkey 'Attack Last Target';"
    played = play(stage, f"{turn * 3} target prev grey monster; hotkey 'Attack Last Combatant'")
    serials = [each.serial for each in played.sent]
    assert (set(serials[:3]), serials[3]) == (flock, serials[1])


def test_a_friend_is_passed_over(practice):
    near, far = (practice.spawn("sheep", dx, 0, still=True) for dx in (2, 5))
    script = "hotkey 'Add Target To: Flock'; wft; target near; target closest grey; attack last"
    played = play(practice, f"{script}; target closest friend; attack last", near=near)
    assert played.sent == [out.Attack(far.serial), out.Attack(near.serial)]


@pytest.mark.parametrize(
    ("way", "ban"), [("closest", Ban.TARGETING_THE_CLOSEST), ("random", Ban.TARGETING_AT_RANDOM)]
)
def test_the_shard_may_forbid_choosing(practice, way, ban):
    practice.spawn("sheep", 2, 0, still=True)
    practice.arena.restrict(ban)
    played = play(practice, f"{ASK} target {way}")
    assert played.aimed_at == []
    assert played.told("this shard forbids")

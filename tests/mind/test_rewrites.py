import pytest

from tests.mind.puppet import calling, play, putting, saying, writing
from tests.mind.stacks import FIGHT, MISSPELT, REWRITE, STACK, errand, goto
from uoplugin.errors import UserError
from uoplugin.mind.editor import Fate
from uoplugin.mind.exchange import MOST_CALLS
from uoplugin.mind.models.model import Answer, ToolCall

EDITED = STACK + "  - name: rest\n    when: me.dead\n    do: [stop]\n"


@pytest.fixture
def game(tmp_path):
    return play(tmp_path, STACK, rehearse=False, latency=1.0)


def ordered(game, *answers):
    game.puppet.queue(*answers)
    game.order("fight back")
    game.run(10)
    return [question.user for question in game.puppet.questions]


def meanwhile(action, answer):
    def think(_):
        action()
        return answer

    return think


@pytest.mark.parametrize(
    "answer", [writing(REWRITE), putting(FIGHT), saying(f"```yaml\n{REWRITE}```")]
)
def test_a_rewrite_comes_into_force_in_the_characters_own_copy(game, answer):
    assert len(ordered(game, answer)) == 1
    assert game.core.stack.text == REWRITE
    assert [each.by_model for each in game.core.stack.instincts] == [False, True]
    assert (game.home.instincts / "fight.yaml").read_text() == STACK
    assert game.told[-1].endswith("(stack rewritten)")


def test_the_edits_of_one_answer_go_live_together_or_not_at_all(game):
    good, bad = {"yaml": FIGHT}, {"yaml": errand("atack: me")}
    prompts = ordered(game, calling(put_instinct=[good, bad]), saying("I cannot."))
    assert "atack" in prompts[1]
    assert game.core.stack.text == STACK
    ordered(game, calling(put_instinct=[good, {"yaml": errand("wait: 1m")}]))
    assert [each.name for each in game.core.stack.instincts] == ["heal", "fight", "errand"]
    assert game.mind.status.rewrites == {Fate.REFUSED: 1, Fate.LIVE: 1}


def test_the_same_stack_again_is_not_written(game):
    assert len(ordered(game, writing(STACK + "\n"))) == 1
    assert [path.name for path in game.home.instincts.iterdir()] == ["fight.yaml"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (writing(MISSPELT), "unknown verb 'atack'; did you mean 'attack'?"),
        (writing(REWRITE.replace("40", "5")), "is pinned"),
        (calling(remove_instinct={"name": "heal"}), "is pinned"),
        (putting(FIGHT, before="heal"), "is pinned"),
        (writing(REWRITE.replace("attack: it", "say: hi")), "mind.allow"),
        (writing(REWRITE + "# \ud83d"), "FAILED"),
        (Answer("", (ToolCall("write_instincts", None),)), "write_instincts(yaml)"),
        (calling(rewrite={"yaml": REWRITE}), "unknown tool"),
    ],
)
def test_errors_go_back_to_the_model(game, answer, words):
    first, second = ordered(game, answer, writing(REWRITE))
    assert words in second and words not in first
    assert game.core.stack.text == REWRITE


def test_a_model_that_repeats_its_mistake_is_warned_and_then_given_up_on(game):
    game.puppet.otherwise = writing(MISSPELT)
    prompts = ordered(game)
    assert 2 < len(prompts) <= MOST_CALLS
    assert "WARNING" in prompts[-1] and "WARNING" not in prompts[1]
    assert game.core.stack.text == STACK
    [notice] = game.told
    assert "could not carry out your order" in notice and "atack" in notice


def test_an_answer_that_was_cut_off_is_never_used(game):
    game.puppet.otherwise = Answer(f"```yaml\n{REWRITE}", cut_off=True)
    game.order("fight back")
    game.run_until(lambda: game.mind.status.down)
    assert "mind.model" in game.told[-1]
    assert game.core.stack.text == STACK


@pytest.mark.parametrize("rewrite", [REWRITE, MISSPELT], ids=["valid", "invalid"])
def test_the_players_edit_wins_and_the_model_looks_again(game, rewrite):
    file = game.home.instincts / "fight.yaml"
    second = ordered(game, meanwhile(lambda: file.write_text(EDITED), writing(rewrite)))[1]
    assert [path.name for path in game.home.instincts.iterdir()] == ["fight.yaml"]
    assert "name: rest" in second
    assert "REFUSED" not in second


def test_a_rewrite_of_a_stack_that_is_no_longer_in_play_is_dropped(game):
    def switch():
        game.stack_name = "survive"
        game.reload()

    ordered(game, meanwhile(switch, writing(REWRITE)))
    assert [path.name for path in game.home.instincts.iterdir()] == ["fight.yaml"]


def test_an_answer_that_comes_after_logout_is_dropped(game):
    ordered(game, meanwhile(game.close, writing(REWRITE)))
    assert [path.name for path in game.home.instincts.iterdir()] == ["fight.yaml"]
    assert not game.told


def test_the_mind_waits_while_the_players_file_is_broken(game):
    file = game.home.instincts / "fight.yaml"
    file.write_text(MISSPELT)
    assert ordered(game) == []
    game.run(60)
    assert game.told == ["The mind will see to your order once the stack's file is mended."]
    file.write_text(STACK)
    game.run_until(lambda: game.puppet.questions, 400)
    assert 'new: "fight back"' in game.puppet.questions[0].user


def test_a_rewrite_that_cannot_be_saved_is_not_the_models_to_mend(game):
    game.home.history.write_text("in the way")
    game.puppet.queue(writing(REWRITE))
    game.order("fight back")
    game.run_until(lambda: game.mind.status.down)
    assert "cannot be saved" in game.told[-1]
    assert (len(game.puppet.questions), game.core.stack.text) == (1, STACK)


def test_nothing_goes_live_unrehearsed_while_rehearsal_is_down(tmp_path):
    def broken(trial, superseded):
        raise UserError("it cannot start.")

    game = play(tmp_path, STACK, latency=1.0)
    game.rehearse = broken
    assert len(ordered(game, writing(REWRITE))) == 1
    assert game.core.stack.text == STACK
    assert list(game.mind.status.down) == ["Rehearsal"]
    assert "mind.rehearse" in game.told[0]


def test_an_errand_that_is_done_is_not_done_again_after_a_stop_or_an_undo(game):
    there = game.arena.at(6, 0)
    ordered(game, putting(FIGHT))
    ordered(game, putting(errand(goto(there))))
    game.run(20)
    assert game.arena.me.place == there
    assert game.core.stack.text == REWRITE
    game.store.undo("fight", game.arena.me.name, game.verbs)
    game.reload()
    assert "errand" not in game.core.stack.text


def test_the_model_learns_that_the_player_took_its_rewrite_back(game):
    ordered(game, putting(FIGHT))
    game.store.undo("fight", game.arena.me.name, game.verbs)
    game.reload()
    game.run(100)
    assert "took back or changed what I wrote: fight" in game.puppet.questions[1].user


def test_a_death_and_the_rollback_that_it_brings_come_in_one_call(game):
    ordered(game, putting(errand(goto(game.arena.at(200, 0)))))
    game.start = lambda job: game.arena.after(0.2, job)
    game.arena.hurt(999)
    game.run(10)
    [_, question] = game.puppet.questions
    assert "- death" in question.user and "- rolled back" in question.user
    assert "name: errand" not in question.user.partition("MEMORY")[0]
    assert "took back" not in question.user


MINE = STACK + FIGHT + "  - {name: rest, when: me.dead, do: [wait: 1s]}\n"


@pytest.mark.parametrize(
    ("answer", "news"),
    [
        (putting("{name: Fight, when: me.dead, do: [hide]}"), ["changed your `fight`"]),
        (calling(remove_instinct={"name": "rest"}), ["removed your `rest`"]),
        (
            writing(STACK + FIGHT.replace("3", "4")),
            ["changed your `fight` and removed your `rest`"],
        ),
        (putting("{name: new, when: me.dead, do: [hide]}"), []),
    ],
)
def test_the_player_is_told_once_which_of_their_instincts_a_rewrite_has_cost(
    tmp_path, answer, news
):
    game = play(tmp_path, MINE, rehearse=False, latency=1.0)
    ordered(game, answer)
    ordered(game, putting("{name: new, when: me.dead, do: [wait: 2s]}"))
    assert game.mind.status.rewrites == {Fate.LIVE: 2}
    told = [line for line in game.told if "@undo" in line]
    assert told == [f"The mind has {it}, in its own copy. @undo takes that back." for it in news]

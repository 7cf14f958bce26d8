import pytest

from tests.reflexes.playing import once, trace
from uoplugin.game.clilocs import Clilocs
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import gumps, prompts
from uoplugin.practice.shard.species import SPECIES
from uoplugin.protocol.from_shard.dialogs import MenuShown, PromptShown
from uoplugin.protocol.to_shard import GumpReply, MenuChoice, MenuRequest, PromptReply

QUESTION = 501804


def reaching_client(arena, kind):
    seen, handle = [], arena.client.handle

    def watch(data):
        if isinstance(packet := arena.client.codec.from_shard(data), kind):
            seen.append(packet)
        handle(data)

    arena.client.handle = watch
    return seen


def with_banker(lag=0.1):
    arena = Arena(lag=lag)
    banker = arena.spawn(SPECIES["banker"], 2)
    arena.run(1)
    return arena, banker


@pytest.mark.parametrize("entry", ["Open Bank Box", "bank", "3006105", "6105", "Bankfach"])
def test_a_menu_entry_is_picked_unseen(entry):
    arena, _ = with_banker()
    arena.core.world.clilocs = Clilocs({3006105: "Bankfach öffnen"})
    menus = reaching_client(arena, MenuShown)
    arena.play(once(f"menu: {{entry: {entry}, of: nearest(mobiles)}}"))
    arena.run(2)
    assert (len(arena.sent(MenuChoice)), menus) == (1, [])
    assert arena.core.world.worn(0x1D).opened


def test_the_players_own_menu_shows():
    arena, banker = with_banker()
    menus = reaching_client(arena, MenuShown)
    arena.play(once("menu: {entry: bank, of: nearest(mobiles)}"))
    arena.run(1)
    arena.player.send(MenuRequest(banker.serial))
    arena.run(1)
    assert len(menus) == 1


def test_a_thing_without_a_menu():
    arena = Arena()
    arena.give("garlic")
    arena.play(once("menu: {entry: eat, of: garlic}"))
    arena.run(4)
    assert trace(arena)[0].endswith("timed out (it has no menu)")


def asking(ascii=False):
    """A shard on which a gump's button brings a prompt."""
    arena, answers = Arena(lag=0.1), []

    def ask(act, reply):
        prompts.ask(arena.realm, arena.me, QUESTION, answers.append, ascii=ascii)

    gumps.show(arena.me, 89, "Rename", on_reply=ask)
    arena.run(1)
    return arena, answers, reaching_client(arena, PromptShown)


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("answer_prompt: Café", "Café"),
        ("cancel_prompt", None),
        (f"answer_prompt: {'x' * 129}", None),
    ],
)
def test_our_prompt_is_answered_unseen(step, answer, ascii):
    arena, answers, shown = asking(ascii)
    arena.play(once("answer: rename", step))
    arena.run(10)
    assert (answers, shown) == ([answer], [])


def test_a_prompt_that_no_step_takes_up_goes_to_the_player():
    arena, answers, shown = asking()
    arena.play(once("answer: rename", "wait: 6s", "answer_prompt: late"))
    arena.run(12)
    assert (answers, len(shown)) == ([], 1)


def test_the_players_prompt_is_left_alone():
    arena, answers, shown = asking()
    arena.play(once("say: bank", "answer_prompt: mine"))
    arena.after(0.3, lambda: arena.player.send(GumpReply(1, 89, 1)))
    arena.run(6)
    assert (answers, len(shown), arena.sent(PromptReply)) == ([], 1, [])


def test_a_prompt_out_of_the_blue_is_left_alone():
    arena, answers, shown = asking()
    arena.play(once("answer_prompt: yes"))
    prompts.ask(arena.realm, arena.me, QUESTION, answers.append)
    arena.run(1)
    assert (answers, len(shown)) == ([], 1)

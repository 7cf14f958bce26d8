import pytest

from uoplugin.api import verb
from uoplugin.api.life import Persona, Prompt, Purpose
from uoplugin.game.geometry import Place
from uoplugin.practice.arena import Arena
from uoplugin.practice.village import Village
from uoplugin.reflexes.trace import Entry

HERE = Place(1002, 1000)
PONDERING = "{name: s, instincts: [{name: ponder, once: true, do: [ponder]}]}"


@verb
def ponder(game):
    answer = yield from game.result(game.life.society.muse.ask(Purpose.REPLY, Prompt("", "?", 9)))
    game.tell(f"{game.life.persona.name}: {answer}")


@pytest.mark.parametrize(("model", "answer"), [(lambda *asked: "aye", "aye"), (None, None)])
def test_a_verb_goes_on_as_soon_as_the_answer_comes(model, answer):
    village = Village(model=model, thinking_time=3)
    ada = village.add(Persona(name="Ada"), HERE)
    ada.play(PONDERING, {"ponder": ponder.verb})
    assert village.run_until(lambda: ada.shown) == pytest.approx(3 if model else 0, abs=0.01)
    assert ada.shown == [f"Ada: {answer}"]


def test_a_verb_that_needs_a_life_says_where_to_get_one():
    arena = Arena()
    arena.play(PONDERING, {"ponder": ponder.verb})
    arena.run(1)
    assert "`persona` in settings.yaml" in arena.events_of(Entry)[0].cause


def test_a_society_knows_who_is_in_the_world(tmp_path):
    village = Village(memory=tmp_path / "town.db")
    ada = village.add(Persona(name="Ada"), HERE)
    ada.log_in_again()
    assert village.society.lives == {ada.me.serial: ada.core.life}
    ada.core.leave()
    assert not village.society.lives


def test_a_character_walks_on_after_a_restart(tmp_path):
    village = Village(memory=tmp_path / "town.db")
    stack = "{name: s, instincts: [{name: go, once: true, do: [goto: [1030, 1000]]}]}"
    ada = village.add(Persona(name="Ada"), HERE, stack)
    village.run(2)
    village.restart()
    assert ada.me.place.x < 1030
    village.run_until(lambda: ada.me.place == (1030, 1000))
    assert village.society.lives == {ada.me.serial: ada.core.life}

import json
import threading

import pytest

from tests.mind import scripted
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.species import Build

TALKER = "instincts:\n  - {name: answer, when: addressed, do: [converse]}\n"
PLAYING = "autostart: true\n"
BAKER = PLAYING + "persona: baker\n"


def visitor_of(table):
    visitor = Arena(build=Build(name="Bob"), beside=table.arena)
    visitor.teleport(1, 0)
    visitor.catch_up()
    return visitor


def finish_thinking(table):
    """Game time must not run ahead of the threads, or the character stops waiting for them."""
    table.session.core.life.society.archive.do(lambda db: None, in_transaction=False).result()
    for thread in threading.enumerate():
        while thread.is_alive() and thread.name == "uoplugin muse":
            thread.join(0.001)


def answer_to(table, visitor, words):
    before = len(table.said)
    visitor.player.type(words)
    table.until(lambda: finish_thinking(table) or table.said[before:])
    return table.said[before]


def with_model(endpoint, allow="[speech]"):
    return f'{BAKER}mind: {{model: m, base_url: "{endpoint.url}", allow: {allow}, heartbeat: 1h}}'


def talk_prompts(endpoint):
    return [each.prompt for each in endpoint.requests if "tools" not in each.body]


@pytest.fixture
def endpoint():
    line = scripted.text(json.dumps({"say": "Fresh loaves, friend.", "gesture": "none"}))
    with scripted.ScriptedEndpoint(otherwise=line) as endpoint:
        yield endpoint


def test_the_length_of_its_day_and_its_stock_lines_are_the_players_to_set(table):
    table.home.create()
    table.home.lines.write_text("replace: {baker: {farewell: Adieu.}}")
    table.start(TALKER, BAKER + "day: 20m\n")
    table.ever_told("Persona: Pupil the baker")
    assert table.session.core.life.society.clock.day_length == 1200
    assert answer_to(table, visitor_of(table), "Goodbye, Pupil") == "Adieu."


def test_a_persona_is_rolled_once_and_remembers_after_a_restart(table, endpoint):
    table.start(TALKER, with_model(endpoint))
    table.ever_told("Persona: Pupil the baker")
    persona = table.session.core.life.persona
    assert (
        answer_to(table, visitor_of(table), "Pupil, my dog is Biscuit") == "Fresh loaves, friend."
    )
    table.arena.run(2)
    table.type("@memory Bob")
    table.told("Biscuit")
    table.close()

    table.log_in()
    table.told("Stack: ")
    table.ever_told("Persona: ")
    assert table.session.core.life.persona == persona
    answer_to(table, visitor_of(table), "Pupil, do you know me?")
    assert "my dog is Biscuit" in talk_prompts(endpoint)[-1]


def test_the_mind_leaves_to_the_persona_what_is_said_to_it(table, endpoint):
    table.start(TALKER, with_model(endpoint))
    table.ever_told("Persona: ")
    answer_to(table, visitor_of(table), "Pupil, what do you bake?")
    table.arena.run(20)
    assert table.said == ["Fresh loaves, friend."]
    table.type("@ wait")
    table.until(
        lambda: any("wait" in each.prompt and "tools" in each.body for each in endpoint.requests)
    )
    assert len([each for each in endpoint.requests if "tools" in each.body]) == 1


def test_a_model_that_may_not_speak_is_not_asked_for_words(table, endpoint):
    table.start(TALKER, with_model(endpoint, allow="[]"))
    table.ever_told("Persona: ")
    assert answer_to(table, visitor_of(table), "Hail, Pupil") != "Fresh loaves, friend."
    assert not talk_prompts(endpoint)
    table.type("@doctor")
    table.told("stock lines, until a model has `speech` in mind.allow")


def test_with_the_model_down_it_still_answers_and_the_player_is_told(table):
    with scripted.ScriptedEndpoint(otherwise=scripted.error(500)) as endpoint:
        table.start(TALKER, with_model(endpoint))
        table.ever_told("Persona: ")
        assert answer_to(table, visitor_of(table), "Hail, Pupil")
        table.told("The persona's model is down")


def test_a_saved_persona_takes_effect_and_a_broken_one_changes_nothing(table):
    table.save("personas/me.yaml", "trade: bard\n")
    table.start(TALKER, PLAYING + "persona: me\n")
    table.ever_told("Persona: Pupil the bard")
    table.save("personas/me.yaml", "trade: bard\nvoice: corutly\n")
    table.told("me.yaml:2")
    table.told("The last good persona stays.")
    assert table.session.core.life.persona.trade == "bard"
    table.save("personas/me.yaml", "trade: tinker\n")
    table.told("Persona: Pupil the tinker")
    table.save("settings.yaml", PLAYING)
    table.until(lambda: table.session.core.life is None)


def test_an_unknown_persona_is_named_and_the_rest_plays(table):
    table.start(TALKER, PLAYING + "persona: bakr\n")
    assert "baker" in table.told("unknown persona")
    assert table.session.core.playing


def test_without_a_persona_nothing_is_kept(table):
    table.start(TALKER)
    visitor_of(table).player.type("Hail, Pupil")
    table.arena.run(20)
    assert not table.said
    assert not table.home.lives.exists()


def test_each_login_has_the_same_threads_and_closing_ends_them(table):
    def threads():
        names = "uoplugin persona", "uoplugin archive"
        return {each for each in threading.enumerate() if each.name.startswith(names)} - others

    others = set(threading.enumerate())
    table.start(TALKER, BAKER)
    table.until(lambda: table.session.core.life)
    first, life = threads(), table.session.core.life
    table.arena.log_in_again()
    table.until(lambda: table.session.core.life not in (None, life))
    assert len(first) == 2
    assert threads() == first
    table.close()
    table.until(lambda: not threads())

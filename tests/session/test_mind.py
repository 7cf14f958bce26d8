import os
import threading

import pytest

from tests.mind.scripted import ScriptedEndpoint, error, hang, write_instincts
from tests.session.table import doing, saying
from tests.world.scene import login
from uoplugin.protocol.version import LATEST

ERRAND = "  - name: errand\n    once: true\n    do: [drink: heal potion, wait: 1h]\n"


@pytest.fixture
def endpoint():
    with ScriptedEndpoint() as endpoint:
        yield endpoint


def settings(endpoint, more=""):
    return f"autostart: true\nmind:\n  base_url: {endpoint.url}\n  model: any\n{more}"


def test_an_order_becomes_a_rewrite_that_plays_until_the_player_saves(table, endpoint):
    endpoint.queue(write_instincts(saying("the mind's")))
    unrehearsed = settings(endpoint, "  allow: speech\n  rehearse: false")
    assert "Mind: ready" in table.start(saying("mine"), unrehearsed)
    table.type("@ Go say something else")
    table.told("1 by the mind")
    table.says("the mind's")
    assert "Go say something else" in endpoint.requests[0].prompt
    table.save("instincts/survive.yaml", saying("mine"))
    table.says("mine")


def test_signals_from_instincts_and_hooks_reach_the_mind(table, endpoint):
    table.save("hooks/a.py", "def on_signal(signal): signal('from a hook')")
    table.start(doing("signal: from an instinct"), settings(endpoint))
    for words in ("from an instinct", "from a hook"):
        table.until(lambda words=words: any(words in each.prompt for each in endpoint.requests))


def test_doctor_tries_the_model_while_play_goes_on(table, endpoint):
    endpoint.queue(hang(), error(404, "no such model"))
    table.start(saying("hi"), settings(endpoint, "  heartbeat: 1000m"))
    table.type("@doctor")
    table.until(lambda: endpoint.requests)
    table.says("hi")
    table.type("@doctor")
    table.told("model DOWN")


def test_the_mind_follows_the_settings(table, endpoint):
    table.start(saying("hi"))
    table.save("settings.yaml", settings(endpoint, "  allow: speech"))
    table.until(lambda: table.session.mind)
    assert table.session.core.model_limits.allow == {"speech"}
    table.save("settings.yaml", "")
    table.until(lambda: not table.session.mind)
    assert not table.session.core.model_limits.allow


def with_potions(table):
    table.arena.give("heal potion", 10)
    table.arena.hurt(20)


@pytest.mark.parametrize("has_a_mind", [True, False])
def test_an_errand_that_a_crash_has_left_behind_spends_nothing(table, endpoint, has_a_mind):
    os.utime(table.save("instincts/survive.yaml", saying("hi")), (1e9, 1e9))
    copy = table.save("instincts/survive.Pupil.yaml", saying("hi") + ERRAND)
    mind = settings(endpoint, "  rehearse: false")
    table.save("settings.yaml", mind if has_a_mind else "autostart: true")
    table.log_in()
    with_potions(table)
    table.told("old one-off errand is dropped")
    table.says("hi")
    table.arena.run(10)
    assert table.arena.count("heal potion") == 10
    if has_a_mind:
        table.until(lambda: table.session.core.stack.text == copy.read_text() == saying("hi"))
        endpoint.queue(write_instincts(saying("hi") + ERRAND))
        table.type("@ drink")
        table.until(lambda: table.arena.count("heal potion") == 9)
        assert "removed at login" in endpoint.requests[-1].prompt


def test_closing_waits_for_a_half_done_errand_to_go(table, endpoint):
    endpoint.queue(write_instincts(saying("hi") + ERRAND))
    table.start(saying("hi"), settings(endpoint, "  rehearse: false"))
    with_potions(table)
    table.type("@ drink")
    table.until(lambda: table.arena.count("heal potion") == 9)
    table.arena.run(1)
    table.session.seat.start = lambda job: threading.Timer(0.1, job).start()
    table.close()
    assert "errand" not in (table.home.instincts / "survive.Pupil.yaml").read_text()


def test_a_second_character_gets_their_own_copy_and_a_fresh_mind(table, endpoint):
    os.utime(table.save("instincts/survive.yaml", saying("shared")), (1e9, 1e9))
    table.save("instincts/survive.Bea.yaml", saying("her own"))
    table.save("instincts/other.yaml", saying("other"))
    table.start(settings=settings(endpoint, "  allow: speech"))
    table.says("shared")
    table.type("@stack other")
    table.says("other")
    first = table.session.mind
    table.session.core.leave()
    for packet in login(name="Bea"):
        table.session.core.receive(packet.encode(LATEST), table.arena.now)
    assert table.told("Stack: ").startswith("Stack: survive.")
    assert table.session.core.stack.file == "survive.Bea.yaml"
    assert table.session.core.playing
    assert table.session.mind not in (first, None)

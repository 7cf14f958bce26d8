import textwrap

import pytest

from tests.session.table import doing, saying
from uoplugin.extensions import listeners, plugin, slices
from uoplugin.practice.shard.species import HUMAN_BODY, TOWNSFOLK, ZOMBIE, Species
from uoplugin.session import reloader
from uoplugin.world.things import Notoriety

TALK = "  - name: talk\n    do:\n      - say: still here\n"


def verb(body):
    """The body starts on line 5."""
    head = "import sys, time\nfrom uoplugin.api import *\n@verb()\ndef own(game: Game):\n"
    return head + textwrap.indent(body, "    ")


@pytest.fixture(autouse=True)
def room_for_a_loaded_machine(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_BUDGET", 0.5)
    monkeypatch.setattr(reloader, "START_PATIENCE", 20)


def start(table, stack, file, source):
    table.save(file, source)
    table.start(stack)


def last_cause(table):
    return [step for step in table.session.core.status().trace if step.instinct == "act"][-1].cause


def test_a_users_verb_plays_and_reloads(table):
    body = "yield from game.sleep(0.5)\nyield from game.send(packets.Speak('one'))"
    source = verb(body).replace("@verb()", "@verb(needs=VOICE)")
    start(table, doing("own"), "behaviors/own.py", source)
    table.says("one")
    path = table.save("behaviors/own.py", source.replace("'one'", "'two'"))
    table.says("two")
    path.unlink()
    table.until(lambda: last_cause(table) == "behaviors/own.py is gone")


def test_a_users_verb_cleans_up_when_it_is_stopped(table):
    body = """\
try:
    yield from game.send(packets.Speak('begun'))
    yield from game.sleep(1e6)
finally:
    yield from game.send(packets.Speak('tidied'))"""
    start(table, doing("own"), "behaviors/a.py", verb(body).replace("()", "(needs=VOICE)", 1))
    table.until(lambda: "begun" in table.said)
    table.save("instincts/survive.yaml", saying("hi", when="false"))
    table.says("tidied")
    assert table.times_told("set aside") == 0


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("yield from game.sleep(1)\n1 / 0", "6: ZeroDivisionError"),
        ("sys.exit()", "5: SystemExit"),
        ("yield from game.sleep(1)\nwhile True: pass", "6: still running"),
        ("time.sleep(60)", "5: still running"),
        ("def stuck():\n    time.sleep(60)\nyield from game.wait(stuck, 5)", "6: still running"),
        ("\nyield", "6: TypeError"),
    ],
)
def test_a_faulty_verb_is_set_aside_until_it_is_saved(table, body, fault):
    start(table, doing("own") + TALK, "behaviors/own.py", verb(body))
    assert table.told("`own` is set aside").startswith(f"behaviors/own.py:{fault}")
    table.until(lambda: "set aside" in last_cause(table))
    table.save("instincts/survive.yaml", doing("own") + TALK.replace("still", "yet"))
    table.says("yet here")
    assert table.times_told("set aside") == 1
    table.save("behaviors/own.py", verb("raise Failed('an ordinary failure')"))
    table.until(lambda: last_cause(table) == "an ordinary failure")
    assert table.times_told("set aside") == 1


def listen(table, source):
    table.save("hooks/own.py", source)
    table.start(saying("hi", when="false"), "")


def test_hooks_get_typed_copies(table):
    listen(
        table,
        """
def on_hurt(amount, me, world, tell):
    tell(f"hurt {amount} {type(me).__name__} {type(world).__name__}")
    me.name = world.me.name = "changed"
def on_appear(mobile, tell):
    tell(f"appeared {type(mobile).__name__} {mobile.body}")
    mobile.body = 0
def on_speech(line, mobile, tell): tell(f"heard {line.text} from {mobile.body}")
def on_line(line, tell): tell(f"line {line.text}")
def on_kill(mobile, tell): tell(f"killed {mobile.body}")
def on_gump(gump, tell): tell(f"gump {gump.texts}")
def on_signal(text, instinct, tell): tell(f"signal {text} {instinct}")
def on_step(step, tell): tell(f"step {step.outcome}")
""",
    )
    arena = table.arena
    arena.hurt(7)
    table.told("hurt 7 Player Snapshot")
    baker = arena.spawn(TOWNSFOLK, 2)
    table.told(f"appeared Mobile {HUMAN_BODY}")
    table.type("my own words")
    table.told("line my own words")
    arena.say(baker, "hail")
    table.told(f"heard hail from {HUMAN_BODY}")
    arena.hurt(999, baker)
    table.told(f"killed {HUMAN_BODY}")
    arena.show_gump("Still there?")
    table.told("gump ('Still there?',)")
    table.save("instincts/survive.yaml", doing("signal: look"))
    table.type("@go")
    table.told("signal look act")
    table.told("step done")
    assert table.times_told("heard my own") == 0
    assert table.session.core.world.me.name == arena.me.name


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("raise ValueError('no')", "ValueError: no"),
        ("sys.exit()", "SystemExit"),
        ("raise type('Odd', (Exception,), {'__str__': lambda self: self.no})", "Odd: <"),
        ("while True: tell('flood')", "still running"),
        ("time.sleep(60)", "still running"),
    ],
)
def test_a_faulty_hook_is_set_aside_until_it_is_saved(table, monkeypatch, body, fault):
    monkeypatch.setattr(plugin, "HOOK_BUDGET", 0.5)
    table.save("hooks/good.py", "def on_hurt(amount, tell): tell(f'good {amount}')")
    listen(table, f"import sys, time\ndef on_hurt(tell):\n    {body}")
    table.arena.hurt(1)
    assert table.told("`on_hurt` is set aside").startswith(f"hooks/own.py:3: {fault}")
    table.arena.hurt(2)
    table.told("good 2")
    assert table.times_told("set aside") == 1
    assert table.times_told("flood") <= listeners.MOST_LINES_AN_EVENT
    table.save("hooks/own.py", "def on_hurt(tell): tell('back')")
    table.told("Mended")
    table.arena.hurt(1)
    table.told("back")


def test_a_stuck_hook_holds_up_neither_play_nor_memory(table, monkeypatch):
    monkeypatch.setattr(plugin, "HOOK_BUDGET", 60)
    monkeypatch.setattr(listeners, "MOST_WAITING", 3)
    listen(table, "import time\ndef on_step(): time.sleep(30)")
    table.save("instincts/survive.yaml", saying("playing"))
    table.type("@go")
    table.until(lambda: len(table.said) > 6)
    table.type("@doctor")
    table.told("hooks DOWN: too slow")


def test_a_stuck_import_holds_up_neither_the_start_nor_a_reload(table, monkeypatch):
    monkeypatch.setattr("uoplugin.extensions.registry.LOAD_BUDGET", 120)
    monkeypatch.setattr(reloader, "START_PATIENCE", 0.1)
    table.save("hooks/slow.py", "import time\ntime.sleep(100)")
    table.start(saying("old"))
    table.save("instincts/survive.yaml", saying("new"))
    table.says("new")


@pytest.fixture
def finish_import(table, monkeypatch):
    """The file of the verb `own` is still loading until this is called."""
    monkeypatch.setattr("uoplugin.extensions.registry.LOAD_BUDGET", 120)
    monkeypatch.setattr(reloader, "START_PATIENCE", 0)
    flag = table.home.path / "finish"
    wait = f"import os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.01)\n"
    source = verb("yield from game.send(packets.Speak('own'))").replace("()", "(needs=VOICE)", 1)
    table.save("behaviors/own.py", wait + source)
    yield flag.touch
    flag.touch()


def test_a_slow_import_loses_neither_go_nor_events(table, finish_import):
    table.save("hooks/hi.py", "def on_login(me, tell): tell(f'hello {me.name}')")
    table.save("instincts/survive.yaml", doing("own"))
    table.log_in()
    table.type("@go")
    table.told("still loading")
    finish_import()
    table.says("own")
    table.until(lambda: table.times_told(f"hello {table.arena.me.name}") == 1)
    assert table.times_told("unknown verb") == 0


def test_the_rest_of_a_stack_plays_while_a_verb_is_loading(table, finish_import):
    table.start(doing("own") + TALK)
    table.says("still here")
    finish_import()
    table.says("own")
    assert table.times_told("unknown verb") == 0


def test_a_switch_waits_for_the_verbs_that_it_needs(table, finish_import):
    table.save("instincts/other.yaml", doing("own"))
    table.start(saying("first"))
    table.type("@stack other")
    table.type("@stack")
    table.told("Stacks:")
    finish_import()
    table.says("own")
    assert table.times_told("unknown verb") == 0


@pytest.mark.parametrize("source", ["def (", "import no_such_module"])
@pytest.mark.parametrize(
    "stack",
    [
        doing("own") + TALK,
        "instincts:\n" + TALK + "  -\n    name: act\n    do: [own]\nname: last\n",
        "instincts:\n" + "".join(f"  - {{name: a{n}, do: [own]}}\n" for n in range(25)) + TALK,
    ],
    ids=["first", "last", "many"],
)
def test_a_verbs_file_that_is_broken_at_the_start_costs_only_its_instincts(table, source, stack):
    start(table, stack, "behaviors/own.py", source)
    table.until(lambda: table.times_told("behaviors/own.py:1:") and table.times_told("do load"))
    table.says("still here")
    table.save("behaviors/own.py", verb("pass"))
    table.until(lambda: len(table.session.core.stack.instincts) > 1)


def test_the_shipped_hooks_speak_only_when_there_is_cause(table):
    table.start(settings="")
    arena, lines = table.arena, len(table.arena.shown)
    arena.spawn(Species("an orc", ZOMBIE.body, (9, 9), Notoriety.MURDERER), 8)
    arena.spawn(TOWNSFOLK, 2)
    arena.spawn(Species("Mordred", HUMAN_BODY, (9, 9), Notoriety.MURDERER), 5)
    table.told("murderer")
    place = arena.me.place
    arena.hurt(999)
    arena.run(1)
    arena.teleport(9, 9)
    arena.resurrect()
    table.told("You fell")
    assert arena.shown[lines:] == [
        "A murderer is 5 tiles away.",
        f"You fell at {place.x}, {place.y}.",
    ]

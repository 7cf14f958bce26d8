import queue
import subprocess
import sys
import threading

import pytest

from tests.mind import scripted
from tests.mind.scene import REWRITE, STACK, zombie_fight
from tests.mind.scripted import PATIENCE, after
from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings
from uoplugin.home.stacks import StackStore
from uoplugin.mind import schedule
from uoplugin.mind.mind import Mind


@pytest.fixture
def told():
    return queue.Queue()


@pytest.fixture
def start(tmp_path, server, told, monkeypatch):
    monkeypatch.setattr(schedule, "FIRST_BACK_OFF", 0.01)
    home = Home(tmp_path)
    home.create()
    (home.instincts / "fight.yaml").write_text(STACK)
    minds = []

    def start(heartbeat=3600, look=zombie_fight):
        settings = MindSettings(model="tiny", base_url=server.url, heartbeat=heartbeat)
        minds.append(Mind(settings, home, StackStore(home), look, told.put))
        minds[-1].start()
        return minds[-1]

    yield start
    for mind in minds:
        mind.close()


def test_the_heart_beats(start, server):
    start(heartbeat=0.01)
    assert "a zombie" in server.wait_for(3).prompt


def test_what_comes_during_a_call_is_merged_into_the_next(start, server, told):
    answer = threading.Event()
    server.queue(after(answer.wait, scripted.text("ok")), scripted.text("Very well."))
    mind = start()
    assert mind.state == "ready"
    mind.signal("arrived", "travel")
    assert 'SIGNAL from "travel": "arrived"' in server.wait_for(1).prompt
    assert mind.state == "thinking"
    for _ in range(100):
        mind.signal("ouch", "heal")
    mind.order("rest")
    mind.order("go home")
    answer.set()
    assert told.get(timeout=PATIENCE) == "Mind: Very well. (stack unchanged)"
    _, second = server.requests
    assert '"ouch" x100\nORDER from the player, new: "rest", then "go home"' in second.prompt
    assert "arrived" not in second.prompt


def test_one_notice_when_it_is_down_and_one_when_it_is_back(start, server, told):
    answer = threading.Event()
    server.queue(scripted.error(500), scripted.garbage(), scripted.cut(), scripted.error(429))
    server.queue(after(answer.wait, scripted.text("ok")))
    mind = start()
    mind.signal("arrived", "travel")
    server.wait_for(5)
    assert mind.down
    assert mind.state.startswith("down: ")
    assert "rate of calls" in mind.state
    answer.set()
    assert told.get(timeout=PATIENCE).startswith("The mind is down: ")
    assert told.get(timeout=PATIENCE) == "The mind is back."
    assert not mind.down


def test_an_order_does_not_wait_out_the_back_off(start, server, told):
    server.queue(*[scripted.error(429, headers={"Retry-After": 3000})] * 2)
    mind = start()
    mind.signal("arrived", "travel")
    assert told.get(timeout=PATIENCE).endswith("The instincts play on.")
    mind.order("rest")
    assert "Your order is kept" in told.get(timeout=PATIENCE)


def test_a_fault_of_our_own_does_not_end_the_thread(start, told, caplog):
    looks = iter([lambda: 1 / 0, zombie_fight])
    start(look=lambda: next(looks)()).signal("arrived", "travel")
    assert "ZeroDivisionError" in told.get(timeout=PATIENCE)
    assert told.get(timeout=PATIENCE) == "The mind is back."
    assert "Traceback" in caplog.text


def test_a_broken_installation_is_reported_at_once(start, told, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    mind = start()
    assert "openai cannot be imported" in told.get(timeout=PATIENCE)
    assert mind.down


def test_an_answer_that_comes_after_closing_is_dropped(start, server, told, tmp_path):
    threads = []

    def look():
        threads.append(threading.current_thread())
        return zombie_fight()

    mind = start(look=look)
    server.queue(after(mind.close, scripted.write_instincts(REWRITE, "Done.")))
    mind.order("fight back")
    server.wait_for(1)
    threads[0].join(PATIENCE)
    assert not threads[0].is_alive()
    assert [path.name for path in (tmp_path / "instincts").iterdir()] == ["fight.yaml"]
    assert told.empty()


def test_openai_loads_late_and_a_hung_call_does_not_keep_the_process_alive(tmp_path, request):
    program = """
import pathlib, sys
from tests.mind import scene, scripted
from uoplugin.home import folders, settings, stacks
from uoplugin.mind.mind import Mind

server = scripted.ScriptedEndpoint(scripted.hang())
home = folders.Home(pathlib.Path(sys.argv[1]))
chosen = settings.MindSettings(model="tiny", base_url=server.url, timeout=3600)
look = lambda: scene.zombie_fight(stack_name="survive")
mind = Mind(chosen, home, stacks.StackStore(home), look, print)
assert "openai" not in sys.modules
mind.start()
mind.order("rest")
server.wait_for(1)
"""
    command = [sys.executable, "-c", program, tmp_path]
    subprocess.run(command, cwd=request.config.rootpath, timeout=PATIENCE, check=True)

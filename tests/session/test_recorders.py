import json
import re

import pytest
from typer.testing import CliRunner

from tests.session.table import saying
from uoplugin.cli import app
from uoplugin.game.geometry import Direction
from uoplugin.hosts.recording import Recording
from uoplugin.hosts.screening import screening
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.version import LATEST
from uoplugin.records.tape import REEL_SECONDS, REELS
from uoplugin.remote.feed import Held
from uoplugin.session import recorders

RECKLESS = (
    "instincts: [{name: boast, when: me.hits_percent < 50, cooldown: 1m, do: [say: a scratch]}]"
)
CAREFUL = "instincts: [{name: heal, when: me.hits_percent < 50, do: [drink: heal potion]}]"


@pytest.fixture
def uoplugin(table, monkeypatch):
    monkeypatch.setenv("UOPLUGIN_HOME", str(table.home.path))

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0
        return result.output

    return run


@pytest.fixture
def death(table):
    """Its recording, an hour after the login."""
    table.start(RECKLESS)
    arena, core = table.arena, table.session.core
    arena.give("heal potion")
    arena.player.use(arena.me.backpack)
    for _ in range(REELS + 1):
        arena.run(REEL_SECONDS * 9)
    arena.hurt(arena.me.hits * 2 // 3)
    arena.run(2)
    arena.hurt(1_000)
    arena.run(2)
    core.receive(Said("rest in \x1b[31mpeace", 77, "Iolo").encode(LATEST), arena.now)
    table.told("The last minutes are saved in")
    [path] = table.home.recordings.iterdir()
    return path


def test_a_death_is_saved_and_another_stack_is_shown_beside_it(table, death, uoplugin):
    table.save("instincts/careful.yaml", CAREFUL)
    report = uoplugin("replay", death.name, "--stack", "careful")
    then, instead = zip(*(row.split("|") for row in report.splitlines()[:-1]), strict=True)
    for words in "with survive", 'boast: say "a scratch"', "DIED", 'Iolo: "rest in  [31mpeace"':
        assert words in "".join(then)
    assert "heal: use heal potion" in "".join(instead)
    assert "1 of 1 truth lines agree" in report


def test_a_turn_is_not_told_as_a_walk(table, uoplugin):
    table.start()
    for direction, tiles in (Direction.WEST, 1), (Direction.EAST, 2):
        table.arena.player.walk(direction, tiles)
        table.arena.run(2)
    table.type("@save")
    table.told("saved in")
    assert re.findall("you: (.*)", uoplugin("replay")) == ["walk west", "walk east (x2)"]


def test_the_dashboard_shows_it_from_a_home_of_its_own(table, death):
    table.save("settings.yaml", "mind: {model: m, base_url: 'http://127.0.0.1:9/v1'}")
    table.close()
    before = sorted(table.home.path.rglob("*"))
    with screening(Recording(death), None, table.home, None) as showing:
        showing.advance(1)
        remote, me = showing.session.remote, showing.session.core.world.me
        assert (remote.recording.at, me.dead, me.name) == (1, False, table.arena.me.name)
        while remote.recording.at < remote.recording.length:
            showing.advance(60)
        assert me.dead and remote.recording.at == remote.recording.length
        held = [each.what.holders for each in remote.feed.after(0) if isinstance(each.what, Held)]
        assert {"voice": "boast"} in held
        assert showing.session.mind is None and showing.session.home != table.home
    assert sorted(table.home.path.rglob("*")) == before


def test_a_death_is_saved_even_if_the_client_closes_at_once(table):
    table.start()
    table.arena.hurt(1_000)
    table.until(lambda: table.session.core.world.me.dead)
    table.close()
    assert len(list(table.home.recordings.glob("*_death.jsonl"))) == 1


def test_save_names_a_file_in_the_folder_and_says_when_there_is_no_room(table):
    table.start()
    table.type("@save ../odd: lag?")
    table.told("_odd-lag.jsonl")
    [path] = table.home.recordings.iterdir()
    assert "automatic" not in json.loads(path.read_text().partition("\n")[0])["meta"]
    table.save("settings.yaml", "recordings_mb: 0")
    table.told("new settings")
    table.type("@save")
    table.told("no room")
    assert path.exists()


def record(table, name, words):
    table.type(f"@record {name}")
    table.told("Recording")
    table.type(words)
    table.arena.run(1)
    table.type("@record")
    return table.told("Put `include:")


def test_a_recorded_routine_passes_check_and_plays_in_a_stack(table, uoplugin):
    table.start()
    assert "include: say_hello`" in record(table, "Say Hello", "Hello!")
    assert "1 routine" in uoplugin("check", "say_hello")
    stack = "include: say_hello\ninstincts: [{name: a, once: true, do: [say hello]}]"
    table.save("instincts/survive.yaml", stack)
    table.says("Hello!")


def test_no_file_is_overwritten_or_hidden(table):
    table.start()
    mine = table.save("instincts/Banter.yml", saying("mine"))
    assert "include: banter_2`" in record(table, "banter", "one")
    assert "include: common_2`" in record(table, "common", "two")
    assert mine.read_text() == saying("mine")


@pytest.mark.parametrize(
    ("name", "answer"),
    [("", "Give a name"), ("../x", "Give a name"), ("nul", "Give a name"), ("cast", "is a verb")],
)
def test_a_name_that_cannot_work_is_refused_at_once(table, name, answer):
    table.start()
    table.type(f"@record {name}")
    table.told(answer)


def test_it_ends_by_itself_at_its_limit(table):
    table.start()
    table.type("@record forgotten")
    table.told("Recording")
    table.type("hail")
    table.arena.run(recorders.LONGEST_ROUTINE + 1)
    table.told("10 minutes at most")
    table.told("Saved 1 step")

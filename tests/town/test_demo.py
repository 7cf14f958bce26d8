import io
import json
import os
import re
import subprocess
import sys
import time

import pytest
from rich.console import Console

from tests.mind.scripted import ScriptedEndpoint, hang, text
from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.town import example
from uoplugin.town.demo.production import example_town
from uoplugin.town.demo.show import show
from uoplugin.town.demo.story import TALES
from uoplugin.town.demo.visitor import Visitor
from uoplugin.town.file_reader import load_town

COMMAND = [sys.executable, "-c", "from uoplugin.cli import main; main()", "demo", "--town"]


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")


def configure(home, endpoint, allow="speech"):
    home.create()
    home.settings.write_text(f"mind: {{base_url: '{endpoint.url}', model: tiny, allow: [{allow}]}}")


def test_with_no_model_and_no_terminal_it_tells_the_whole_day_in_plain_lines(home):
    environment = {**os.environ, "UOPLUGIN_HOME": str(home.path), "FORCE_COLOR": ""}
    output = subprocess.run(
        [*COMMAND, "--fast"], capture_output=True, text=True, check=True, env=environment
    ).stdout
    story = (
        "All speak stock lines",
        f"Wren: {TALES[0]}",
        "comes from Greywall, and brings the tale",
        f'Word from Greywall: Wren said "{TALES[0]}"',
        "Corin: Overseer, hear me!",
        "Overseer: ",
        "The Hollow",
        "where Corin heard it",
        "is praised in Greywall and Larkfield",
    )
    assert re.search(".*".join(map(re.escape, story)), output, re.DOTALL)
    assert "Down" not in output
    assert "\x1b" not in output
    assert not home.path.exists()


def test_the_models_lines_are_marked_on_the_screen(home, monkeypatch):
    """The test above plays the idle hours too."""
    monkeypatch.setattr("uoplugin.town.demo.story.Story._wait", lambda *arguments: None)
    screen = io.StringIO()
    console = Console(file=screen, width=80, height=24, force_terminal=True, force_interactive=True)
    with ScriptedEndpoint(otherwise=text(json.dumps({"say": "Mind the step."}))) as endpoint:
        configure(home, endpoint)
        show(console, home, seed=0, paced=False, deadline=time.monotonic() + 600)
    output = screen.getvalue()
    assert "Rumours in Larkfield" in output
    assert "Lines marked [model] are by tiny" in output
    assert re.search(r"[1-9]\d* by tiny", output)


def test_a_model_that_never_answers_is_given_up_for_a_stock_line(home):
    with ScriptedEndpoint(otherwise=hang()) as endpoint:
        configure(home, endpoint)
        with example_town(home, 0, lambda: None) as (town, voice, _):
            voice.deadline = time.monotonic() + 1
            wren = Visitor(town.add_visitor("Wren", LANDMARKS["town"]))
            marta = town.venue.characters["Marta Quill"]
            wren.walk_up_to(marta)
            answer = wren.say("Who are you, Marta?", marta)
            assert answer
            assert not any(map(voice.wrote, answer))
            assert "no more time" in town.director.status().down[0]


def test_a_mind_that_may_not_speak_is_not_used(home):
    with ScriptedEndpoint() as endpoint:
        configure(home, endpoint, allow="")
        with example_town(home, 0, lambda: None) as (town, _, words):
            assert "stock lines" in words and "allow: [speech]" in words
            assert not town.society.muse.status.has_model


def test_a_copy_of_the_example_loads_and_is_never_overwritten(tmp_path, home):
    path = tmp_path / "mine" / "shire.yaml"
    example.copy_to(path)
    file = load_town(path, home)
    assert file.accounts.password() != file.overseer.password()
    assert "Marta Quill" in [role.name for role in file.roles]

    path.write_text("my own")
    for again in path, path.with_name("other.yaml"):
        with pytest.raises(UserError, match="exists already"):
            example.copy_to(again)
    assert path.read_text() == "my own"

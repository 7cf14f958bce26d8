"""The pytest plugin, as another project meets it."""

import re
import subprocess
import sys
from pathlib import Path

MANUAL = Path(__file__).parents[1] / "docs" / "testing.md"
UNRELATED = """
import sys

def test_nothing_else_is_loaded():
    ours = {name for name in sys.modules if name.startswith("uoplugin")}
    assert ours == {"uoplugin", "uoplugin.testing"}
"""
SLIPS = """
from uoplugin.api import verb

@verb
def boom(game):
    1 / 0

def test_crash(stage):
    stage.play("instincts: [{name: a, do: boom}]", {"boom": boom.verb})
    stage.run(1)

def test_two_scenes(play_scene):
    for _ in range(2):
        play_scene("instincts: []", "{duration: 1s, expect: [never: me.dead]}")
"""


def run_pytest(folder, source):
    (folder / "test_it.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "-q"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_it_costs_other_tests_nothing(tmp_path):
    assert "1 passed" in run_pytest(tmp_path, UNRELATED)


def test_the_manuals_example_passes(tmp_path):
    (example,) = re.findall("```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    assert "2 passed" in run_pytest(tmp_path, example)


def test_a_crashed_verb_or_a_second_scene_does_not_pass_unseen(tmp_path):
    output = run_pytest(tmp_path, SLIPS)
    assert "2 failed" in output and "still on the stage" in output
    assert "test_it.py:6: ZeroDivisionError" in output

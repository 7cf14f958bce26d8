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


def run_pytest(folder, source):
    (folder / "test_it.py").write_text(source)
    command = [sys.executable, "-m", "pytest", "-q"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def test_it_costs_other_tests_nothing(tmp_path):
    assert "1 passed" in run_pytest(tmp_path, UNRELATED)


def test_the_manuals_example_passes(tmp_path):
    (example,) = re.findall("```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)
    assert "2 passed" in run_pytest(tmp_path, example)

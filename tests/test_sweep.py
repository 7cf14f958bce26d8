"""The made-up inputs of `benchmarks.sweep` keep up with the formats."""

import pytest

from benchmarks.sweep.inputs import Inputs
from uoplugin.cli.stack_files import check_file
from uoplugin.extensions.shipped import shipped_verbs

INPUTS = {
    "stack.yaml": (Inputs(0).stack(30), "30 instincts"),
    "script.razor": (Inputs(0).script(200), " statements"),
    "scene.yaml": (Inputs(0).scene(60, 10), "1 expectation"),
    "town.yaml": (Inputs(0).town(40), "40 characters"),
}


@pytest.mark.parametrize("name", INPUTS)
def test_a_made_up_file_passes_its_check(name, tmp_path, monkeypatch):
    monkeypatch.setenv("UOPLUGIN_HOME", str(tmp_path / "home"))
    text, summary = INPUTS[name]
    (path := tmp_path / name).write_text(text, "utf-8")
    assert check_file(path, shipped_verbs()).endswith(summary)

"""What `uoplugin.api` exports is what its page lists."""

import importlib
import pkgutil
import re
from pathlib import Path

import pytest

from uoplugin import api

PAGE = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
MODULES = [
    api.__name__,
    *(each.name for each in pkgutil.iter_modules(api.__path__, "uoplugin.api.")),
]


@pytest.mark.parametrize("name", MODULES)
def test_the_page_lists_each_name_and_no_other(name):
    section = PAGE.partition(f"## `{name}`\n")[2].partition("\n## ")[0]
    assert set(re.findall(r"`(\w+)`", section)) == set(importlib.import_module(name).__all__)

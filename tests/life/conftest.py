import pytest

from uoplugin.extensions.registry import Extensions


@pytest.fixture(scope="session")
def shipped_extensions():
    return Extensions((), lambda: None)


@pytest.fixture(autouse=True)
def load_the_hooks_once(monkeypatch, shipped_extensions):
    """Loading them is half of what it costs to found a village."""
    monkeypatch.setattr("uoplugin.practice.village.Extensions", lambda *_: shipped_extensions)

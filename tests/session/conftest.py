import pytest

from tests.session.table import Table
from uoplugin.home.folders import Home


@pytest.fixture(autouse=True)
def _no_rest_between_writes(monkeypatch):
    monkeypatch.setattr("uoplugin.session.profile_keeper.BETWEEN_WRITES", 0.01)


@pytest.fixture
def table(tmp_path):
    table = Table(Home(tmp_path / "home"))
    yield table
    table.close()

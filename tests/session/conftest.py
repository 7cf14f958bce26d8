import pytest

from tests.session.table import Table
from uoplugin.home.folders import Home


@pytest.fixture
def table(tmp_path):
    table = Table(Home(tmp_path / "home"))
    yield table
    table.close()

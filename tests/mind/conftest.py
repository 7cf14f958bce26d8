import pytest

from tests.mind.scripted import ScriptedEndpoint


@pytest.fixture
def server():
    with ScriptedEndpoint() as server:
        yield server

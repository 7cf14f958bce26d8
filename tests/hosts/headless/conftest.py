from contextlib import ExitStack, closing

import pytest

from tests.hosts.headless.served import Served


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(cleanup):
    return lambda **options: cleanup.enter_context(closing(Served(**options)))


@pytest.fixture
def served(serve):
    return serve()

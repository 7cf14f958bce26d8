"""`stage` is on the practice shard, or with `--shard` on a real ServUO: see docs/testing.md."""

import os
from contextlib import closing

import pytest

from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.testing import play_scene  # noqa: F401


def pytest_addoption(parser):
    parser.addoption("--shard", metavar="HOST:PORT", help="play `stage` tests on this ServUO")


@pytest.fixture
def shard(request):
    """The real server. Without one, the test is skipped."""
    from tests.live.live_stage import LiveShard
    from uoplugin.hosts.headless.login import Address

    address = request.config.getoption("--shard")
    if not address:
        pytest.skip("it needs a real server: --shard HOST:PORT")
    account, _, password = os.environ.get("UOPLUGIN_STAFF", "").partition(":")
    if not password:
        pytest.exit("--shard needs a staff account: set UOPLUGIN_STAFF to ACCOUNT:PASSWORD")
    with closing(LiveShard(Address.parse(address), account, password)) as shard:
        yield shard


@pytest.fixture
def stage(request):
    if request.config.getoption("--shard"):
        return request.getfixturevalue("shard").stage()
    return PracticeStage.open()

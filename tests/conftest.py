"""`stage` is on the practice shard, or with `--shard` on a real ServUO: see docs/developing.md."""

import gc
import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.reflexes.trace import Entry
from uoplugin.testing import play_scene  # noqa: F401

EVERYDAY = Path(__file__).with_name("everyday")

# Many containers set this. Each process and each session that a test starts would compile anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(20_000)


def pytest_addoption(parser):
    parser.addoption("--shard", metavar="HOST:PORT", help="play `stage` tests on this ServUO")
    parser.addoption("--hour", action="store_true", help="also play the unattended hour")
    parser.addoption("--model", metavar="BASE_URL", help="a real model for the live town")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a process, as do all the everyday ones, which are tallied at the end."""
    for item in items:
        group = EVERYDAY if item.path.parent == EVERYDAY else item.path
        item.add_marker(pytest.mark.xdist_group(f"{group.parent.name}-{group.stem}"))
    items.sort(key=lambda item: item.path == EVERYDAY / "test_every_verb.py")


def pytest_collection_finish():
    """Or every full collection would search all the modules and tests for garbage."""
    gc.freeze()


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
def stage(request, everyday_entries):
    is_real = request.config.getoption("--shard")
    stage = request.getfixturevalue("shard").stage() if is_real else PracticeStage.open()
    yield stage
    if request.path.parent == EVERYDAY:
        events = (event for each in (stage, *stage.strangers) for event in each.events)
        everyday_entries.extend(event for event in events if isinstance(event, Entry))


@pytest.fixture(scope="session")
def everyday_entries():
    """How each step of the tests in `everyday` has ended so far."""
    return []

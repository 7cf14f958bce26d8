"""It runs last, and looks at what the other tests here have made the verbs do."""

from pathlib import Path

import pytest

from tests.everyday.eras import needs
from tests.life.scenes import SCENES
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.reflexes.trace import Outcome

HERE = Path(__file__).parent
ALWAYS_WORK = {"alert", "resync", "signal", "stack", "stop"}
NEVER_WORK = {"fail"}
# ServUO never refuses it, even to a ghost, and only puts off a fifth change in quick succession.
# So it fails only if the shard is silent, which cannot be staged. tests/behaviors has that case.
FAIL_ELSEWHERE = {"war"}
# The trace has the failing line of the script in its place, as test_scripts.py shows.
FAIL_BY_ANOTHER_NAME = {"razor"}


def test_every_shipped_verb_has_succeeded_and_failed(request, everyday_entries):
    collected = {item.path for item in request.session.items}
    if request.config.getoption("keyword") or not collected >= set(HERE.glob("test_*.py")):
        pytest.skip("it needs all of tests/everyday in the same run")
    needs("SE", "use for some of the verbs")

    def verbs_that(*outcomes):
        return {entry.step.split()[0] for entry in everyday_entries if entry.outcome in outcomes}

    verbs = shipped_verbs().keys() - SCENES.keys()  # Those need a life, and tests/life has them.
    never_done = verbs - NEVER_WORK - verbs_that(Outcome.DONE)
    verbs -= ALWAYS_WORK | FAIL_ELSEWHERE | FAIL_BY_ANOTHER_NAME
    never_failed = verbs - verbs_that(Outcome.FAILED, Outcome.TIMED_OUT)
    assert (never_done, never_failed) == (set(), set())

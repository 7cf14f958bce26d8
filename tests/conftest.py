import pytest

from uoplugin.practice.practice_stage import PracticeStage


@pytest.fixture
def stage():
    return PracticeStage.open()

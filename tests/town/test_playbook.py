import time
from contextlib import closing

from tests.session.table import PATIENCE, saying
from uoplugin.home.folders import Home
from uoplugin.town.playbook import Playbook


def test_a_stack_is_taken_up_from_a_folder_that_is_made_later(tmp_path):
    home, deadline = Home(tmp_path), time.monotonic() + PATIENCE
    with closing(Playbook(home, lambda text: None, live=True)) as playbook:
        while not playbook.stack("townsperson"):  # By then it is watching.
            assert time.monotonic() < deadline
            time.sleep(0.01)
        home.instincts.mkdir()
        (home.instincts / "townsperson.yaml").write_text(saying("Good day"))
        while playbook.stack("townsperson").text != saying("Good day"):
            assert time.monotonic() < deadline
            time.sleep(0.01)

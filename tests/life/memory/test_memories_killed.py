import subprocess
import sys
import time
from pathlib import Path
from random import Random

from tests.life.remembering import Ann
from uoplugin.api.life import Person

# Each person says so little that every word must be in an exchange or in the summary.
TALKER = """
import itertools, sys
from pathlib import Path
from tests.life.remembering import EVE, Ann, Person
ann = Ann(Path(sys.argv[1]), threaded=True)
for serial in itertools.count(int(sys.argv[2])):
    for turn in range(25):
        ann.hears(f"w{turn}x", by=Person(serial, "Bob"))
        print(serial, f"w{turn}x", flush=True)
    ann.hears("Hail", by=EVE)
    ann.dossiers.forget("Eve").result()
"""


def test_a_process_that_is_killed_loses_nothing_that_it_had_committed(tmp_path):
    random, path, committed = Random(7), tmp_path / "m.db", []
    # The 12th exchange is summarised, and after the 25th the file is rewritten.
    for run, exchanges in enumerate([3, 11, 17, 25], 1):
        command = [sys.executable, "-c", TALKER, path, str(1000 * run)]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[3]
        ) as talker:
            committed += [talker.stdout.readline() for _ in range(exchanges)]
            time.sleep(random.uniform(0, 0.003))
            talker.kill()
            committed += [line for line in talker.stdout if line.endswith("\n")]
        ann = Ann(path)
        for serial, word in map(str.split, committed):
            known = ann.recalls(person=Person(int(serial), "Bob")).known
            kept = known.summary.split() + [each.heard for each in known.exchanges]
            assert kept.count(word) == 1
        check = ann.society.archive.do(lambda db: db.execute("PRAGMA integrity_check").fetchone())
        assert check.result()[0] == "ok"
        ann.close()

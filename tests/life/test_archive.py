import sqlite3
import time
from contextlib import closing

import pytest

from uoplugin.errors import UserError
from uoplugin.life.archive import LOG_SIZE, VERSION, Archive, Store, archive_thread, transaction


class Tally(Store):
    @transaction
    def add(self, db, amount):
        db.execute("CREATE TABLE IF NOT EXISTS tally (total, padding)")
        total = db.execute("SELECT coalesce(max(total), 0) FROM tally").fetchone()[0] + amount
        db.execute("INSERT INTO tally VALUES (?, zeroblob(5000))", [total])
        return total

    @transaction
    def add_and_fail(self, db):
        self.add(100).result()
        raise ValueError("no")


@pytest.fixture
def open_tally(tmp_path):
    archives = []

    def open_one(threaded=True):
        archives.append(Archive(tmp_path / "new" / "life.db", time.time, threaded=threaded))
        return Tally(archives[-1])

    yield open_one
    for archive in archives:
        archive.close()


@pytest.mark.parametrize("threaded", [True, False])
def test_a_failure_undoes_the_transactions_that_it_joined(open_tally, threaded):
    tally = open_tally(threaded)
    tally.add(1)
    with pytest.raises(ValueError, match="no"):
        tally.add_and_fail().result()
    assert tally.add(1).result() == 2


def test_two_users_of_one_file_lose_no_write(open_tally):
    both = open_tally(), open_tally()
    writes = [tally.add(1) for _ in range(30) for tally in both]
    assert sorted(each.result() for each in writes) == list(range(1, 61))


def test_a_write_is_kept_though_nobody_waits_for_it(open_tally):
    tally = open_tally()
    for _ in range(20):
        tally.add(1).cancel()
    tally.archive.close()
    assert open_tally().add(1).result() == 21
    with pytest.raises(UserError, match="it is closed"):
        tally.add(1).result()


def test_a_lent_thread_finishes_one_archives_writes_and_serves_the_next(tmp_path):
    with archive_thread() as lent:
        for total in (20, 40):
            with closing(Archive(tmp_path / "life.db", time.time, threaded=True, lent=lent)) as own:
                tally = Tally(own)
                *_, last = [tally.add(1) for _ in range(20)]
            assert last.result(timeout=0) == total


def test_a_full_disk_is_told_of_until_there_is_room_again(open_tally):
    tally = open_tally()
    tally.add(1)
    tally.archive.do(lambda db: db.execute("PRAGMA max_page_count = 1").fetchall())
    with pytest.raises(UserError, match="disk is full"):
        [tally.add(0).result() for _ in range(100)]
    assert "disk is full" in tally.archive.trouble
    tally.archive.do(lambda db: db.execute("PRAGMA max_page_count = 100000").fetchall())
    assert tally.add(1).result() == 2
    assert not tally.archive.trouble


def test_the_log_stays_small_and_shrinks_after_a_large_write(open_tally):
    tally = open_tally(threaded=False)
    log = tally.archive.path.with_name("life.db-wal")
    tally.archive.do(lambda db: [tally.add(1) for _ in range(300)]).result()
    assert log.stat().st_size > LOG_SIZE
    for _ in range(60):
        tally.add(1).result()
        assert log.stat().st_size <= LOG_SIZE


def another_programs(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def a_later_versions(path):
    Archive(path, time.time, threaded=False).close()
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {VERSION + 1}")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (another_programs, "another program's database"),
        (a_later_versions, "needs a newer uoplugin"),
        (lambda path: path.write_text("my diary\n" * 100), "not a database"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path, make, cause):
    make(path := tmp_path / "life.db")
    before = path.read_bytes()
    with pytest.raises(UserError, match=cause):
        Archive(path, time.time, threaded=False)
    assert path.read_bytes() == before

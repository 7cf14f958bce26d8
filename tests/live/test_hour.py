"""An unattended hour of the shipped hunter on a real server, through `uoplugin connect`."""

import os
import subprocess
import sys
import time
from itertools import pairwise

import pytest

from tests.live.staff import location
from uoplugin.practice.countryside import LANDMARKS, countryside
from uoplugin.practice.game_files import write_game_files

HOUR = 3600
LONGEST_LULL = 300


@pytest.fixture
def hunter(shard):
    """Logged out in town, with the graveyard kept full of monsters."""
    stage = shard.stage()
    stage.visit("town")
    for name in ("swordsmanship", "tactics", "anatomy", "healing"):
        stage.skill(name, 70)
    stage.wear("katana")
    stage.give("bandage", 15)
    for kind, amount in {"bandage": 1000, "heal potion": 50, "cure potion": 10}.items():
        stage.bank(kind, amount)
    shard.used.add(LANDMARKS["graveyard"])
    for monster in ("Zombie", "Zombie", "Skeleton", "Orc"):  # each comes back within a minute
        shard.staff.make_at(LANDMARKS["graveyard"], f"Spawner 1 0 1 0 10 {monster}")
    stage.client.leave()
    shard.staff.clients.remove(stage.client)
    return stage


def test_an_hour_of_hunting_looting_banking_and_restocking(request, shard, hunter, tmp_path):
    if not request.config.getoption("--hour"):
        pytest.skip("it takes an hour: --hour")
    write_game_files(countryside(), tmp_path / "files")
    (tmp_path / "settings.yaml").write_text("stack: hunter\ngame_files: files\n")
    login, log = hunter.login, tmp_path / "trace.txt"
    command = ["connect", str(login.address), "--account", login.account, "--trace"]
    environment = {"UOPLUGIN_HOME": str(tmp_path), "UOPLUGIN_PASSWORD": login.password}
    with log.open("w") as output, log.open() as trace:
        player = subprocess.Popen(
            [sys.executable, "-u", "-m", "uoplugin", *command, "--no-reconnect"],
            stdin=subprocess.PIPE,
            stdout=output,
            env=os.environ | environment,
            text=True,
        )
        try:
            _show_the_way(shard, hunter, player)
            lines = _watch(shard, player, trace)
        finally:
            player.terminate()
            player.wait(10)

    def times(instinct, step):
        mark = f"{instinct}: {step}"
        return [when for when, line in lines if mark in line and line.endswith(": done\n")]

    loots = times("loot", "plunder > loot")
    print(f"{len(loots)} corpses, {len(times('errands', 'bank'))} trips to the bank; see {log}")
    assert not any("come back" in line for _, line in lines)
    assert max(later - sooner for sooner, later in pairwise([0, *loots, HOUR])) < LONGEST_LULL
    assert len(times("errands", "bank")) >= 3
    assert len(times("errands", "restock")) >= 3


def _show_the_way(shard, hunter, player):
    """It sees the banker as it logs in. The rest is the one thing that a player must type."""
    shard.staff.happens(lambda: False, 6)
    shard.staff.set(hunter.serial, Location=location(LANDMARKS["graveyard"]))
    shard.staff.happens(lambda: False, 1)
    print("@place hunting ground", file=player.stdin, flush=True)
    player.stdin.close()


def _watch(shard, player, trace):
    start, lines = time.monotonic(), []
    while (elapsed := time.monotonic() - start) < HOUR:
        assert player.poll() is None, "it has left the shard"
        shard.staff.happens(lambda: False, 1)
        lines += [(elapsed, line) for line in trace.readlines()]
    return lines

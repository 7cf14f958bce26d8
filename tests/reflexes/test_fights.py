"""Seeded fights with lag and a meddling player, judged from the shard's own records."""

from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from tests.reflexes.playing import is_words_of_power, leave_out
from uoplugin.game.geometry import Direction
from uoplugin.game.spells import SPELLS
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard.ledger import PLAYER, CastFate, CursorFate
from uoplugin.practice.shard.species import ZOMBIE, Build
from uoplugin.protocol.to_shard import Cast
from uoplugin.reflexes.events import VerbCrashed

FIGHTS = 200
MOST_LAG = 0.3
LENGTH = 45
HEAL_BELOW = 60
STACK = f"""
instincts:
  - name: heal
    when: me.hits_percent < {HEAL_BELOW}
    until: me.hits_percent > 75
    do:
      - first:
          - drink: heal potion
          - cast: {{spell: greater heal, at: me}}
  - name: patch
    when: me.hits_percent < 90
    do:
      - bandage: me
  - name: blast
    when: nearest(hostiles, within=10)
    do:
      - cast: {{spell: fireball, at: it}}
"""
PLAYERS_SPELLS = ("magic arrow", "fireball", "lightning", "heal", "greater heal")
BRUTE = replace(ZOMBIE, hits=(5000, 5000), damage=(8, 16), melee=90)


class Fight:
    def __init__(self, seed):
        self.chance = chance = Random(seed)
        # Mana to spare, so that a heal always has a turn to lose.
        build = Build(intelligence=2000, magery=chance.choice([50, 100]))
        lag = (0, chance.uniform(0, MOST_LAG)) if seed % 2 else chance.uniform(0, MOST_LAG)
        self.arena = arena = Arena(seed, lag, build=build, batched=seed % 3 > 0)
        if seed % 5 == 0:
            leave_out(arena, is_words_of_power)
        arena.give_reagents(200)
        arena.give("heal potion", chance.choice([1, 4]))
        arena.give("bandage", chance.choice([1, 10]))
        self.zombie = arena.spawn(BRUTE, dx=chance.randint(1, 6))
        self.times, self.hits = [0.0], [arena.me.hits]
        arena.hurt(chance.randint(0, 60))
        arena.play(STACK)
        arena.after(chance.uniform(0, 4), self.meddle)
        arena.happens(self.sample, LENGTH)

    def sample(self):
        self.times.append(self.arena.now)
        self.hits.append(self.arena.me.hits)
        return self.arena.me.dead

    def meddle(self):
        arena, chance = self.arena, self.chance
        roll = chance.random()
        if roll < 0.3:
            arena.player.walk(chance.choice(list(Direction)), chance.randint(1, 3), run=True)
        elif roll < 0.8:
            self.cast(chance.choice(PLAYERS_SPELLS), tries=chance.randint(1, 4))
        else:
            arena.hurt(min(chance.randint(10, 30), arena.me.hits - 1))
        arena.after(chance.uniform(3.5, 8), self.meddle)

    def cast(self, spell, tries):
        """They press the key again while the shard refuses, and click any cursor that they see."""
        arena = self.arena
        if arena.client.cursor or any(self.is_busy(cast) for cast in arena.ledger.casts[-2:]):
            return
        target = arena.me if "heal" in spell else self.zombie
        arena.player.cast(spell)
        arena.client.on_cursor = lambda: arena.after(
            self.chance.uniform(0.15, 1.0), lambda: arena.player.target(target)
        )
        if tries > 1:
            arena.after(self.chance.uniform(0.4, 0.8), lambda: self.cast(spell, tries - 1))

    @staticmethod
    def is_busy(cast):
        return cast.asked.by == PLAYER and cast.fate in (CastFate.CASTING, CastFate.HELD)

    def most_hits(self, start, end):
        return max(self.hits[bisect_right(self.times, start) - 1 : bisect_right(self.times, end)])


@pytest.fixture(scope="module")
def fights():
    return {seed: Fight(seed) for seed in range(FIGHTS)}


def test_the_fights_are_contested(fights):
    casts = [cast for fight in fights.values() for cast in fight.arena.ledger.casts]
    done = [cast.asked.by for cast in casts if cast.fate is CastFate.DONE]
    clashes = [
        cast
        for cast in casts
        if cast.blocked_by and (cast.asked.by == PLAYER) != (cast.blocked_by.asked.by == PLAYER)
    ]
    assert min(done.count(who) for who in ("heal", "blast", PLAYER)) > FIGHTS / 2
    assert len(clashes) > FIGHTS
    assert not [seed for seed, fight in fights.items() if fight.arena.events_of(VerbCrashed)]


def test_no_weaker_spell_starts_while_a_heal_is_due(fights):
    lockouts = [
        (seed, sent.time)
        for seed, fight in fights.items()
        for sent in fight.arena.sent(Cast, by="blast")
        # The wound has had time to reach the client.
        if fight.most_hits(sent.time - MOST_LAG / 2 - 0.01, sent.time) < HEAL_BELOW
    ]
    assert lockouts == []


def test_a_heal_that_was_refused_disturbed_or_fizzled_goes_next(fights):
    held_up = 0
    for seed, fight in fights.items():
        ours = [cast for cast in fight.arena.ledger.casts if cast.asked.by != PLAYER]
        for cast, following in pairwise(ours):
            if cast.asked.by == "heal" and cast.fate is not CastFate.DONE:
                held_up += 1
                healed = fight.most_hits(cast.asked.time - MOST_LAG, following.asked.time)
                assert following.asked.by == "heal" or healed >= HEAL_BELOW, (seed, cast)
    assert held_up > FIGHTS / 4


def test_each_cursor_is_answered_only_by_who_asked_for_it(fights):
    for seed, fight in fights.items():
        for cursor in fight.arena.ledger.cursors:
            if cursor.fate is CursorFate.ANSWERED:
                helps = cursor.purpose == "bandage" or "heal" in cursor.purpose
                assert cursor.ended.by == cursor.asked.by, (seed, cursor)
                assert cursor.target == (fight.arena.me if helps else fight.zombie).serial


def test_the_players_cursor_is_never_lost(fights):
    for seed, fight in fights.items():
        arena = fight.arena
        for cursor in arena.ledger.cursors:
            if cursor.asked.by != PLAYER or cursor.fate is CursorFate.OPEN:
                continue
            if arena.me.dead and cursor is arena.ledger.cursors[-1]:
                continue
            assert cursor.id in arena.client.cursors_shown, (seed, cursor)
            assert cursor.ended and cursor.ended.by == PLAYER, (seed, cursor)
            assert cursor.purpose in SPELLS


def test_no_cursor_is_left_open(fights):
    for seed, fight in fights.items():
        for cursor in fight.arena.ledger.cursors:
            ended = cursor.ended.time if cursor.ended else fight.arena.now
            assert ended - cursor.opened < 2, (seed, cursor)

"""What holds for random stacks, through pre-emptions, reloads, stops, deaths and logouts."""

import json
from collections import Counter
from contextlib import nullcontext
from functools import cache
from inspect import GEN_CLOSED, getgeneratorstate
from random import Random

import pytest

from tests.reflexes.playing import equipped, stack
from uoplugin.api import HANDS, LEGS, VOICE, Failed, Game, Steps, verb
from uoplugin.game.geometry import Direction
from uoplugin.protocol.to_shard import StatusRequest
from uoplugin.reflexes.events import VerbCrashed
from uoplugin.reflexes.gate import channel_for
from uoplugin.reflexes.trace import Entry, Outcome

NEEDS = {
    "handle": (HANDS,),
    "pace": (LEGS,),
    "mutter": (VOICE,),
    "chant": (HANDS, LEGS),
    "perform": (HANDS, LEGS, VOICE),
}
MANNERS = ("plain", "commits", "tidies", "takes", "frees", "fails")
SHIPPED = ({"cast": "night sight"}, {"bandage": "me"}, {"say": "hm"}, {"goto": ["me.x+2", "me.y"]})
CONDITIONS = (
    "true",
    "true",
    "true",
    "idle",
    "me.hits_percent < 80",
    "me.poisoned",
    "heard('hello')",
)
SEEDS = range(20)


class Evening:
    """Its probes keep their own account of the channels, apart from the arbiter's."""

    def __init__(self, seed):
        self.chance, self.arena = Random(seed), equipped()
        self.core = self.arena.core
        self.core.on_packet = self._check_sender
        self.clashes = []
        self.in_use = Counter()
        self.started = []
        """They are kept, or the garbage collector would close those that the core forgot."""
        self._verbs = [self._probe(name, needs) for name, needs in NEEDS.items()]
        self._instincts = [self._instinct(number) for number in range(5)]

    def play(self):
        arena, core, chance = self.arena, self.core, self.chance
        upsets = (
            *(self._reload, self._reload, self._pause, core.resync, self._log_in_again),
            lambda: arena.resurrect() if arena.me.dead else arena.hurt(chance.choice((20, 999))),
            lambda: arena.player.walk(chance.choice(list(Direction))),
            lambda: arena.player.cast("cunning", arena.me),
            lambda: arena.player.type("hello"),
            lambda: arena.stall(down=1),
        )
        self._reload()
        for _ in range(12):
            arena.run(chance.choice((0, 0.05, 0.3, 1, 2, 4)))
            chance.choice(upsets)()
        chance.choice((core.stop, arena.log_in_again))()
        arena.run(15)
        assert not arena.events_of(VerbCrashed)

    def _pause(self):
        self.core.stop()
        self.arena.run(self.chance.choice((0, 0.1, 1)))
        self.core.go()

    def _log_in_again(self):
        self.arena.log_in_again()
        self.core.go()

    def _reload(self):
        number = self.chance.randrange(len(self._instincts))
        self._instincts[number] = self._instinct(number)
        kept = self.chance.sample(self._instincts, self.chance.randint(3, 5))
        self.arena.play(stack("".join(f"- {json.dumps(each)}\n" for each in kept), *self._verbs))

    def _instinct(self, number):
        pick = self.chance.choice
        # Without a rest the strongest would never let go, and so never cut in.
        extras = {"cooldown": pick(("500ms", "1s", "2s", "3s"))}
        extras |= pick(({}, {}, {}, {"once": True}, {"holds": "legs"}))
        steps = [self._step() for _ in range(pick((1, 1, 2)))]
        return {"name": f"n{number}", "when": pick(CONDITIONS), "do": steps, **extras}

    def _step(self):
        pick = self.chance.choice
        probe, other = ({pick(list(NEEDS)): pick(MANNERS)} for _ in range(2))
        compound = {"first": [probe, other]}, {"repeat": 2, "do": [probe]}
        return pick((probe, probe, pick(SHIPPED), pick(compound)))

    def _probe(self, name, needs):
        def probe(game: Game, manner: str) -> Steps:
            """Uses its channels for a while."""
            self.started.append(steps := self._use(game, set(needs), manner))
            return steps

        probe.__name__ = name
        return verb(needs=needs)(probe)

    def _use(self, game, channels, manner):
        yield from game.sleep(0.01)  # A verb gets its channels at its first wait.
        self._claim(channels)
        try:
            with game.commit() if manner == "commits" else nullcontext():
                yield from game.send(StatusRequest(game.world.me.serial))
                yield from game.sleep(0.3)
            if manner == "takes" and HANDS not in channels:
                yield from game.take(HANDS)
                channels.add(HANDS)
                self._claim({HANDS})
            elif manner == "frees":
                game.free(freed := min(channels))
                channels.remove(freed)
                self.in_use[freed] -= 1
            elif manner == "fails":
                raise Failed("as it was told to")
            yield from game.sleep(0.3)
        except GeneratorExit:  # After a logout there is no time to tidy.
            manner = "abandoned"
            raise
        finally:
            try:
                if manner == "tidies":
                    yield from game.sleep(0.2)
            finally:
                self.in_use.subtract(channels)

    def _claim(self, channels):
        self.clashes += [f"two have the {each}" for each in channels if self.in_use[each]]
        self.in_use.update(channels)

    def _check_sender(self, packet, data, by):
        """The shipped verbs keep no account, but what they send shows what they are using."""
        is_an_instinct = any(by == each["name"] for each in self._instincts)
        if is_an_instinct and self.in_use[channel_for(packet)]:
            self.clashes.append(f"{by} sent {packet}")


@cache
def evening(seed):
    played = Evening(seed)
    played.play()
    return played


@pytest.mark.parametrize("seed", SEEDS)
def test_no_two_actions_share_a_channel(seed):
    assert evening(seed).clashes == []


@pytest.mark.parametrize("seed", SEEDS)
def test_every_started_action_is_cleaned_up(seed):
    played = evening(seed)
    assert all(getgeneratorstate(steps) == GEN_CLOSED for steps in played.started)
    assert not any(played.in_use.values())
    assert set(played.core.holders().values()) <= {"the player"}
    assert not played.core.world.cursor or played.core.player_is_aiming


def test_actions_were_cut_short_in_every_way():
    entries = (entry for seed in SEEDS for entry in evening(seed).arena.events_of(Entry))
    causes = " ".join({each.cause for each in entries if each.outcome is Outcome.PREEMPTED})
    ways = ("took the hands", "took the legs", "took the voice", "the player took")
    for way in (*ways, "the stack changed", "stopped", "logged out", "packets were lost"):
        assert way in causes

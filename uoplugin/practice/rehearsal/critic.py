"""Judges a rewrite. The stack in force plays only where the rewrite has done badly, to compare."""

import math
import re
from collections.abc import Iterator

from uoplugin.mind.trials.trial import Review, Script
from uoplugin.practice.rehearsal.likeness import lacks_belongings
from uoplugin.practice.rehearsal.production import Production
from uoplugin.practice.rehearsal.repertoire import FIGHT, PRESENT, QUIET, SCENES, Scene
from uoplugin.practice.rehearsal.starvation import starved
from uoplugin.practice.rehearsal.take import Take
from uoplugin.practice.rehearsal.thrashing import thrashing
from uoplugin.reflexes.trace import Entry
from uoplugin.rules.problems import quote
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.facet import Facet
from uoplugin.wording import one_line

MOST_SEEDS = 12
BY_CHANCE = 0.04
"""Five deaths more, and none fewer, are the least that is beyond it."""
SEEDS_IN_VAIN = 3
MOST_DOUBTS = 5
_LINE = 140
_TRAVEL = ("recall", "gate", "moongate")
_FORBIDDEN = re.compile(r"in mind\.allow| may not ")


def review(script: Script, facet: Facet | None) -> Review:
    """`facet` is the map that the character is on."""
    critic = _Critic(script, facet)
    return next(critic.objections(), None) or Review(True, not_judged=critic.doubts())


class _Critic:
    def __init__(self, script: Script, facet: Facet | None) -> None:
        self._script = script
        # The practice shard has one facet, under two numbers.
        atlas = Atlas({0: facet, 1: facet}, facet.tile_data) if facet else None
        self._candidate = Production(script.candidate, script, atlas)
        self._in_force = Production(script.in_force, script, atlas)
        known = set(script.in_force.fingerprints.values())
        fingerprints = script.candidate.fingerprints
        self._new = [name for name in fingerprints if fingerprints[name] not in known]

    def objections(self) -> Iterator[Review]:
        """Those that name a cause come first, since a death may only follow from one of them."""
        yield from self._thrashing()
        yield from self._starvation()
        yield from self._broken_steps()
        for scene in SCENES:
            yield from self._deaths(scene)

    def _broken_steps(self) -> Iterator[Review]:
        takes = list(self._candidate.takes(*SCENES))
        for take in takes:
            if (crash := take.crash) and crash.instinct in self._new:
                yield _refusal(take, f"a step of {quote(crash.instinct)} crashed its verb", crash)
            for entry in take.failures.values():
                name = entry.instinct
                is_barred = name in self._new and _FORBIDDEN.search(entry.cause)
                if is_barred and not any(each.passes[name] for each in takes):
                    yield _refusal(take, f"{quote(name)} breaks the rules of play", entry)

    def _starvation(self) -> Iterator[Review]:
        for wait, take in starved(self._candidate, self._new):
            name = wait.instinct
            before = starved(self._in_force, self._in_force.instincts.keys() & self._new)
            if any(old.instinct == name for old, _ in before):
                continue
            victim, holder = quote(name), quote(wait.holder)
            reason = (
                f"in {take.scene.name}, {victim} is starved by {holder} for {wait.seconds:.0f} s. "
                f"Put {victim} before {holder}, or give {holder} a `when` or a `cooldown`."
            )
            lines = f"{name}: {wait.step}", f"{wait.holder}: {wait.holders_step}"
            yield Review(False, reason, tuple(one_line(line, _LINE) for line in lines))

    def _thrashing(self) -> Iterator[Review]:
        for take in self._candidate.takes(QUIET, PRESENT, FIGHT):
            found = list(thrashing(self._candidate, take))
            if not found:
                continue
            before = list(thrashing(self._in_force, self._in_force.take(take.scene, take.seed)))
            if len(found) > len(before):
                names, what = next((each for each in found if each not in before), found[0])
                who = " with ".join(map(quote, sorted(names)))
                yield _refusal(take, f"{who} thrashes: {one_line(what, _LINE)}")

    def _deaths(self, scene: Scene) -> Iterator[Review]:
        """A sign test over pairs of takes. It stops as soon as the outcome is clear."""
        if not any(map(self._is_to_blame, self._candidate.takes(scene))):
            return
        worse: list[Take] = []
        better = both = 0
        for seed in range(MOST_SEEDS):
            take, old = self._candidate.take(scene, seed), self._in_force.take(scene, seed)
            died = old.died_at is not None
            dies = self._is_to_blame(take) and (died or not self._lived_by_luck(old))
            worse += [take] if dies and not died else []
            better, both = better + (died and not dies), both + (died and dies)
            if _odds(len(worse), better) <= BY_CHANCE:
                yield _refusal(
                    worse[0],
                    f"the character died {len(worse) + both} times of {seed + 1}, and with the "
                    f"stack in force {better + both}{self._what_went()}",
                )
            if seed + 1 >= SEEDS_IN_VAIN + 2 * len(worse) or better > len(worse):
                return

    def _is_to_blame(self, take: Take) -> bool:
        if take.died_at is None or self._unseen_guards():
            return False
        # An errand that ends in `stop` hands the character back to the player.
        if take.stopped_by and take.stopped_by == self._candidate.take(QUIET).stopped_by:
            return False
        failures = (each for each in take.failures.values() if each.step.startswith(_TRAVEL))
        guards = self._script.candidate.for_survival.intersection(self._new)
        return take.scene not in (PRESENT, FIGHT) or not any(e.instinct in guards for e in failures)

    def _lived_by_luck(self, old: Take) -> bool:
        """To be walking off on an errand when a made-up foe appears is no defence."""
        return old.scene is FIGHT and not (old.has_killed or self._in_force.reactions(old))

    def _unseen_guards(self) -> set[str]:
        guards = self._script.candidate.for_survival
        return {name for name in self._candidate.left_out if name in guards and name in self._new}

    def _what_went(self) -> str:
        kept = self._script.candidate.fingerprints.values()
        was = self._script.in_force
        gone = [name for name in sorted(was.for_survival) if was.fingerprints[name] not in kept]
        return f". It drops or changes {' and '.join(map(quote, gone[:3]))}" if gone else ""

    def doubts(self) -> tuple[str, ...]:
        takes = list(self._candidate.takes(PRESENT, *SCENES))
        doubts = [
            f"{quote(name)} {doubt}" for name in self._new if (doubt := self._doubt(name, takes))
        ]
        if self._unseen_guards():
            doubts.insert(0, "whether the character dies more")
        if lacks_belongings(self._script.snapshot):
            doubts.insert(0, "the character's belongings, for which a usual kit stood in")
        return tuple(doubts[:MOST_DOUBTS])

    def _doubt(self, name: str, takes: list[Take]) -> str:
        if name in self._candidate.left_out:
            return "has a verb of the player's own, which is never rehearsed"
        failures = [each for take in takes for each in take.failures.values()]
        failure = next((each for each in failures if each.instinct == name), None)
        has_worked = any(take.passes[name] for take in takes)
        if failure and (not has_worked or failure.step.startswith(_TRAVEL)):
            cause = one_line(f"{failure.step}: {failure.cause}", _LINE)
            return f"failed, perhaps for what the practice shard lacks: {cause}"
        if has_worked:
            return ""
        if any(name in take.started for take in takes):
            return "had not finished when the scenes ended"
        return "never had cause to start"


def _odds(worse: int, better: int) -> float:
    """That a fair coin is so one-sided."""
    ways = sum(math.comb(worse + better, fewer) for fewer in range(better + 1))
    return math.ldexp(ways, -worse - better)


def _refusal(take: Take, reason: str, *steps: Entry) -> Review:
    trace = [f"{each.time:.0f}s {one_line(str(each), _LINE)}" for each in steps or take.trace]
    if take.died_at is not None and not steps:
        trace.append(f"{take.died_at:.0f}s died{'' if trace else ', and no instinct did anything'}")
    return Review(False, f"in {take.scene.name}, {reason}.", tuple(trace))

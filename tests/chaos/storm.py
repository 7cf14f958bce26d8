"""Plays a chore while a seed decides what goes wrong, and judges it by the shard's own account.

python -m tests.chaos.storm FIRST LAST [CHORE...]    many seeds; one seed also prints its story
"""

import sys
from collections import Counter
from dataclasses import replace
from random import Random

from tests.chaos.chores import CHORES, INSTINCT
from uoplugin.api import HANDS, LEGS, VOICE, Game, Seconds, Steps, verb
from uoplugin.game.geometry import Direction
from uoplugin.game.items import ITEM_KINDS, graphics_of, kind_of
from uoplugin.practice import one_step
from uoplugin.practice.practice_stage import PracticeStage
from uoplugin.practice.shard import bank, gumps
from uoplugin.practice.shard.ledger import CLIENT, PLAYER, CursorFate
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import Drop, Lift, Step
from uoplugin.reflexes.events import VerbCrashed
from uoplugin.reflexes.gate import PACKETS_A_SECOND
from uoplugin.reflexes.trace import Entry, Outcome
from uoplugin.rules.parse import parse_stack

LAGS = (0.0, 0.05, (0.02, 0.2), (0.1, 0.5))
RIVALS = (
    *("barge: 100ms", "barge: 1s", "cast: night sight", "use_skill: {skill: anatomy, at: me}"),
    *("say: look out", "drink: refresh potion"),
)
LONGEST = 90.0
CALM = 8.0
ATTENDANCE_CHECK = 0x7357
# What the rivals and the player use up.
SUNDRIES = graphics_of("reagents", "bandage", "refresh potion")


@verb(needs=(HANDS, LEGS, VOICE))
def barge(game: Game, time: Seconds) -> Steps:
    """Takes every channel."""
    yield from game.sleep(time)


class Storm:
    def __init__(self, name, seed):
        self.random = Random(f"{name} {seed}")
        self.lag = self.random.choice(LAGS)
        self.stage = stage = PracticeStage.open(seed, self.lag)
        self.arena, self.me = stage.arena, stage.arena.me
        stage.skill("magery", 120)
        stage.give("spellbook")
        self.arena.give_reagents(20)
        self.arena.give("refresh potion", 5)
        self.bandages = self.arena.give("bandage", 20)
        self.trinket = self.arena.give("pouch")
        self.chore = CHORES[name](stage)
        stage.run(2)
        self.arena.drain(stamina=40)
        stage.events.clear()
        self.start, self.owned = stage.now, self._belongings()
        self.story, self.peak, self.was_killed = [], 0, False

    def play(self):
        random, stage = self.random, self.stage
        self.span = random.choice((0.5, 1.5, 4))
        self.stack = self._stack()
        stage.play(self.stack)
        for _ in range(random.randint(0, 3)):
            upset, delay = random.choice(UPSETS), self._instant()
            self.story.append((self.start + delay, upset.__name__))
            self.arena.after(delay, lambda upset=upset: upset(self))
        stage.watchers.append(self._watch)
        stage.run(self.span + 0.1)
        self.has_ended = stage.happens(self._is_quiet, LONGEST)
        for other in stage.strangers:
            other.core.stop()
        stage.run(CALM)
        return [fault for check in CHECKS if (fault := check(self))]

    @property
    def entries(self):
        return [each for each in self.arena.events_of(Entry) if each.instinct == INSTINCT]

    def tell(self):
        lines = [*self.story, *((each.time, str(each)) for each in self.arena.events_of(Entry))]
        lines += [(each.time, f"    {each.by} > {each.packet}") for each in self.arena.sent(Packet)]
        lines += [(time, f"    told {number}") for time, number in self.arena.ledger.messages]
        since = sorted((each for each in lines if each[0] >= self.start), key=lambda each: each[0])
        timed = (f"{time - self.start:6.2f} {text[:150]}" for time, text in since)
        return "\n".join([f"lag {self.lag}", *timed, *self.stage.core.why()])

    def _instant(self):
        return round(self.random.uniform(0, self.span), 3)

    def _stack(self):
        """Stronger instincts that cut in, the chore, and perhaps a weaker one that walks away."""
        random, verbs = self.random, {**self.stage.verbs, "barge": barge.verb}

        def instinct(name, step):
            text = (
                f"instincts: [{{name: {name}, once: true, do: [wait: {self._instant()}s, {step}]}}]"
            )
            return parse_stack(text, "storm.yaml", verbs).instincts[0]

        rivals = [
            instinct(f"rival {n}", random.choice(RIVALS)) for n in range(random.randint(0, 3))
        ]
        away = list(self.stage.at(-5, 0))
        idlers = [instinct("idler", f"goto: {away}")] if random.random() < 0.15 else []
        stack = one_step.stack_for(self.chore.step, self.chore.it, verbs)
        (step,) = stack.instincts
        chore = replace(step, name=INSTINCT, once=True, do=step.do[:1], cooldown=10 * LONGEST)
        # Even a failure counts as having been tried.
        chore = replace(chore, do=(*chore.do, *instinct("end", "signal: end").do[1:]))
        return replace(stack, instincts=(*rivals, chore, *idlers))

    def _is_quiet(self):
        core = self.stage.core
        return not (core.holders() or any(each.running for each in core.status().instincts))

    def _watch(self):
        if not self.was_killed:
            self.peak = max(self.peak, self.chore.effect())

    def _belongings(self):
        """By kind: what is carried, worn, in the bank, or on the character's corpse."""
        me, account = self.me, self.me.state(bank.Account)
        owned = Counter(gold=account.balance)
        for article in self.arena.realm.articles.values():
            root = article.root
            is_mine = root is me or getattr(root, "name", "") == "corpse"
            if is_mine and article.graphic not in SUNDRIES and (kind := kind_of(article.graphic)):
                owned[kind.name] += article.amount
        return owned


# What goes wrong


def stop(storm):
    storm.stage.core.stop()


def reload_unchanged(storm):
    storm.stage.core.load(replace(storm.stack))


def reload_without_it(storm):
    others = tuple(each for each in storm.stack.instincts if each.name != INSTINCT)
    storm.stack = replace(storm.stack, instincts=others)
    storm.stage.core.load(storm.stack)


def kill(storm):
    if not storm.me.dead:
        storm.was_killed = True
        storm.arena.hurt(1000)


def wound(storm):
    if not storm.me.dead:
        storm.arena.hurt(2)


def stall_upstream(storm):
    storm.arena.stall(up=storm.random.uniform(0.5, 5))


def stall_downstream(storm):
    storm.arena.stall(down=storm.random.uniform(0.5, 5))


def attendance_check(storm):
    storm.arena.show_gump("Are you there?", ATTENDANCE_CHECK)


def player_casts(storm):
    storm.arena.player.cast("cunning", storm.me, after=storm.random.uniform(0.2, 2))


def player_bandages(storm):
    storm.arena.player.use(storm.bandages, storm.me, after=storm.random.uniform(0.2, 2))


def player_walks(storm):
    storm.arena.player.walk(storm.random.choice((Direction.NORTH, Direction.SOUTH)))


def player_talks(storm):
    storm.arena.player.type("hello")


def player_drags(storm):
    player, serial = storm.arena.player, storm.trinket.serial
    player.send(Lift(serial))
    lifting = storm.stage.world.inventory.lifting

    def let_go():
        if lifting.refusal is None:
            player.send(Drop(serial, storm.me.backpack.serial))

    storm.arena.after(storm.random.uniform(0.6, 1.5), let_go)


UPSETS = (
    *(stop, reload_unchanged, reload_without_it, kill, wound, attendance_check),
    *(stall_upstream, stall_downstream) * 2,
    *(player_casts, player_bandages, player_walks, player_talks, player_drags),
)


# What must hold all the same. Each gives the fault, if there is one.


def no_verb_crashes(storm):
    for crash in storm.arena.events_of(VerbCrashed):
        return f"crashed: {crash.verb}: {crash.error!r}"
    return None


def the_hands_come_free(storm):
    has_a_cursor_to_answer = storm.arena.client.cursor and _is_players(storm.me.cursor)
    if not (storm.has_ended or has_a_cursor_to_answer):
        return f"held for good: {list(storm.stage.core.status().holders.values())}"
    return None


def nothing_stays_lifted(storm):
    return (storm.me.held or storm.stage.world.held) and "left on the cursor"


def nothing_is_lost(storm):
    spent = graphics_of(*storm.chore.spends)
    lost = [k for k in storm.owned - storm._belongings() if not ITEM_KINDS[k].graphics & spent]
    return lost and f"lost: {lost}"


def no_cursor_of_ours_stays_open(storm):
    cursor = storm.me.cursor
    return (
        cursor
        and cursor.record.fate is CursorFate.OPEN
        and not _is_players(cursor)
        and "cursor left open"
    )


def all_agree_about_the_cursor(storm):
    cursor = storm.me.cursor
    is_open = bool(cursor and cursor.record.fate is CursorFate.OPEN)
    seen = bool(storm.arena.client.cursor), bool(storm.stage.world.cursor)
    return seen != (is_open, is_open) and f"cursor: shard {is_open}, client and core {seen}"


def no_window_of_ours_stays_open(storm):
    """One that comes after its step has timed out, or as the player acts, is handed to them."""
    world = storm.stage.world
    if world.commerce.trades:
        return "trade left open"
    has_timed_out = any(each.outcome is Outcome.TIMED_OUT for each in storm.entries)
    if has_timed_out or any(name.startswith("player") for _, name in storm.story):
        return None
    if any(each.type_id != ATTENDANCE_CHECK for each in world.gumps):
        return "gump left open"
    return world.dialogs.prompt and "prompt left open"


def nothing_happens_twice(storm):
    chore = storm.chore
    return storm.peak > chore.due and not chore.repeats and "done twice"


def done_is_true(storm):
    done = (e.step for e in storm.entries if e.outcome is Outcome.DONE and e.step != "signal end")
    is_done = any(step.startswith(storm.chore.last) for step in done)
    is_short = storm.peak < storm.chore.due and not storm.was_killed
    return is_done and is_short and "done, but it did not happen"


def the_player_is_left_alone(storm):
    ledger = storm.arena.ledger
    for each in ledger.cursors:
        is_ended_by_us = each.ended and each.ended.by not in (PLAYER, CLIENT)
        is_touched = each.fate in (CursorFate.ANSWERED, CursorFate.CANCELLED)
        if each.asked.by == PLAYER and is_ended_by_us and is_touched:
            return f"the player's cursor was {each.fate}"
    was_checked = any(name == "attendance_check" for _, name in storm.story)
    return was_checked and not gumps.is_open(storm.me, ATTENDANCE_CHECK) and "check answered"


def the_shard_is_not_flooded(storm):
    sent = (each for each in storm.arena.sent(Packet) if not isinstance(each.packet, Step))
    times = [each.time for each in sent if each.time >= storm.start and each.by != CLIENT]
    if not storm.me.online:
        return "disconnected"
    spans = zip(times, times[PACKETS_A_SECOND:], strict=False)
    return any(last - first < 1 for first, last in spans) and "flooded"


def _is_players(cursor):
    return cursor and cursor.record.asked.by in (PLAYER, "(uoplugin)")


CHECKS = (
    *(no_verb_crashes, the_hands_come_free, nothing_stays_lifted, nothing_is_lost),
    *(no_cursor_of_ours_stays_open, all_agree_about_the_cursor, no_window_of_ours_stays_open),
    *(nothing_happens_twice, done_is_true, the_player_is_left_alone, the_shard_is_not_flooded),
)


def main(first, last, *names):
    seeds, faulty = range(int(first), int(last) + 1), 0
    for name in names or CHORES:
        found = {}
        for seed in seeds:
            storm = Storm(name, seed)
            faults = storm.play()
            faulty += bool(faults)
            for fault in faults:
                found.setdefault(fault, []).append(seed)
            if len(seeds) == 1:
                print(storm.tell())
        for fault, its_seeds in found.items():
            print(f"{name}: {fault}: {len(its_seeds)} times, as in {its_seeds[:5]}", flush=True)
    print(f"{faulty} of {len(seeds) * len(names or CHORES)} storms found a fault")
    return bool(faulty)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""Keeps each town at its number. It has no socket or clock: a `Venue` has those."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import Future
from itertools import chain, zip_longest

from uoplugin.hosts.core_thread import FaultLog
from uoplugin.life.character.persona import Persona
from uoplugin.life.recent import Recent
from uoplugin.life.society import Society
from uoplugin.protocol.codec import CrowdCodec
from uoplugin.reflexes.rules_of_play import forbids_instincts
from uoplugin.town.file import TownFile
from uoplugin.town.founding import chosen_towns
from uoplugin.town.member import Member
from uoplugin.town.naps import Naps
from uoplugin.town.overseer import OverseerMember
from uoplugin.town.playbook import Playbook
from uoplugin.town.status import State, TownCount, TownStatus
from uoplugin.town.usher import Usher, Venue
from uoplugin.world.things import Line

REVIEWED_AT_ONCE = 100
"""All are reviewed each second, but a large cast in parts, so as not to hold up a reflex."""
SHARE_EVERY, ROLL_CALL_EVERY = 5.0, 45.0
SAME_NOTICE = 300.0
MOST_CAUSES = 3
MOST_SUCCESSORS, SETTLED_AFTER = 3, 86400.0
"""In a row, none of whom lasts so many seconds. Each is one more account on the shard."""


class Director:
    """Making one waits for the archive to cast the roles. The rest is for the town's thread."""

    def __init__(
        self,
        file: TownFile,
        society: Society,
        playbook: Playbook,
        venue: Venue,
        tell: Callable[[str], None],
        only: Collection[str] = (),
    ) -> None:
        self.file, self.society, self.playbook, self.venue = file, society, playbook, venue
        self.limits = file.director
        self.towns = chosen_towns(file, only)
        self.codec = CrowdCodec(venue.version)
        self.naps = Naps(society.lives)
        self.faults = FaultLog(tell)
        self.usher = Usher(venue, society, self.limits.logins_a_second, self._replace_banned)
        self.members: list[Member] = []
        self.watchers: list[Callable[[Member, Line], None]] = []
        """Each is given every line that an awake member hears."""
        self._tell = tell
        self._notices = Recent(SAME_NOTICE, venue.now)
        self._successors: dict[Member, Future[Persona]] = {}
        self._successions: defaultdict[str, list[float]] = defaultdict(list)
        """By role: when each of the latest run of successors was called for."""
        self._travelling: set[Member] = set()
        self._part = 0
        self._next_review = self._next_share = self._next_roll_call = -math.inf
        playbook.require(file.stack)
        self._cast(society.personas.cast(file.roles).result())
        if file.overseer and file.plays_the_overseer(self.towns):
            self.members.append(overseer := OverseerMember(file.overseer.table, self))
            self.usher.invite(overseer)

    def think(self, now: float) -> float:
        """Returns when to call it again. Raises `UserError` if the shard lets nobody in."""
        if now >= self._next_review:
            parts = max(1, math.ceil(len(self.members) / REVIEWED_AT_ONCE))
            self._next_review, self._part = now + 1 / parts, (self._part + 1) % parts
            self._keep_in_touch(now)
            for member in self.members[self._part :: parts]:
                if now >= member.next_review:
                    self._review(member, now)
            self._welcome_successors()
        return min(self._next_review, self.usher.think(now))

    def status(self) -> TownStatus:
        states = Counter((each.town.name, each.state) for each in self.members)
        players: dict[str, set[int]] = {town.name: set() for town in self.towns}
        for member in self.members:
            if member.life.watched:
                players[member.town.name].update(each.serial for each in member.players)
        counts = tuple(
            TownCount(
                town.name,
                len(town.roles),
                states[town.name, State.AWAKE],
                states[town.name, State.DORMANT],
                len(players[town.name]),
            )
            for town in self.towns
        )
        return TownStatus(counts, self.society.muse.status, tuple(self.down()))

    def pass_on(self, member: Member, notice: str) -> None:
        """What many have to say is told once."""
        if self._notices.add(notice):
            self._tell(f"{member.persona.name}: {notice}")

    def _cast(self, personas: Mapping[str, Persona]) -> None:
        for town in self.towns:
            for party in town.parties:
                names = [personas[key].name for key in party.members]
                self.society.parties.form(party.name, names, party.goal, party.to)
        # In turns, so that no town waits for another to fill.
        roles = [[(role, town.town) for role in town.roles] for town in self.towns]
        for role, home in filter(None, chain.from_iterable(zip_longest(*roles))):
            self.members.append(member := Member(role, personas[role.key], home, self))
            self.usher.invite(member)

    def _review(self, member: Member, now: float) -> None:
        self._travelling.discard(member)
        if not member.is_in:
            return
        try:
            member.review(now, may_set_out=len(self._travelling) < self.limits.most_travellers)
            if member.state is State.AWAKE and not member.life.watched and member.life.busy:
                self._travelling.add(member)
        except Exception as error:
            self.faults.report(error)
        if now - member.dead_since >= self.limits.dead_for:
            is_replaced = self._replace(member, "has been dead for too long")
            if not is_replaced:
                member.cause = f"dead, and not replaced after {MOST_SUCCESSORS} successors in a row"
        else:
            member.cause = ""

    def _keep_in_touch(self, now: float) -> None:
        if now >= self._next_share:
            self._next_share = now + SHARE_EVERY
            self.society.archive.retry()
            self.society.census.keep_in_touch({each.town.name for each in self.members})
        if now >= self._next_roll_call:
            self._next_roll_call = now + ROLL_CALL_EVERY
            self.society.favours.roll_call()

    # Successors

    def _replace_banned(self, member: Member) -> bool:
        """A shard that blocks each new account on sight is not sent one after another."""
        if member.life.office:
            return False
        if self._successions[member.role.key] and not self.usher.has_entered(member):
            return False
        return self._replace(member, "is banned")

    def _replace(self, member: Member, why: str) -> bool:
        """Whether another will come. One who is left dead gets a successor a day after the last."""
        now, times = self.venue.now(), self._successions[member.role.key]
        if times and now - times[-1] >= SETTLED_AFTER:
            times.clear()
        if len(times) >= MOST_SUCCESSORS:
            return False
        times.append(now)
        member.client.close()
        member.state, member.cause = State.AWAY, f"{member.persona.name} {why}"
        self._successors[member] = self.society.personas.succeed(member.role)
        return True

    def _welcome_successors(self) -> None:
        for old, cast in [each for each in self._successors.items() if each[1].done()]:
            if cast.exception():
                self._successors[old] = self.society.personas.succeed(old.role)
                continue
            del self._successors[old]
            self.society.parties.replace(old.persona.name, cast.result().name)
            new = Member(old.role, cast.result(), old.town, self)
            self.members[self.members.index(old)] = new
            self.usher.forget(old)
            self.usher.invite(new)
            self._tell(f"{old.cause}, so {new.persona.name} comes to {new.town.name}.")

    # The status

    def down(self) -> list[str]:
        causes = self.society.down
        if any(
            forbids_instincts(each.core.world) for each in self.members if not each.core.playing
        ):
            causes["play"] = "this shard forbids looping scripts, so the cast only stands there"
        if self.faults.count:
            causes["faults"] = f"{self.faults.count} so far; see logs/client.log in the home"
        troubled = [each for each in self.members if each.cause]
        causes.update(("overseer, login", each.cause) for each in troubled if each.life.office)
        away = Counter(each.cause for each in troubled if not each.life.office)
        lines = [f"{count} of the cast: {cause}" for cause, count in away.most_common(MOST_CAUSES)]
        lines += [f"{part}: {cause}" for part, cause in causes.items()]
        return lines + self.playbook.down

"""Characters who keep together. It has nothing to do with the shard's own parties."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from uoplugin.life.life import Life


class Party:
    """Only the core's thread may use it."""

    def __init__(self, name: str, members: Iterable[str], goal: str, to: str) -> None:
        self.name = name
        self.goal = goal
        """In the owner's words."""
        self.to = to
        """The place or town that it makes for. With none, it shares its leader's day."""
        self._succession = list(members)
        self._lives: dict[str, Life] = {}

    @property
    def members(self) -> "list[Life]":
        """Those who are alive and in the world, the leader first."""
        lives = (self._lives.get(name) for name in self._succession)
        return [life for life in lives if life and life.serial and not life.world.me.dead]

    @property
    def leader(self) -> "Life | None":
        return next(iter(self.members), None)

    def admit(self, life: "Life") -> None:
        self._lives[life.persona.name] = life

    def replace(self, old: str, new: str) -> None:
        self._succession = [*(name for name in self._succession if name != old), new]
        self._lives.pop(old, None)

    def aim_for(self, to: str) -> None:
        self.to = to
        for life in self.members:
            life.day.rouse()

    def close_ranks(self) -> "Life | None":
        """Gives the leader. Whoever has dropped out goes last, and so does not lead on return."""
        present = {life.persona.name for life in self.members}
        dropped = self._lives.keys() - present
        self._succession.sort(key=dropped.__contains__)
        return self.leader


class Parties:
    def __init__(self) -> None:
        self._by_member: dict[str, Party] = {}

    def form(self, name: str, members: Iterable[str], goal: str = "", to: str = "") -> Party:
        """Of personas, by name, before they log in. The first leads."""
        names = list(members)
        party = Party(name, names, goal, to)
        self._by_member |= dict.fromkeys(names, party)
        return party

    def replace(self, old: str, new: str) -> None:
        """A member's successor takes the last place in its party, if it had one."""
        if party := self._by_member.pop(old, None):
            party.replace(old, new)
            self._by_member[new] = party

    def of(self, member: str) -> Party | None:
        return self._by_member.get(member)

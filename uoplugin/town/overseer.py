"""The member who plays a town's Overseer. It is of no town, never dormant and never replaced."""

from typing import TYPE_CHECKING

from uoplugin.hosts.headless.client import Link
from uoplugin.life.character.persona import Persona, Role
from uoplugin.life.character.persona_tables import voice
from uoplugin.life.days.towns import Town
from uoplugin.life.overseer.office import Chore, Overseer
from uoplugin.life.overseer.table import OverseerTable
from uoplugin.life.people import Person
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard.mobiles import MobileStatus
from uoplugin.protocol.packet import Packet
from uoplugin.reflexes.events import Event, Notice, VerbCrashed
from uoplugin.town.member import Member
from uoplugin.world.things import Line

if TYPE_CHECKING:
    from uoplugin.town.director import Director

STACK = VOICE = "overseer"
ROUNDS_EVERY = 10.0
LEFT_DEAD = 30.0
"""Seconds, so that a death is seen to matter, and its cause may have moved on."""


def _persona(name: str) -> Persona:
    return Persona(
        name,
        trade="unseen keeper of the world",
        traits=("patient", "wry"),
        backstory="Wove the world, and has been darning it ever since. Appears only when called.",
        motive="To hear what they want, and get back to the loom.",
        voice=VOICE,
        speech=voice(VOICE)["speech"],
        examples=tuple(voice(VOICE)["examples"].splitlines()),
    )


class OverseerMember(Member):
    def __init__(self, table: OverseerTable, director: "Director") -> None:
        first = director.towns[0].town
        director.playbook.require(STACK)
        nowhere = Town(table.name, first.centre, radius=0)
        super().__init__(Role(STACK), _persona(table.name), nowhere, director)
        self._stack_name, self._next_rounds = STACK, 0.0
        self._office = self.life.office = director.society.overseer = Overseer(table, self.life)
        self.core.codec = Codec(director.venue.version)  # The cast's shares what it has decoded.

    def enter(self, link: Link) -> None:
        self._office.start_afresh()
        super().enter(link)

    def review(self, now: float, *, may_set_out: bool) -> None:
        self._follow_playbook()
        if now >= self._next_rounds:
            self._next_rounds = now + ROUNDS_EVERY
            self._make_rounds(now)
        if self._office.duty:
            self.client.wake()

    def _make_rounds(self, now: float) -> None:
        office, table, random = self._office, self._office.table, self.life.random
        cast = [each for each in self._director.members if each.is_in and each is not self]
        office.chores.clear()
        for member in cast:
            me, persona = member.core.world.me, member.persona
            if me.dead and table.revive and now - member.dead_since >= LEFT_DEAD:
                office.chores.append(Chore(table.revive, member.life))
            elif not me.dead and table.dress and persona.is_monster and me.body != persona.body:
                office.chores.append(Chore(table.dress, member.life))
        random.shuffle(office.chores)  # One that always fails must not keep the rest waiting.
        if table.whim and random.random() < ROUNDS_EVERY / table.whim:
            players = [one for each in cast if each.life.watched for one in each.players]
            if players:
                office.call(Person.of(random.choice(players)))

    def _on_packet(self, packet: Packet, data: bytes, by: str | None) -> None:
        if by is not None:
            self._office.warrant.note_sent(packet)
        elif isinstance(packet, MobileStatus):
            packet.renamable = False  # Staff may rename anybody, so all would pass for its pets.

    def _on_event(self, event: Event) -> None:
        """No hook hears of what staff can see, or the town would gossip about those who hide."""
        if isinstance(event, Line):
            self._office.warrant.hear(event)
        elif isinstance(event, Notice | VerbCrashed):
            super()._on_event(event)

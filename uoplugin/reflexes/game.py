"""What a verb can do. `senses` has what it can see."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

from uoplugin.game.geometry import Direction, Tile
from uoplugin.game.items import ItemKind
from uoplugin.game.spells import Intent
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import DoubleClick, TargetAnswer
from uoplugin.protocol.version import HIGH_SEAS
from uoplugin.reflexes.actor import Causes, Commitment
from uoplugin.reflexes.events import Remark, Signal, StackWanted, StopWanted
from uoplugin.reflexes.picks import Pick
from uoplugin.reflexes.senses import Senses, waits
from uoplugin.reflexes.waiting import (
    FOR_CHANNELS,
    Again,
    Failed,
    Forbidden,
    Steps,
    TimedOut,
    Wait,
    Waits,
)
from uoplugin.rules.terms import Channel
from uoplugin.terrain.tile_data import SURFACE
from uoplugin.world.things import Cursor, Item, Thing

T = TypeVar("T")

PATIENCE = 3.0
"""Seconds for the shard to answer."""
MOST_STEPS_IN_FLIGHT = 4
# The client refuses a step that is early just as it does one into a wall, so it is asked again.
STEP_PAUSES = (0.0, 0.03, 0.05, 0.1)

_NO_CAUSES: Causes = {}
_TAKEN_AWAY = "the cursor was taken away"


class Game(Senses):
    """Made for each step. Methods that wait are generators: call them with `yield from`."""

    # Acting

    @waits
    def find(self, kind: ItemKind) -> Waits[Item]:
        """One that is carried or worn, or else it fails. It opens the backpack and bags to look."""
        while True:
            world = self.world
            if item := _first(kind, world.carried()) or _first(kind, world.equipment(world.me)):
                return item
            bag = self._gate.bags.next_to_open(self.now)
            if bag is None:
                raise Failed(f"no {kind.name}")
            try:
                yield from self.open(bag)
            except TimedOut:
                self._gate.bags.leave_alone(bag, self.now)

    @waits
    def ready_for(self, packet: Packet) -> Steps:
        """Waits until it could be sent, without sending it."""
        yield from self._actor.clear(packet)

    def cast_ended(self) -> None:
        """Starts the recovery from a spell that no `Cast` packet began, such as a runebook's."""
        self._gate.cast_ended()

    @waits
    def send(self, packet: Packet) -> Steps:
        """Sends it as soon as the shard's delays allow. Prefer `request`, which sees it through."""
        yield from self._actor.clear(packet)
        self._actor.transmit(packet)

    @waits
    def request(
        self,
        packet: Packet,
        until: Callable[[], T],
        causes: Causes = _NO_CAUSES,
        timeout: float = PATIENCE,
    ) -> Waits[T]:
        """Sends it and waits for its effect. Raises `Refused` or `TimedOut` if that never comes."""
        # Should a double click bring a cursor after all, it must not be left on the screen.
        return self._actor.exchange(packet, isinstance(packet, DoubleClick), until, causes, timeout)

    @waits
    def expect(
        self, until: Callable[[], T], causes: Causes = _NO_CAUSES, timeout: float = PATIENCE
    ) -> Waits[T]:
        """Waits for the effect of what has just been sent, as `request` does."""
        return self._actor.outcome(until, causes, timeout)

    @waits
    def request_cursor(
        self,
        packet: Packet,
        intent: Intent | None = None,
        causes: Causes = _NO_CAUSES,
        timeout: float = PATIENCE,
    ) -> Waits[Cursor]:
        """Sends a cast, use, word or choice, and waits for its cursor, unseen by the player.

        If the step ends without `target`, the cursor is cancelled.
        """
        self._actor.require(Channel.HANDS)
        wanted = True if intent is None else intent
        cursor = yield from self._actor.exchange(packet, wanted, self._arrived, causes, timeout)
        assert cursor
        return cursor

    @waits
    def target(self, aim: Thing | Tile) -> Steps:
        """Answers the cursor that `request_cursor` got."""
        self._actor.transmit((yield from self._answer(aim)))

    @waits
    def target_and_await_cursor(
        self,
        aim: Thing | Tile,
        intent: Intent | None = None,
        causes: Causes = _NO_CAUSES,
        timeout: float = PATIENCE,
    ) -> Waits[Cursor]:
        """Answers a cursor whose answer brings another, which is then ours as the first was."""
        actor = self._actor
        actor.transmit((yield from self._answer(aim)), True if intent is None else intent)
        cursor = yield from actor.outcome(self._arrived, causes, timeout, actor.request)
        assert cursor
        return cursor

    @waits
    def open(self, container: Item, causes: Causes = _NO_CAUSES, *, afresh: bool = False) -> Steps:
        """Learns what is in it, if that is not known. The player sees no window."""
        if container.opened and not afresh:
            return
        # Looking for a thing is not yet doing anything with it.
        sent = self._actor.sent, self._actor.sendings
        click = DoubleClick(container.serial)
        yield from self._actor.clear(click)
        self._gate.curtain.hide_window(container)
        container.opened = False
        try:
            yield from self.request(click, lambda: container.opened, causes)
        finally:
            self._actor.sent, self._actor.sendings = sent

    @waits
    def step(self, direction: Direction, run: bool = True) -> Waits[bool]:
        """One step, or a turn if it faces another way. False if the client finds it blocked.

        It lasts as long as the step, and does not wait for the shard:
        `world.steps.place` is where the steps in flight lead.
        """
        self._actor.require(Channel.LEGS)
        legs, steps = self._gate.legs, self.world.steps
        yield Wait(None, legs.ready_at)
        if not (yield from self.wait(lambda: steps.pending < MOST_STEPS_IN_FLIGHT, PATIENCE)):
            raise TimedOut("the shard does not answer steps")
        for pause in STEP_PAUSES:
            yield from self.sleep(pause)
            legs.request(direction, run, self._actor.instinct.name)
            self._actor.sendings += 1
            if not (yield from self.wait(lambda: legs.went is not None, PATIENCE)):
                raise TimedOut("the client does not answer")
            if legs.went:
                yield Wait(None, legs.ready_at)
                return True
        return False

    @waits
    def keep_hands(self) -> Steps:
        """Takes over the cursor and the lifted item that an earlier step has kept.

        Any cursor that this step then brings is its own. If it ends well, both are kept again.
        """
        actor = self._actor
        actor.require(Channel.HANDS)
        yield FOR_CHANNELS
        actor.request, actor.keeps = self._gate.keeper.hand_over() or actor.request, True

    def cancel_cursor(self) -> None:
        """This step's own, if it has one."""
        self._actor.finish()

    def share_cursors(self) -> None:
        """From now on, this step's cursor outlasts its other doings, and the player may aim it."""
        self._actor.shares = self._actor.keeps = True

    def offer_cursor(self) -> Pick:
        """Asks the player to point at something. The shard never hears of it."""
        return self._gate.picks.offer(self.now, self._actor.instinct.name)

    def withdraw_offer(self) -> None:
        self._gate.picks.withdraw()

    def hide(self, *kinds: type[Packet]) -> None:
        """Keeps the next packet of each kind from the client, if it comes within 3 s."""
        for kind in kinds:
            self._gate.curtain.hide_next(kind)

    def hide_words_of(self, serial: int, seconds: float) -> None:
        """Keeps the labels that a click brings from the client. Its speech goes with them, so
        the model, which could thus silence anyone, hides nothing."""
        if not self.by_model:
            self._gate.curtain.hide_words_of(serial, seconds)

    @waits
    def take(self, *channels: Channel) -> Steps:
        """Waits for channels that the verb's `needs` leave out, or that it has freed."""
        yield from self._actor.take(frozenset(channels))

    def free(self, channel: Channel) -> None:
        """Lets other instincts have a channel while this step goes on."""
        self.finish_with(channel)
        self._actor.freed |= {channel}

    def finish_with(self, channel: Channel) -> None:
        """Lets a stronger instinct take a channel without interrupting this step."""
        self._actor.needs -= {channel}

    def commit(self) -> AbstractContextManager[None]:
        """From the first packet sent in this block to its end, the step cannot be pre-empted."""
        return Commitment(self._actor)

    # Steering

    def ignore(self, thing: Thing, seconds: float) -> None:
        """Hides it from searches such as `nearest`."""
        self._gate.notes.ignore(thing.serial, self.now, seconds, self._actor.instinct.author)

    def tell(self, text: str, hue: int | None = None, over: Thing | None = None) -> None:
        """Shows the player a line, which the shard never sees."""
        self._gate.announce(Remark(str(text), hue, over.serial if over else None))

    def signal(self, text: str) -> None:
        self._gate.announce(Signal(str(text), self._actor.instinct.name))

    def switch_stack(self, name: str) -> None:
        if self.by_model:  # another stack's rules would do for it what it may not
            raise Forbidden("the model's rules may not switch stacks")
        self._gate.announce(StackWanted(str(name)))

    def stop(self) -> None:
        if self.by_model and self._gate.model_limits.reserves.pins:
            raise Forbidden("the model's rules may not set pinned instincts aside")
        self._gate.announce(StopWanted(self._actor.instinct.name))

    def _cursor(self) -> Cursor | None:
        request = self._gate.asker_of_cursor(self._actor.request) or self._actor.request
        return request.cursor if request else None

    def _arrived(self) -> Cursor | None:
        if self._actor.request and self._actor.request.lost:
            raise Again(_TAKEN_AWAY)
        return self._actor.request.cursor if self._actor.request else None

    def _answer(self, aim: Thing | Tile) -> Waits[TargetAnswer]:
        """The answer to our cursor, once it may go out."""
        cursor = self._cursor()
        if cursor is None:
            raise RuntimeError("`target` needs a cursor from `request_cursor`")
        answer = TargetAnswer(cursor.id, 0, aim.x, aim.y, aim.z, intent=cursor.intent)
        if isinstance(aim, Tile):
            answer.graphic, answer.ground = aim.graphic, True
            static = self.world.footing.tile_data.static(aim.graphic)
            if aim.graphic and static.flags & SURFACE and self._gate.version >= HIGH_SEAS:
                answer.z += static.height
        else:
            answer.serial = aim.serial
            answer.graphic = aim.graphic if isinstance(aim, Item) else getattr(aim, "body", 0)
        yield from self._actor.clear(answer)
        if self.stopping:
            raise Failed("stopped")
        if self.world.cursor is not cursor:
            raise Again(_TAKEN_AWAY)
        if answer.serial and self.world.get(answer.serial) is None:
            raise Failed("the target has gone")
        return answer


def _first(kind: ItemKind, items: list[Item]) -> Item | None:
    for item in items:
        if item.graphic in kind.graphics:
            return item
    return None

"""The person at the stand-in client's keyboard."""

from uoplugin.game.geometry import Direction, Place
from uoplugin.game.spells import SPELLS
from uoplugin.practice.client import Client
from uoplugin.practice.shard.ledger import PLAYER
from uoplugin.practice.shard.realm import Article, Being
from uoplugin.practice.timeline import Timeline, Timer
from uoplugin.protocol import to_shard
from uoplugin.protocol.packet import Packet

Target = Being | Article | Place

REACTION_TIME = 0.3
PATIENCE = 3.0
"""How long they wait for a cursor that is overdue, or push against what blocks their way."""


class Player:
    """Each action starts at once. What takes time goes on while the arena runs."""

    def __init__(self, timeline: Timeline, client: Client) -> None:
        self._timeline = timeline
        self._client = client
        self._walking: Timer | None = None

    def send(self, packet: Packet) -> None:
        self._client.send(packet, PLAYER)

    def type(self, text: str, keywords: tuple[int, ...] = ()) -> None:
        self.send(to_shard.Speak(text, keywords=keywords))

    def walk(self, direction: Direction, tiles: int = 1, *, run: bool = False) -> None:
        """Holds the key down until they have gone that far."""
        client, timeline = self._client, self._timeline

        def press(left: int, gives_up: float) -> None:
            origin = client.place
            client.step(direction, run, PLAYER)
            if client.place != origin:
                left, gives_up = left - 1, timeline.now + PATIENCE
            if left > 0 and timeline.now < gives_up:
                self._walking = timeline.after(client.frame, lambda: press(left, gives_up))

        if self._walking:
            self._walking.cancel()
        press(tiles, timeline.now + PATIENCE)

    def cast(self, name: str, at: Target | None = None, *, after: float = REACTION_TIME) -> None:
        """With `at`, they answer the next cursor that they see, `after` seconds later."""
        spell = SPELLS[name]
        self._expect_cursor(at, after, spell.delay + PATIENCE)
        self.send(to_shard.Cast(spell.id))

    def use(
        self, thing: Being | Article, on: Target | None = None, *, after: float = REACTION_TIME
    ) -> None:
        """A double click. `on` and `after` are as for `cast`."""
        self._expect_cursor(on, after, PATIENCE)
        self.send(to_shard.DoubleClick(thing.serial))

    def target(self, target: Target | None) -> None:
        """Answers the cursor on their screen, if there is one. None cancels it."""
        cursor, self._client.cursor = self._client.cursor, None
        if cursor is None:
            return
        answer = to_shard.TargetAnswer(cursor.cursor_id, intent=cursor.intent)
        if isinstance(target, Place):
            answer.ground, (answer.x, answer.y) = True, target
        elif target:
            answer.serial, (answer.x, answer.y) = target.serial, target.place or (0, 0)
        self.send(answer)

    def _expect_cursor(self, target: Target | None, delay: float, patience: float) -> None:
        gives_up = self._timeline.now + patience

        def on_cursor() -> None:
            self._client.on_cursor = lambda: None
            if target is not None and self._timeline.now < gives_up:
                self._timeline.after(delay, lambda: self.target(target))

        self._client.on_cursor = on_cursor

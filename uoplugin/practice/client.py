"""A stand-in for ClassicUO: as much of it as a plugin can notice."""

from collections.abc import Callable

from uoplugin.game.geometry import Direction, Place
from uoplugin.practice.shard.ledger import CLIENT
from uoplugin.practice.shard.realm import can_step
from uoplugin.practice.timeline import Timeline
from uoplugin.protocol import to_shard
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard import dialogs, items, login, mobiles, player
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.version import EXTENDED_CAST, ClientVersion

WALK_TIME = 0.4
RUN_TIME = 0.2
TURN_TIME = 0.08
MOST_STEPS_AHEAD = 5


class Client:
    def __init__(
        self, timeline: Timeline, version: ClientVersion, send: Callable[[Packet, str], None]
    ) -> None:
        """`send` takes a packet and who caused it."""
        self.send = send
        self.in_world = False
        self.place = Place(0, 0)
        self.facing = Direction.NORTH
        """Both as they will be once the steps in flight are accepted."""
        self.walls: set[Place] = set()
        """Those on the client's own map. The shard may have others."""
        self.cursor: dialogs.TargetRequest | None = None
        self.cursors_shown: list[int] = []
        """Their ids."""
        self.on_cursor: Callable[[], None] = lambda: None
        self._timeline = timeline
        self.codec = Codec(version)
        self._serial = 0
        self._known_mobiles: set[int] = set()
        self._frozen = False
        self._sequence = 0
        self._steps_ahead = 0
        self._next_step = 0.0

    def handle(self, data: bytes) -> None:
        match packet := self.codec.from_shard(data):
            case login.LoginConfirmed():
                self._serial = packet.serial
                self._put(packet.x, packet.y, packet.direction)
            case login.LoginComplete():
                self.in_world = True
                self.send(to_shard.StatusRequest(self._serial, to_shard.Query.SKILLS), CLIENT)
            case dialogs.TargetRequest():
                self._show_cursor(packet)
            case player.StepAccepted():
                self._steps_ahead = max(0, self._steps_ahead - 1)
            case player.StepRefused() | mobiles.PlayerPlaced():
                self._put(packet.x, packet.y, packet.direction)
            case items.Removed(serial):
                self._known_mobiles.discard(serial)
        if isinstance(packet, mobiles.MobileShown | mobiles.MobileMoved | mobiles.PlayerPlaced):
            self._see(packet.serial, packet.flags)

    def step(self, direction: Direction, run: bool, by: str) -> bool:
        """Sends a step, or a turn if it faces another way. False if it will not."""
        now = self._timeline.now
        ready = now >= self._next_step and self._steps_ahead < MOST_STEPS_AHEAD
        if not self.in_world or self._frozen or not ready:
            return False
        way = self.way_towards(direction)
        if way is None and direction == self.facing:
            return False
        direction = direction if way is None else way
        if direction == self.facing:
            self.place = self.place.toward(direction)
            self._next_step = now + (RUN_TIME if run else WALK_TIME)
        else:
            self.facing = direction
            self._next_step = now + TURN_TIME
        sequence, self._sequence = self._sequence, self._sequence % 255 + 1
        self._steps_ahead += 1
        self.send(to_shard.Step(direction, sequence, run), by)
        return True

    def way_towards(self, direction: Direction) -> Direction | None:
        """A blocked diagonal is swapped for a direction next to it."""
        ways = (direction.turned(turn) for turn in ((0, 1, -1) if direction % 2 else (0,)))
        return next((way for way in ways if can_step(self.walls, self.place, way)), None)

    def _put(self, x: int, y: int, direction: int) -> None:
        self.place, self.facing = Place(x, y), Direction(direction & 7)
        self._sequence = self._steps_ahead = 0

    def _see(self, serial: int, flags: int) -> None:
        if serial == self._serial:
            heeds_the_flag = self.codec.version >= EXTENDED_CAST
            self._frozen = heeds_the_flag and bool(flags & mobiles.FROZEN)
        elif self._serial and serial not in self._known_mobiles:
            self._known_mobiles.add(serial)
            self.send(to_shard.StatusRequest(serial), CLIENT)

    def _show_cursor(self, request: dialogs.TargetRequest) -> None:
        showing, self.cursor = self.cursor, None
        if request.intent != dialogs.WITHDRAWN:
            self.cursor = request
            self.cursors_shown.append(request.cursor_id)
            self.on_cursor()
        elif showing:
            self.send(to_shard.TargetAnswer(showing.cursor_id, intent=request.intent), CLIENT)

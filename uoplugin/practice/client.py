"""A stand-in for ClassicUO: as much of it as a plugin can notice."""

from collections.abc import Callable

from uoplugin.game.bodies import GHOSTS
from uoplugin.game.geometry import Direction, Place, Spot, distance
from uoplugin.practice.shard import view
from uoplugin.practice.shard.ground import ground_of
from uoplugin.practice.shard.ledger import CLIENT
from uoplugin.practice.shard.realm import can_step
from uoplugin.practice.timeline import Timeline
from uoplugin.protocol import to_shard
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard import dialogs, items, login, mobiles, player
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.version import EXTENDED_CAST, ClientVersion
from uoplugin.terrain.atlas import Atlas
from uoplugin.terrain.ground import Ground, Lying
from uoplugin.world.things import Layer

FRAME = 1 / 60
WALK_TIME = 0.4
RUN_TIME = 0.2
TURN_TIME = 0.08
MOST_STEPS_AHEAD = 5
MOST_TURNS_AHEAD = 3


class Client:
    def __init__(
        self, timeline: Timeline, version: ClientVersion, send: Callable[[Packet, str], None]
    ) -> None:
        """`send` takes a packet and who caused it."""
        self.send = send
        self.in_world = False
        self.frame = FRAME
        """Steps and packets from the plugin wait for the next."""
        self.opens_doors = False
        """The option by which it opens the door that the character faces."""
        self.atlas: Atlas | None = None
        self.place, self.z = Place(0, 0), 0
        self.facing = Direction.NORTH
        """All as they will be once the steps in flight are accepted."""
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
        self._items: dict[int, Lying] = {}
        self._mount: int | None = None
        self._frozen = self._ghost = False
        self._sequence = 0
        self._unconfirmed: list[int] = []
        self._is_lost = False
        self._next_step = 0.0

    def handle(self, data: bytes) -> None:
        match packet := self.codec.from_shard(data):
            case login.LoginConfirmed():
                self._serial = packet.serial
                self._put(packet)
            case login.LoginComplete():
                self.in_world = True
                self.send(to_shard.StatusRequest(self._serial, to_shard.Query.SKILLS), CLIENT)
            case dialogs.TargetRequest():
                self._show_cursor(packet)
            case player.StepAccepted():
                self._confirm(packet.sequence)
            case player.StepRefused() | mobiles.PlayerPlaced():
                self._put(packet)
            case items.Removed(serial):
                self._known_mobiles.discard(serial)
                self._items.pop(serial, None)
                self._mount = None if serial == self._mount else self._mount
            case items.GroundItem(serial, graphic, x, y, z):
                self._items[serial] = Lying(x, y, z, graphic)
            case items.Equipped(serial, _, Layer.MOUNT, self._serial):
                self._mount = serial
        if isinstance(packet, mobiles.MobileShown | mobiles.MobileMoved | mobiles.PlayerPlaced):
            self._see(packet.serial, packet.body, packet.flags)

    def step(self, direction: Direction, run: bool, by: str) -> bool:
        """Sends a step, or a turn if it faces another way. False if it will not."""
        now = self._timeline.now
        ready = now >= self._next_step and len(self._unconfirmed) < MOST_STEPS_AHEAD
        if not self.in_world or self._frozen or self._is_lost or not ready:
            return False
        way = self.way_towards(direction)
        if way is None and direction == self.facing:
            return False
        direction = direction if way is None else way
        if direction == self.facing:
            self._advance()
            self._next_step = now + (RUN_TIME if run else WALK_TIME) / (2 if self._mount else 1)
        else:
            self._next_step = now + TURN_TIME
            if len(self._unconfirmed) >= MOST_TURNS_AHEAD:
                return True  # It turns on the screen, and tells the shard nothing.
            self.facing = direction
        sequence, self._sequence = self._sequence, self._sequence % 255 + 1
        self._unconfirmed.append(sequence)
        self.send(to_shard.Step(direction, sequence, run), by)
        return True

    def way_towards(self, direction: Direction) -> Direction | None:
        """A blocked diagonal is swapped for a direction next to it."""
        ways = (direction.turned(turn) for turn in ((0, 1, -1) if direction % 2 else (0,)))
        return next((way for way in ways if self._height_after(way) is not None), None)

    def open_door_ahead(self) -> None:
        ahead = Spot(*self.place.toward(self.facing), self.z)
        if self.opens_doors and not self._ghost and self._ground().door_at(ahead):
            self.send(to_shard.OpenDoor(), CLIENT)

    def _confirm(self, sequence: int) -> None:
        if sequence in self._unconfirmed:
            self._unconfirmed.remove(sequence)
        elif not self._is_lost:
            self._is_lost = True
            self.send(to_shard.Resync(), CLIENT)

    def _ground(self) -> Ground:
        near = (item for item in self._items.values() if distance(item, self.place) <= 1)
        return ground_of(self.atlas, near, ghost=self._ghost)

    def _height_after(self, direction: Direction) -> int | None:
        if not can_step(self.walls, self.place, direction):
            return None
        return self._ground().step(Spot(*self.place, self.z), direction)

    def _advance(self) -> None:
        self.place, self.z = self.place.toward(self.facing), self._height_after(self.facing) or 0
        self._forget_far_items()

    def _forget_far_items(self) -> None:
        reach = view.RANGE + MOST_STEPS_AHEAD
        items = self._items.items()
        self._items = {key: item for key, item in items if distance(item, self.place) <= reach}

    def _put(self, at: login.LoginConfirmed | player.StepRefused | mobiles.PlayerPlaced) -> None:
        self.place, self.z, self.facing = Place(at.x, at.y), at.z, Direction(at.direction & 7)
        self._sequence, self._unconfirmed, self._is_lost = 0, [], False
        self._forget_far_items()

    def _see(self, serial: int, body: int, flags: int) -> None:
        if serial == self._serial:
            self._ghost = body in GHOSTS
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

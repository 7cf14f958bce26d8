"""What the shard is waiting for an answer to: the target cursor and gumps."""

from collections.abc import Callable

from uoplugin.game.spells import Intent
from uoplugin.protocol.from_shard.dialogs import WITHDRAWN, GumpClosed, GumpShown, TargetRequest
from uoplugin.protocol.to_shard import GumpReply, TargetAnswer
from uoplugin.world.events import GumpOpened, WorldEvent
from uoplugin.world.things import Cursor, Gump

MAX_GUMPS = 32


class Dialogs:
    def __init__(self, announce: Callable[[WorldEvent], None]) -> None:
        self.cursor: Cursor | None = None
        self.gumps: tuple[Gump, ...] = ()
        self._announce = announce

    def on_target_request(self, packet: TargetRequest) -> None:
        if packet.intent >= WITHDRAWN:
            self.cursor = None
        else:
            self.cursor = Cursor(packet.cursor_id, Intent(packet.intent), packet.allows_ground)

    def on_target_answer(self, packet: TargetAnswer) -> None:
        # As on the shard: an answer counts only for its own cursor, a cancel for any.
        if self.cursor and (packet.cursor_id == self.cursor.id or packet.cancels):
            self.cursor = None

    def on_gump_shown(self, packet: GumpShown) -> None:
        self.close_gump(packet)
        gump = Gump(packet.serial, packet.type_id, packet.layout, packet.texts)
        self.gumps = (*self.gumps, gump)[-MAX_GUMPS:]
        self._announce(GumpOpened(gump))

    def close_gump(self, packet: GumpShown | GumpReply) -> None:
        closed = (packet.serial, packet.type_id)
        self.gumps = tuple(gump for gump in self.gumps if (gump.serial, gump.type_id) != closed)

    def on_gump_closed(self, packet: GumpClosed) -> None:
        self.gumps = tuple(gump for gump in self.gumps if gump.type_id != packet.type_id)

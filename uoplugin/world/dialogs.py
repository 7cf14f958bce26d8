"""What the shard is waiting for an answer to: a cursor, gumps, a menu, a prompt, an invitation."""

from collections.abc import Callable
from typing import Any

from uoplugin.game.spells import Intent
from uoplugin.protocol.from_shard.dialogs import (
    WITHDRAWN,
    GumpClosed,
    GumpShown,
    ListShown,
    MenuShown,
    PromptShown,
    TargetRequest,
)
from uoplugin.protocol.from_shard.talk import PartyInvitation
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import (
    GumpReply,
    ListChoice,
    MenuChoice,
    MenuRequest,
    PartyAccept,
    PartyDecline,
    PromptReply,
    TargetAnswer,
)
from uoplugin.world.events import GumpOpened, WorldEvent
from uoplugin.world.things import Cursor, Gump

MAX_GUMPS = 32


class Dialogs:
    def __init__(self, announce: Callable[[WorldEvent], None]) -> None:
        self.cursor: Cursor | None = None
        self.gumps: tuple[Gump, ...] = ()
        self.menu: MenuShown | None = None
        self.list: ListShown | None = None
        self.prompt: PromptShown | None = None
        self.inviter: int | None = None
        """Who last offered a party. The offer may have lapsed."""
        self._announce = announce

    def handlers(self) -> dict[type[Packet], Callable[[Any], None]]:
        return {
            GumpShown: self.on_gump_shown,
            GumpClosed: self.on_gump_closed,
            GumpReply: self.close_gump,
            MenuRequest: lambda _: setattr(self, "menu", None),
            MenuShown: lambda packet: setattr(self, "menu", packet),
            MenuChoice: lambda _: setattr(self, "menu", None),
            ListShown: lambda packet: setattr(self, "list", packet),
            ListChoice: lambda _: setattr(self, "list", None),
            PromptShown: lambda packet: setattr(self, "prompt", packet),
            PromptReply: self._on_prompt_reply,
            PartyInvitation: lambda packet: setattr(self, "inviter", packet.leader),
            PartyDecline: lambda _: setattr(self, "inviter", None),
            PartyAccept: lambda _: setattr(self, "inviter", None),
        }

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
        gump = Gump(packet.serial, packet.type_id, packet.layout, packet.texts, packet.x, packet.y)
        self.gumps = (*self.gumps, gump)[-MAX_GUMPS:]
        self._announce(GumpOpened(gump))

    def close_gump(self, packet: GumpShown | GumpReply) -> None:
        closed = (packet.serial, packet.type_id)
        self.gumps = tuple(gump for gump in self.gumps if (gump.serial, gump.type_id) != closed)

    def on_gump_closed(self, packet: GumpClosed) -> None:
        self.gumps = tuple(gump for gump in self.gumps if gump.type_id != packet.type_id)

    def _on_prompt_reply(self, packet: PromptReply) -> None:
        if self.prompt and self.prompt.prompt_id == packet.prompt_id:
            self.prompt = None

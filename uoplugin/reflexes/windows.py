"""Whose each gump, menu and prompt is, and what the player sees of ours.

None of them names what brought it, so each goes to whoever acted last. In doubt it is the player's.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from uoplugin.game.dealings import Dealing
from uoplugin.game.death import DeathMessage
from uoplugin.game.items import POTIONS, graphics_of
from uoplugin.game.journeys import GATE_WARNING, MOONGATE_GUMP, RUNEBOOK_GUMP
from uoplugin.game.skills import SKILLS
from uoplugin.game.spells import SPELLS_BY_ID, Intent
from uoplugin.protocol import to_shard as out
from uoplugin.protocol.filters import Filter, Pattern
from uoplugin.protocol.from_shard.dialogs import GumpClosed, GumpShown, ListShown, PromptShown
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.version import ClientVersion
from uoplugin.reflexes.host import Host
from uoplugin.reflexes.rules_of_play import is_order
from uoplugin.reflexes.waiting import Forbidden
from uoplugin.world.gump_layout import goes_by, layout_of
from uoplugin.world.things import Gump
from uoplugin.world.world import World

# A window that comes this soon after an action may be its answer.
ANSWER_DUE = 3.0
# Of two actions this close together, there is no telling which was answered.
TOO_CLOSE = 0.5
# How long the steps have to name a gump that nobody asked for, before the player is told of it.
TIME_TO_NAME = 0.5
# A prompt that no step has answered by now goes to the player: it may never have been ours.
PROMPT_KEPT = 5.0
NOTICE = "The shard has opened a window. If it is an attendance check, answer it."

_MENU_CLAIM, _PROMPT_CLAIM = "menu claim", "prompt claim"
# Few of these bring a window. In doubt it is the player's, so theirs count and ours do not.
_OPEN_ENDED = (out.Cast, out.UseSkill, out.Drop)
_PLAYERS_ACTS = (
    *(*_OPEN_ENDED, out.DoubleClick, out.TargetAnswer),
    *(out.Speak, out.GumpReply, out.MenuChoice, out.PromptReply),
)
_CLAIM = Filter(
    _PROMPT_CLAIM,
    incoming=True,
    patterns=PromptShown.patterns(),
    once=True,
    lifetime=ANSWER_DUE,
    voided_by=tuple(pattern for kind in _PLAYERS_ACTS for pattern in kind.patterns()),
)
_SKILLS_WITH_A_MENU = {SKILLS.index(name) for name in ("cartography", "imbuing", "tracking")}
_BRING_NO_GUMP = POTIONS | graphics_of("bandage", "corpse")
_FOR_ERRANDS = (
    DeathMessage.OFFER,
    Dealing.BANK_ACTIONS,
    RUNEBOOK_GUMP,
    MOONGATE_GUMP,
    GATE_WARNING,
)


def gump_of(reply: out.GumpReply, world: World) -> Gump | None:
    wanted = (reply.serial, reply.type_id)
    return next((gump for gump in world.gumps if (gump.serial, gump.type_id) == wanted), None)


def serves_an_errand(gump: Gump) -> bool:
    """Known by a message number, which no player can put there."""
    return any(label.cliloc in _FOR_ERRANDS for label in layout_of(gump).labels)


class Windows:
    def __init__(
        self, world: World, host: Host, version: ClientVersion, tell: Callable[[str], None]
    ) -> None:
        self._world = world
        self._host = host
        self._version = version
        self._tell = tell
        self._player_acted = self._we_acted = self._claimed_until = -math.inf
        self._answered: tuple[int | None, float] = (None, -math.inf)
        self.latest: Gump | None = None
        """The last gump to come that was not the player's. It may have closed."""
        self._players: list[Gump] = []
        self._asked_for: list[Gump] = []
        self._is_asking = False
        """Our last action has yet to be answered, by a gump or otherwise."""
        self._unnamed: dict[Gump, float] = {}
        """With the time at which the player is told of each."""
        self._prompt: PromptShown | None = None
        self._prompt_kept_until = math.inf
        self._list: ListShown | None = None
        self._list_is_ours = False

    @property
    def list_menu(self) -> ListShown | None:
        """The open list menu, if it came in answer to a step of ours."""
        return self._list if self._list_is_ours and self._list is self._world.dialogs.list else None

    @property
    def prompt(self) -> PromptShown | None:
        """The open prompt, if a step of ours brought it."""
        return self._prompt if self._prompt is self._world.dialogs.prompt else None

    def find(self, name: int | str, *, by_model: bool) -> Gump | None:
        """The newest gump with this type id, message number or text, unless it is the player's.

        The model can neither guess at the words of what may be an attendance check, nor keep the
        player from being told of it.
        """
        for gump in reversed(self._world.gumps):
            if gump not in self._players and goes_by(gump, name, self._world.clilocs):
                if not by_model or gump in self._asked_for or serves_an_errand(gump):
                    self._unnamed.pop(gump, None)
                elif isinstance(name, str):
                    continue
                return gump
        return None

    def harmless(self) -> list[Gump]:
        """The open gumps that are neither the player's nor could be an attendance check."""
        gumps = (gump for gump in self._world.gumps if gump not in self._players)
        return [gump for gump in gumps if gump in self._asked_for or serves_an_errand(gump)]

    def was_asked_for(self, reply: out.GumpReply) -> bool:
        """Whether its gump was the first to follow an action of ours that may bring one."""
        return gump_of(reply, self._world) in self._asked_for

    def check(self, packet: Packet) -> None:
        """A reply with anything that its gump lacks makes the shard end the connection."""
        if isinstance(packet, out.GumpReply):
            gump = gump_of(packet, self._world)
            if gump is None:
                raise Forbidden("the gump has closed")
            if gump in self._players:
                raise Forbidden("the gump is the player's")
            if lack := layout_of(gump).lacks(packet):
                raise Forbidden(lack)
        elif isinstance(packet, out.PromptReply) and self.prompt is None:
            raise Forbidden("only a prompt that a step has brought may be answered")
        elif isinstance(packet, out.ListChoice) and self.list_menu is None:
            raise Forbidden("only a menu that a step has brought may be answered")

    def observe_player(self, packet: Packet, now: float) -> None:
        if isinstance(packet, _OPEN_ENDED) or self._may_bring_a_window(packet):
            self._player_acted, self._claimed_until = now, -math.inf
        elif isinstance(packet, _PLAYERS_ACTS) and now < self._claimed_until:
            # The host cannot tell that this brings no prompt, and has dropped the claim.
            self._host.set_filter(replace(_CLAIM, lifetime=self._claimed_until - now))
        if isinstance(packet, out.GumpReply) and packet.type_id == self._answered[0]:
            self._answered = (None, -math.inf)

    def before_sending(self, packet: Packet, now: float) -> None:
        """Takes what the packet answers off the screen, and keeps off it what it will bring."""
        if isinstance(packet, out.GumpReply):
            self._answered = (packet.type_id, now)
            self._close_in_client(packet)
        elif isinstance(packet, out.MenuRequest):
            menu = (Pattern.of(f"bf .... 0014 .... {packet.serial:08x}"),)
            voided_by = out.MenuRequest.patterns()
            self._host.set_filter(Filter(_MENU_CLAIM, True, menu, True, ANSWER_DUE, voided_by))
        elif isinstance(packet, out.TargetAnswer):
            self._is_asking = False
        if self._may_bring_a_window(packet):
            self._we_acted, self._is_asking = now, True
            if now >= self._player_acted + TOO_CLOSE:
                self._host.set_filter(_CLAIM)
                self._claimed_until = now + ANSWER_DUE

    def gump_opened(self, gump: Gump, now: float, *, playing: bool) -> None:
        for gumps in (self._players, self._asked_for):
            gumps[:] = [each for each in gumps if each in self._world.gumps and each != gump]
        answered, when = self._answered
        follows_on = gump.type_id == answered and now < when + ANSWER_DUE
        if follows_on:
            # The client takes our closing at its next frame, which this gump may have overtaken.
            self._show_again(gump)
        if now < self._player_acted + ANSWER_DUE and not (self._we_were_last or follows_on):
            self._players.append(gump)
            return
        self.latest = gump
        is_ours, self._is_asking = self._is_asking and now < self._we_acted + ANSWER_DUE, False
        if is_ours:
            self._asked_for.append(gump)
        if playing:
            self._unnamed[gump] = now + (ANSWER_DUE if is_ours else TIME_TO_NAME)

    def prompt_opened(self, prompt: PromptShown, now: float, *, hidden: bool) -> None:
        """No packet takes a prompt off the client's screen, so only a hidden one can be ours."""
        self._prompt, self._claimed_until = prompt if hidden else None, -math.inf
        self._prompt_kept_until = now + PROMPT_KEPT

    def tend(self, now: float) -> float:
        """Hands the player what no step has taken up, and says when to do so again."""
        if self._world.dialogs.list is not self._list:
            self._list = self._world.dialogs.list
            self._list_is_ours = self._we_were_last and now < self._we_acted + ANSWER_DUE
        if self._prompt and now >= self._prompt_kept_until:
            if prompt := self.prompt:
                self._show(prompt)
            self._prompt = None
        kept_until = self._prompt_kept_until if self._prompt else math.inf
        return min(kept_until, self._tell_of_unnamed(now)) if self._unnamed else kept_until

    @property
    def _we_were_last(self) -> bool:
        return self._we_acted >= self._player_acted + TOO_CLOSE

    def _tell_of_unnamed(self, now: float) -> float:
        due = [gump for gump, time in self._unnamed.items() if time <= now]
        for gump in due:
            del self._unnamed[gump]
        if any(gump in self._world.gumps for gump in due):
            self._tell(NOTICE)
        return min(self._unnamed.values(), default=math.inf)

    def _close_in_client(self, reply: out.GumpReply) -> None:
        """The client closes every gump of the type, so the others are shown again."""
        self._show(GumpClosed(reply.type_id))
        for gump in self._world.gumps:
            if gump.type_id == reply.type_id and gump.serial != reply.serial:
                self._show_again(gump)

    def _show_again(self, gump: Gump) -> None:
        self._show(GumpShown(gump.serial, gump.type_id, gump.layout, gump.texts))

    def _may_bring_a_window(self, packet: Packet) -> bool:
        match packet:
            case out.DoubleClick():
                # A client may open corpses with nobody at the keys.
                item = self._world.items.get(packet.serial)
                return item is None or not (
                    item.graphic in _BRING_NO_GUMP or item is self._world.backpack
                )
            case out.TargetAnswer():
                return packet.intent == Intent.NEUTRAL and packet.serial != 0
            case out.GumpReply():
                return packet.button != 0
            case out.UseSkill(skill):
                return skill in _SKILLS_WITH_A_MENU
            case out.Cast(spell):
                return spell in SPELLS_BY_ID and SPELLS_BY_ID[spell].has_menu
            case out.Speak():
                return is_order(packet)
            case _:
                return isinstance(packet, out.MenuChoice | out.ListChoice | out.PromptReply)

    def _show(self, packet: Packet) -> None:
        self._host.show(packet.encode(self._version))

"""All that a staff account may send. The gate asks it about each packet, whatever the verb."""

from collections.abc import Mapping

from uoplugin.life.overseer.table import Command, Gift, OverseerTable
from uoplugin.protocol import to_shard as out
from uoplugin.protocol.packet import Packet
from uoplugin.world.things import Layer, Line, LineKind
from uoplugin.world.world import World

_ALOUD = (LineKind.SPEECH, LineKind.EMOTE, LineKind.WHISPER, LineKind.YELL)


class Order(str):
    """A command with its slots filled. Text that merely reads the same is not one."""

    __slots__ = ("command", "slots")
    command: Command
    slots: Mapping[str, int]


def is_from_the_shard(line: Line) -> bool:
    """No player can write one of these."""
    return line.serial is None and line.cliloc is None


class Warrant:
    """It believes only what it has seen go out and come back, and forgets that at a logout."""

    def __init__(self, table: OverseerTable, world: World) -> None:
        self._table, self._world = table, world
        self._commands = frozenset(table.commands())
        self._gifts = [gift for act in table.acts.values() for gift in act.gifts]
        self.forget()

    def forget(self) -> None:
        self.is_proven = False
        """The shard has obeyed the prefix. It has only one, so no other line is a command."""
        self.flawed: int | None = None
        """The one item that may leave the Overseer's hands."""
        self._latest: Order | None = None
        self._awaited: tuple[Gift, int] | None = None

    def order(self, command: Command, slots: Mapping[str, int]) -> Order:
        order = Order(self._table.prefix + command.filled(slots))
        order.command, order.slots = command, dict(slots)
        return order

    def objection(self, packet: Packet) -> str:
        """Why it may not go out. Empty if it may."""
        match packet:
            case out.Speak() if packet.keywords or packet.kind not in _ALOUD:
                return "a member of staff speaks only aloud, and with no keyword"
            case out.Speak(text=Order() as order):
                return self._objection_to_order(order)
            case out.Speak():
                return self.objection_to_words(packet.text)
            case out.Lift() | out.Drop():
                is_flawed = packet.serial == self.flawed
                return "" if is_flawed else "only a gift that is seen to be flawed may be moved"
            case out.DoubleClick() if pack := self._world.worn(Layer.BACKPACK):
                return "" if packet.serial == pack.serial else "a member of staff uses nothing"
            case out.TargetAnswer() if (asked := self._latest) and asked.command.aim:
                is_meant = packet.serial == asked.slots.get("who")
                return "" if is_meant else "that is not whom the command is for"
            case out.Animate():
                return ""
        return "a member of staff does nothing but what its table has"

    def objection_to_words(self, text: str) -> str:
        if not self.is_proven:
            return "the shard's command prefix is not known for certain, so nothing may be said"
        prefix = self._table.prefix.casefold()
        head = text.strip()[: len(prefix)]
        # ServUO drops control characters, and its comparison takes some marks for others.
        is_distinct = head.isascii() or (head[0].isalpha() and not prefix[0].isalpha())
        if text.isprintable() and is_distinct and head.casefold() != prefix:
            return ""
        return "the shard might take these words for a command"

    def note_sent(self, packet: Packet) -> None:
        if not (isinstance(packet, out.Speak) and isinstance(order := packet.text, Order)):
            return
        before, self._latest, self._awaited = self._latest, order, None
        if before and (item := order.slots.get("item")) and item == before.slots.get("item"):
            pair = before.command, order.command
            gift = next((each for each in self._gifts if (each.flaw, each.check) == pair), None)
            self._awaited = (gift, item) if gift else None

    def hear(self, line: Line) -> None:
        if not (is_from_the_shard(line) and (asked := self._latest)):
            return
        if asked.command == self._table.echo and line.text == str(asked.slots["number"]):
            self.is_proven = True
        elif self._awaited and line.text == self._awaited[0].shows:
            self.flawed = self._awaited[1]

    def _objection_to_order(self, order: Order) -> str:
        if order.command not in self._commands or order != self.order(order.command, order.slots):
            return "that command is not in the table"
        if not self.is_proven and order.command != self._table.echo:
            return "the shard has yet to obey the table's `echo`"
        return ""

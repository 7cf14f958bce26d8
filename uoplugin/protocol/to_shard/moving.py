"""Walking."""

from uoplugin.game.geometry import DIRECTIONS, Direction
from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.version import ClientVersion

_RUNNING = 0x80


class _StepForm(Form):
    def read(self, data: bytes, version: ClientVersion) -> "Step":
        step: Step = super().read(data, version)
        step.direction, step.run = DIRECTIONS[step.direction], step.direction >= _RUNNING
        return step

    def write(self, packet: "Step", version: ClientVersion) -> bytes:
        direction = packet.direction | (_RUNNING if packet.run else 0)
        return self._layout.write((direction, packet.sequence, packet.key))


@packet(_StepForm("02", "direction:u8 sequence:u8 key:u32"))
class Step(Packet):
    """It only turns a player who faces another way."""

    direction: Direction
    sequence: int
    run: bool = False
    key: int = 0


@packet(Form("22", "0000"))
class Resync(Packet):
    """Asks for the player's position and everything in view."""


@packet(Form("12 .... 58", "00"))
class OpenDoor(Packet):
    """Opens or shuts the door that the player faces. It needs no hands, and knows no delay."""

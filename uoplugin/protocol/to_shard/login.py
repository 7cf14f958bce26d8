"""Entering the world."""

from uoplugin.protocol.packet import Form, Packet, packet


@packet(Form("5d", f"edededed name:ascii30 0000 flags:u32 {'00' * 24} slot:u32 address:u32"))
class PlayCharacter(Packet):
    name: str
    slot: int = 0
    flags: int = 0
    address: int = 0


@packet(Form("c8", "tiles:u8"))
class SetViewRange(Packet):
    tiles: int

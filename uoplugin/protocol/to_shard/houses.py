"""Asking what a custom house looks like."""

from uoplugin.protocol.packet import Form, Packet, packet


@packet(Form("bf .... 001e", "serial:u32"))
class HouseDesignRequest(Packet):
    serial: int

"""Watching what the shard sends."""

from uoplugin.protocol.from_shard.talk import Localized


def tap(arena):
    """A list that grows by each packet sent to the character from now on."""
    packets, deliver = [], arena.me.deliver

    def record(data):
        packets.append(arena.me.codec.from_shard(data))
        deliver(data)

    arena.me.deliver = record
    return packets


def outline(packets):
    """Each packet as its type, or as its number if it is a message."""
    return [one.cliloc if isinstance(one, Localized) else type(one) for one in packets]

"""Watching what the shard sends, and what gets through to the client."""

from uoplugin.protocol.from_shard.talk import Localized


def tap(arena):
    """A list that grows by each packet sent to the character from now on."""
    return _listen_in(arena.me, "deliver")


def seen_by_client(arena):
    """A list that grows by each packet that the client is given from now on."""
    return _listen_in(arena.client, "handle")


def _listen_in(end, method):
    packets, take = [], getattr(end, method)

    def record(data):
        packets.append(end.codec.from_shard(data))
        take(data)

    setattr(end, method, record)
    return packets


def outline(packets):
    """Each packet as its type, or as its number if it is a message."""
    return [one.cliloc if isinstance(one, Localized) else type(one) for one in packets]

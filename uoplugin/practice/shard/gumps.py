"""Gumps, such as an attendance check. The shard only notes how they are answered."""

from uoplugin.practice.shard.realm import Character
from uoplugin.protocol.from_shard.dialogs import GumpShown

_LAYOUT = "{ page 0 }{ resizepic 0 0 9200 320 120 }{ text 20 20 0 0 }{ button 20 80 247 248 1 0 1 }"


def show(me: Character, type_id: int, text: str) -> None:
    """One line of text, and a button numbered 1."""
    me.send(GumpShown(me.serial, type_id, _LAYOUT, (text,)))

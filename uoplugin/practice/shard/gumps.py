"""Gumps, and the connection that ends when a reply has something that its gump lacks."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Character, Realm
from uoplugin.protocol.from_shard.dialogs import GumpClosed, GumpShown
from uoplugin.protocol.to_shard import GumpReply

OnReply = Callable[[Act, GumpReply], None]

LONGEST_ENTRY = 239


class Part(NamedTuple):
    command: str
    """`{}` in it stands for the number of `text`."""
    text: str | None = None
    button: int = 0


@dataclass
class _Open:
    type_id: int
    parts: tuple[Part, ...]
    on_reply: OnReply


@dataclass
class _Gumps:
    open: dict[int, _Open] = field(default_factory=dict)
    serials: "itertools.count[int]" = field(default_factory=lambda: itertools.count(1))


def text(x: int, y: int, words: str | int) -> Part:
    """Words, or a message number."""
    if isinstance(words, int):
        return Part(f"xmfhtmlgump {x} {y} 200 18 {words} 0 0")
    return Part(f"text {x} {y} 0 {{}}", words)


def button(x: int, y: int, id: int) -> Part:
    return Part(f"button {x} {y} 4005 4007 1 0 {id}", button=id)


def switch(x: int, y: int, id: int, *, on: bool = False, radio: bool = False) -> Part:
    return Part(f"{'radio' if radio else 'checkbox'} {x} {y} 210 211 {on:d} {id}")


def entry(x: int, y: int, id: int, words: str = "") -> Part:
    return Part(f"textentry {x} {y} 200 20 0 {id} {{}}", words)


def page(number: int) -> Part:
    return Part(f"page {number}")


def show(
    me: Character, type_id: int, *parts: Part | str, on_reply: OnReply = lambda act, reply: None
) -> None:
    """Plain words are a line of text with a button numbered 1 under it."""
    laid_out = [page(0), Part("resizepic 0 0 9200 530 440")]
    for part in parts:
        laid_out += [text(20, 20, part), button(20, 80, 1)] if isinstance(part, str) else [part]
    layout = ""
    texts: list[str] = []
    for each in laid_out:
        layout += f"{{ {each.command.replace('{}', str(len(texts)))} }}"
        if each.text is not None:
            texts.append(each.text)
    gumps = me.state(_Gumps)
    serial = next(gumps.serials)
    gumps.open[serial] = _Open(type_id, tuple(laid_out), on_reply)
    me.send(GumpShown(serial, type_id, layout, tuple(texts)))


def is_open(me: Character, type_id: int) -> bool:
    return any(gump.type_id == type_id for gump in me.state(_Gumps).open.values())


def close(me: Character, type_id: int) -> None:
    if is_open(me, type_id):
        gumps = me.state(_Gumps)
        gumps.open = {key: gump for key, gump in gumps.open.items() if gump.type_id != type_id}
        me.send(GumpClosed(type_id))


@on_packet(GumpReply)
def _answer(realm: Realm, me: Character, act: Act, reply: GumpReply) -> None:
    me.ledger.gump_answers.append((act, reply.type_id, reply.button))
    gumps = me.state(_Gumps).open
    gump = gumps.get(reply.serial)
    if gump is None or gump.type_id != reply.type_id:
        return
    if _fits(reply, gump.parts):
        del gumps[reply.serial]
        gump.on_reply(act, reply)
    else:
        me.online = False


def _fits(reply: GumpReply, parts: tuple[Part, ...]) -> bool:
    def count(*kinds: str) -> int:
        return sum(part.command.startswith(kinds) for part in parts)

    return (
        any(part.button == reply.button for part in parts)
        and len(reply.switches) <= count("radio", "checkbox")
        and len(reply.entries) <= count("textentry")
        and all(len(each.text) <= LONGEST_ENTRY for each in reply.entries)
    )

"""Target cursors: a character has at most one."""

from collections.abc import Callable

from uoplugin.game.geometry import Place, Tile, distance
from uoplugin.game.messages import Message
from uoplugin.game.spells import Intent
from uoplugin.practice.shard import ground, view
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act, CursorFate, CursorRecord
from uoplugin.practice.shard.realm import Article, Being, Character, OpenCursor, Realm
from uoplugin.protocol.to_shard import TargetAnswer

Target = Being | Article | Place


def offer(
    realm: Realm,
    me: Character,
    asked: Act,
    purpose: str,
    intent: Intent,
    *,
    range: int,
    on_target: Callable[[Target], None],
    on_close: Callable[[], None] = lambda: None,
    on_tile: Callable[[Tile], None] | None = None,
    allows_ground: bool = False,
    lifetime: float | None = None,
) -> None:
    """Sends a cursor. One that is already open is replaced without a word.

    `on_tile` takes answers on the map in place of `on_target`, with their height and graphic.
    """
    close(me, CursorFate.REPLACED, asked)
    record = CursorRecord(next(realm.cursor_ids), purpose, asked, realm.now)
    me.ledger.cursors.append(record)
    cursor = me.cursor = OpenCursor(record, range, on_target, on_close, on_tile)
    view.cursor(me, record.id, intent, allows_ground)

    def time_out() -> None:
        if me.cursor is cursor:
            view.cursor_withdrawn(me)
            close(me, CursorFate.TIMED_OUT, None)

    if lifetime is not None:
        realm.timeline.after(lifetime, time_out)


def withdraw(me: Character, act: Act | None) -> None:
    """Tells the client to drop its cursor. Like ServUO, the shard would still take an answer."""
    view.cursor_withdrawn(me)
    if me.cursor:
        _record(me.cursor.record, CursorFate.WITHDRAWN, act)


def take_back(me: Character, act: Act | None) -> None:
    """Withdraws any that is open, and will take no answer to it."""
    if me.cursor:
        withdraw(me, act)
        close(me, CursorFate.WITHDRAWN, act)


def close(me: Character, fate: CursorFate, act: Act | None) -> None:
    if cursor := me.cursor:
        me.cursor = None
        _record(cursor.record, fate, act)
        cursor.on_close()


def _answer(realm: Realm, me: Character, act: Act, id: int, serial: int, tile: Tile) -> None:
    cursor = me.cursor
    if cursor is None or cursor.record.id != id or cursor.record.fate is not CursorFate.OPEN:
        me.ledger.stray_answers.append(act)
    else:
        cursor.record.target = serial
    if cursor is None or cursor.record.id != id:
        return
    me.cursor = None
    _record(cursor.record, CursorFate.ANSWERED, act)
    target = realm.find(serial) if serial else Place(tile.x, tile.y)
    if target is not None and in_reach(realm, me, target, cursor.range):
        if serial or cursor.on_tile is None:
            cursor.on_target(target)
        elif not tile.graphic or (realm.atlas and tile in realm.atlas.facets[0].statics(*tile[:2])):
            cursor.on_tile(tile)
    cursor.on_close()


def place_of(target: Target) -> Place | None:
    """Of whatever holds it. None while it is lifted."""
    root = target.root if isinstance(target, Article) else target
    return root if isinstance(root, Place) else root.place


def in_reach(realm: Realm, me: Character, target: Target, range: int) -> bool:
    """Says so if it is not."""
    place = place_of(target)
    if place is None or distance(me.place, place) > range:
        view.message(realm, me, Message.TARGET_TOO_FAR)
    elif isinstance(target, Being) and not ground.in_sight(realm, me, target):
        view.message(realm, me, Message.TARGET_UNSEEN)
    else:
        return True
    return False


def _record(record: CursorRecord, fate: CursorFate, act: Act | None) -> None:
    if record.fate is CursorFate.OPEN:
        record.fate, record.ended = fate, act


@on_packet(TargetAnswer)
def _on_answer(realm: Realm, me: Character, act: Act, packet: TargetAnswer) -> None:
    if packet.cancels:  # whatever its id
        close(me, CursorFate.CANCELLED, act)
    else:
        tile = Tile(packet.x, packet.y, packet.z, packet.graphic)
        _answer(realm, me, act, packet.cursor_id, packet.serial, tile)

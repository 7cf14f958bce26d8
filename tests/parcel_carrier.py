"""A synthetic player's side of a favour, on any shard.

It needs only the player's `world`, a way to `send` a packet as the player, and `happens(condition,
seconds)`, which lets time pass for everybody. It knows no more than a person at the screen would.
"""

import re
from typing import NamedTuple

from uoplugin.game.items import ITEM_KINDS
from uoplugin.protocol.to_shard import CancelTrade, DoubleClick, Drop, Lift, MarkTrade, Speak

PATIENCE = 25
ACTION_DELAY = 1.1
_TERMS = re.compile(r"goes to (.+) in (.+), who pays (\d+) gold")


class Errand(NamedTuple):
    recipient: str
    town: str
    reward: int


class Carrier:
    def __init__(self, world, send, happens):
        self.world, self.send, self.happens = world, send, happens

    @classmethod
    def of(cls, arena):
        return cls(arena.core.world, arena.player.send, arena.happens)

    # The whole of it

    def take_on(self, asking="Any work for me?", agreeing="yes"):
        """Beside the giver. Gives the errand and the parcel's serial, or None for what it lacks."""
        before = self.books()
        errand = self.hear_terms(asking)
        if errand:
            self.say(agreeing)
            self.accept()
        return errand, next(iter(self.books() - before), None)

    def deliver(self, parcel, recipient, greeting=None):
        """Beside the recipient, whose serial this is. Gives the gold that it has earned.

        With a `greeting`, it waits for the recipient to open the window.
        """
        before = self.gold()
        if greeting:
            self.say(greeting)
            self.happens(lambda: self.offered(), PATIENCE)
        self.put(parcel, recipient)
        self.accept()
        return self.gold() - before

    # Its moves

    def say(self, text):
        self.send(Speak(text))

    def reply_to(self, text, pattern=""):
        """The first line of another's that has the pattern, or None."""
        mark, me = self.world.last_line, self.world.me.serial

        def reply():
            lines = (line for line in self.world.lines_after(mark) if line.serial not in (None, me))
            return next((line.text for line in lines if re.search(pattern, line.text)), None)

        self.say(text)
        self.happens(reply, PATIENCE)
        return reply()

    def hear_terms(self, text):
        """An offer is in the giver's own way of speaking, so it asks for the plain terms."""
        if not (reply := self.reply_to(text, r"\d+ gold")):
            return None
        if not _TERMS.search(reply):
            reply = self.reply_to("Where does it go?", _TERMS) or ""
        if not _TERMS.search(reply):
            return None
        recipient, town, reward = _TERMS.search(reply).groups()
        return Errand(recipient, town, int(reward))

    def put(self, serial, on, amount=1):
        """Drops an item on a mobile, which opens a trade or adds to one."""
        self.pause(ACTION_DELAY)
        self.send(Lift(serial, amount))
        self.send(Drop(serial, on))
        self.pause(ACTION_DELAY)

    def accept(self):
        """Ticks the box after the other side, as often as it is cleared, until the window shuts."""
        if not self.happens(lambda: self.window, PATIENCE):
            return
        window = self.window
        while self.happens(lambda: window.closed or window.they_accept, 2 * PATIENCE):
            if window.closed:
                break
            self.send(MarkTrade(window.mine, True))
            self.happens(lambda: window.closed or not window.they_accept, PATIENCE)

    def cancel(self):
        if window := self.window:
            self.send(CancelTrade(window.mine))
            self.happens(lambda: window.closed, PATIENCE)

    def pause(self, seconds):
        self.happens(lambda: False, seconds)

    # What it sees

    @property
    def window(self):
        return next(iter(self.world.commerce.trades.values()), None)

    def offered(self):
        return list(self.world.inventory.children(self.window.theirs)) if self.window else []

    def books(self):
        return {item.serial for item in self._in_pack("book")}

    def gold(self):
        return sum(item.amount for item in self._in_pack("gold"))

    def _in_pack(self, kind):
        backpack = self.world.backpack
        self.pause(ACTION_DELAY)
        backpack.opened = False
        self.send(DoubleClick(backpack.serial))
        assert self.happens(lambda: backpack.opened, PATIENCE)
        return [item for item in self.world.carried() if item.graphic in ITEM_KINDS[kind].graphics]

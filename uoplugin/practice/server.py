"""The practice shard over TCP, on loopback and in real time."""

import logging
import selectors
import socket
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from time import perf_counter

from uoplugin.errors import UserError
from uoplugin.practice import grounds
from uoplugin.practice.accounts import STARTS, Accounts
from uoplugin.practice.caller import LOOPBACK, Caller
from uoplugin.practice.shard.shard import Shard
from uoplugin.practice.timeline import Timeline
from uoplugin.protocol.framing import FramingError
from uoplugin.protocol.from_shard.login import Town

TICK = 0.01
"""How late a timer of the shard's may be. Packets are answered at once."""
LONGEST_TICK = 1.0
"""After a longer pause, as when the computer has slept, the shard does not catch up."""
IDLE_LIMIT = 90.0
SPARE_CONNECTIONS = 32
MOST_UNSENT = 1 << 20
READ_SIZE = 4096

log = logging.getLogger(__name__)


@dataclass
class _Line:
    caller: Caller
    heard: float
    is_playing: bool = False


class Server:
    """Any thread may call `stop`. The rest is for the one that serves."""

    def __init__(
        self,
        port: int,
        most_players: int,
        tell: Callable[[str], None],
        seed: int = 0,
        starts: Sequence[Town] = STARTS,
    ) -> None:
        """With port 0, the system chooses one."""
        try:
            self._listener = socket.create_server((LOOPBACK, port))
        except OSError as error:
            raise UserError(
                f"cannot listen on port {port}, which may be in use; choose another with --port"
            ) from error
        self._listener.setblocking(False)
        self.port: int = self._listener.getsockname()[1]
        self._timeline = Timeline()
        self.shard = Shard(self._timeline, seed)
        grounds.lay_out(self.shard.realm)
        self._accounts = Accounts(self.shard, most_players, starts)
        self._most_lines = most_players + SPARE_CONNECTIONS
        self._tell = tell
        self._lines: dict[socket.socket, _Line] = {}
        self._to_write: set[socket.socket] = set()
        self._timeline.every(1.0, self._drop_the_idle)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._ticked = perf_counter()
        self._stopping = False

    def serve(self) -> None:
        """Until `stop`. It then hangs up on everyone."""
        with self._listener, self._selector:
            while not self._stopping:
                self.turn()
            for line in list(self._lines):
                self._drop(line)

    def stop(self) -> None:
        self._stopping = True

    def turn(self) -> None:
        """One round of `serve`, which waits for a `TICK` at most."""
        ready = self._selector.select(TICK)
        self._pass_time()
        for key, _ in ready:
            if key.fileobj is self._listener:
                while self._accept():
                    pass
            elif key.data in self._lines:
                self._read(key.data)
        for link in list(self._to_write):
            self._write(link)

    def _drop_the_idle(self) -> None:
        for link, line in list(self._lines.items()):
            if self._timeline.now > line.heard + IDLE_LIMIT:
                self._drop(link)

    def _pass_time(self) -> None:
        then, self._ticked = self._ticked, perf_counter()
        limit = self._timeline.now + min(self._ticked - then, LONGEST_TICK)
        try:
            while self._timeline.advance(limit):
                pass
        except Exception:
            log.exception("A fault in the shard")

    def _accept(self) -> bool:
        try:
            link, _ = self._listener.accept()
        except OSError:
            return False  # Nobody is waiting, or the caller has gone already.
        if len(self._lines) >= self._most_lines:
            link.close()
            return True
        link.setblocking(False)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._selector.register(link, selectors.EVENT_READ, link)
        caller = Caller(self._accounts, self.port)
        caller.on_unsent = partial(self._to_write.add, link)
        self._lines[link] = _Line(caller, self._timeline.now)
        return True

    def _read(self, link: socket.socket) -> None:
        line = self._lines[link]
        line.heard = self._timeline.now
        self._to_write.add(link)
        try:
            if data := link.recv(READ_SIZE):
                line.caller.feed(data)
            else:
                self._drop(link)
        except (OSError, FramingError, UserError):
            self._drop(link)
        except Exception:
            log.exception("A fault in the shard")
        if (me := line.caller.me) and me.online and not line.is_playing:
            line.is_playing = True
            self._tell(f"{me.name} has entered.")

    def _write(self, link: socket.socket) -> None:
        caller, is_over = self._lines[link].caller, False
        try:
            if caller.unsent:
                del caller.unsent[: link.send(caller.unsent)]
        except BlockingIOError:
            pass
        except OSError:
            is_over = True
        if is_over or len(caller.unsent) > MOST_UNSENT or (caller.is_done and not caller.unsent):
            self._drop(link)
        elif not caller.unsent:
            self._to_write.discard(link)

    def _drop(self, link: socket.socket) -> None:
        line = self._lines.pop(link)
        self._selector.unregister(link)
        link.close()
        line.caller.hang_up()
        self._to_write.discard(link)
        if line.is_playing and line.caller.me:
            self._tell(f"{line.caller.me.name} has left.")

"""A TCP connection to a server, as whole packets, and the login that leads to one."""

import selectors
import socket
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

from uoplugin.hosts.headless.errors import Unavailable
from uoplugin.hosts.headless.handshake import Awaiting, Handshake
from uoplugin.hosts.headless.login import Address, Login
from uoplugin.protocol.framing import Framer, FramingError
from uoplugin.protocol.huffman import Decompressor
from uoplugin.protocol.to_shard import ACCOUNT_LOGIN, GAME_LOGIN
from uoplugin.protocol.version import ClientVersion

PATIENCE = 30.0
"""Seconds for each server's part of the login. After wrong passwords, ServUO takes its time."""
ECHO_PATIENCE = 1.0
READ_SIZE = 8192
"""So much is a few milliseconds' work, after which the core gets to think."""
MOST_UNSENT = 1 << 20
MOST_EARLY_BYTES = 4 << 20

Tap = Callable[[bytes, bool], None]
"""Is given each packet of the game connection but the password's, and whether it came in."""


class Lost(Unavailable):
    """The connection is over."""

    def __init__(self, address: Address, how: str) -> None:
        super().__init__(f"{address} {how}")
        self.how = how


class Connection:
    """Only making one, and `wait`, block."""

    def __init__(
        self,
        address: Address,
        version: ClientVersion,
        *,
        compressed: bool,
        tap: Tap | None = None,
        in_a_crowd: bool = False,
    ) -> None:
        self._framer = Framer(version)
        self._decompressor = Decompressor(in_a_crowd=in_a_crowd) if compressed else None
        self._tap = tap
        self._unsent = bytearray()
        self._socket = _connect(address)
        self.address = Address(*self._socket.getpeername()[:2])
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._socket.setblocking(False)
        self.has_spoken = False
        self.is_behind = False
        """Whether the last read may have left some."""
        self.character = ""
        self.is_new = False
        """Whether this login has made the character."""
        self.early: list[bytes] = []

    def fileno(self) -> int:
        return self._socket.fileno()

    @property
    def has_unsent(self) -> bool:
        return bool(self._unsent)

    def greet(self, greeting: bytes) -> None:
        """Sends what is not one packet, and is not for the tap."""
        self._unsent += greeting
        self._flush()

    def send(self, packet: bytes) -> None:
        """It never raises: `receive` reports a connection that has failed."""
        self._unsent += packet
        self._flush()
        if self._tap and not packet.startswith((ACCOUNT_LOGIN, GAME_LOGIN)):
            self._tap(packet, False)

    def receive(self) -> list[bytes]:
        """The packets that have come, if any. Raises `Lost`."""
        self._flush()
        if len(self._unsent) > MOST_UNSENT:
            raise Lost(self.address, "stopped reading")
        try:
            data = self._socket.recv(READ_SIZE)
        except BlockingIOError:
            return []
        except OSError as error:
            raise Lost(self.address, "hung up") from error
        if not data:
            raise Lost(self.address, "hung up")
        self.has_spoken, self.is_behind = True, len(data) == READ_SIZE
        try:
            packets = self._framer.feed(
                self._decompressor.feed(data) if self._decompressor else data
            )
        except FramingError as error:
            raise Lost(self.address, f"sent {error}") from error
        if self._tap:
            for packet in packets:
                self._tap(packet, True)
        return packets

    def wait(self, seconds: float) -> None:
        """Blocks until there is something to receive."""
        with selectors.DefaultSelector() as selector:  # `select` fails with a thousand files open.
            selector.register(self, selectors.EVENT_READ)
            selector.select(seconds)

    def close(self) -> None:
        self._socket.close()

    def _flush(self) -> None:
        if not self._unsent:
            return
        try:
            del self._unsent[: self._socket.send(self._unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()  # Reading will find out, after the server's last words.


def log_in(
    login: Login, *, tap: Tap | None = None, patience: float = PATIENCE, in_a_crowd: bool = False
) -> Connection:
    """Blocks until the character is in the world. Raises `Refused` or `Unavailable`."""
    handshake = Handshake(login)
    first = Connection(login.address, login.version, compressed=False)
    try:
        first.greet(handshake.greet_login_server())
        _converse(first, handshake, Awaiting.CHARACTER_LIST, patience)
    finally:
        first.close()
    address = handshake.game_server(first.address)
    game = Connection(address, login.version, compressed=True, tap=tap, in_a_crowd=in_a_crowd)
    try:
        game.greet(handshake.greet_game_server())
        _converse(game, handshake, Awaiting.ECHO, patience)
        with suppress(Unavailable):  # The character is in the world, whatever comes of this.
            _converse(game, handshake, Awaiting.NOTHING, ECHO_PATIENCE)
    except BaseException:
        game.close()
        raise
    game.character, game.is_new = handshake.character, handshake.is_new
    return game


def _converse(
    connection: Connection, handshake: Handshake, until: Awaiting, patience: float
) -> None:
    deadline, received = perf_counter() + patience, 0
    try:
        while handshake.awaiting is not until:
            if perf_counter() >= deadline:
                raise Lost(connection.address, f"gave no answer for {patience:g} s")
            if received > MOST_EARLY_BYTES:
                raise Lost(connection.address, "sent far too much")
            connection.wait(deadline - perf_counter())
            for packet in connection.receive():
                connection.early.append(packet)
                received += len(packet)
                if handshake.awaiting is not until and (answer := handshake.receive(packet)):
                    connection.send(answer.encode(handshake.version))
    except Lost as lost:
        raise handshake.broken_off(lost.how, has_spoken=connection.has_spoken) from lost


def _connect(address: Address) -> socket.socket:
    try:
        return socket.create_connection(address, PATIENCE)
    except (socket.gaierror, UnicodeError) as error:
        raise Unavailable(f"the host {address.host} is unknown; check its spelling") from error
    except ConnectionRefusedError as error:
        raise Unavailable(
            f"{address} refused the connection; the shard is down, or the port is wrong"
        ) from error
    except OSError as error:
        raise Unavailable(f"{address} cannot be reached: {error.strerror or error}") from error

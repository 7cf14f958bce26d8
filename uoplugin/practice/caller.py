"""The served shard's side of one connection, free of I/O: the login, and then the game."""

from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv4Address

from uoplugin.practice import grounds
from uoplugin.practice.accounts import Account, Accounts
from uoplugin.practice.shard import login
from uoplugin.practice.shard.realm import Character
from uoplugin.protocol import to_shard
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.framing import Framer
from uoplugin.protocol.from_shard import login as answers
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.huffman import compress
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.version import ClientVersion
from uoplugin.protocol.wire import U32

LOOPBACK = "127.0.0.1"

_SEED_ID, _BARE_SEED_SIZE = to_shard.Seed.FORMS[0].id, 4
_UNTIL_KNOWN = ClientVersion(5, 0, 9, 1)
"""A client that does not start by giving its version is an old one."""
_FEATURES = 0x82DF  # the expansions up to Mondain's Legacy
_MENUS_AND_TOOLTIPS = 0x28
_PAPERDOLL = 0x8000_0000
_compress_once = lru_cache(4096)(compress)  # for all who stand near


class Caller:
    def __init__(self, accounts: Accounts, port: int) -> None:
        self.unsent = bytearray()
        self.on_unsent: Callable[[], None] = lambda: None
        """Is called when `unsent` is no longer empty."""
        self.is_done = False
        """Once `unsent` has gone, the connection is to be closed."""
        self.me: Character | None = None
        self._accounts, self._shard, self._port = accounts, accounts.shard, port
        self._account: Account | None = None
        self._version: ClientVersion | None = None
        self._codec, self._framer = Codec(_UNTIL_KNOWN), Framer(_UNTIL_KNOWN)
        self._opening: bytes | None = b""
        self._is_game = False

    def feed(self, data: bytes) -> None:
        """Raises `FramingError`."""
        if self._opening is not None:
            data = self._opening + data
            if len(data) < _BARE_SEED_SIZE:
                self._opening = data
                return
            self._opening, data = None, data if data[0] == _SEED_ID else data[_BARE_SEED_SIZE:]
        for packet in self._framer.feed(data):
            if not self.is_done:
                self._take(packet)

    def hang_up(self) -> None:
        if self.me and self.me.online and self.me.deliver == self._deliver:
            login.leave(self._shard.realm, self.me)

    def _take(self, data: bytes) -> None:
        if data.startswith((to_shard.ACCOUNT_LOGIN, to_shard.GAME_LOGIN)):
            self._check_credentials(data)
            return
        match packet := self._codec.to_shard(data):
            case to_shard.Ping(number):
                self._send(answers.Pong(number))
            case to_shard.Seed(version=version) if not self._account:
                self._learn(version)
            case to_shard.VersionReport(text) if self.me and not self._version:
                self._learn(ClientVersion.parse(text))
                self._enter(self.me)
            case to_shard.LogoutRequest():
                self._send(answers.LogoutAnswer())
            case to_shard.DoubleClick(serial) if self.me and serial == self.me.serial | _PAPERDOLL:
                self._send(answers.Paperdoll(self.me.serial, self.me.name))
            case _ if self.me and self._version:
                self._shard.receive(self.me, data)
            case _ if not self._account:
                self.is_done = True  # as ServUO does to an encrypted login
            case to_shard.ChooseShard() if not self._is_game:
                key = self._accounts.issue_key(self._version)
                self._send(answers.Relay(int(IPv4Address(LOOPBACK)), self._port, key))
            case _ if self._account and self._is_game:
                self._choose_character(self._account, packet)

    def _check_credentials(self, data: bytes) -> None:
        self.is_done = True
        if self._account:
            return
        self._is_game = data.startswith(to_shard.GAME_LOGIN)
        if self._is_game:
            try:
                self._learn(self._accounts.redeem_key(U32.read(data, 1)[0]))
            except KeyError:
                return
        admitted = self._accounts.admit(*to_shard.credentials_in(data))
        if not isinstance(admitted, Account):
            self._send(answers.LoginRefused(admitted))
            return
        self._account, self.is_done = admitted, False
        if self._is_game:
            listing = answers.CharacterList.of(
                admitted.names, self._accounts.starts, _MENUS_AND_TOOLTIPS, self._codec.version
            )
            self._send(answers.Features(_FEATURES), listing)
        else:
            address, percent = int(IPv4Address(LOOPBACK)), self._accounts.percent_full
            self._send(
                answers.ShardList((answers.ListedShard(0, "Practice", percent, 0, address),))
            )

    def _choose_character(self, account: Account, packet: Packet | None) -> None:
        slots = dict(enumerate(account.slots))
        match packet:
            case to_shard.PlayCharacter(slot=slot) if me := slots.get(slot):
                self._enter(me)
            case to_shard.PlayCharacter():
                self._send(answers.Popup(answers.Objection.NO_SUCH_CHARACTER))
            case to_shard.CreateCharacter(name) as choice:
                if all(account.slots) or name.casefold() in map(str.casefold, account.names):
                    self._send(answers.Popup(answers.Objection.NAME_TAKEN))
                else:
                    self._enter(self._accounts.create(account, choice))
            case to_shard.DeleteCharacter(slot):
                if slot in slots and not account.is_playing:
                    account.slots[slot] = None
                self._send(answers.CharactersLeft(account.names))

    def _enter(self, me: Character) -> None:
        self.me = None
        if self._account and self._account.is_playing:
            self._send(answers.Popup(answers.Objection.ANOTHER_IN_WORLD))
        elif self._accounts.percent_full >= 100:
            self._send(answers.Popup(answers.Objection.QUEUED))
        elif self._version is None:
            self.me = me
            self._send(answers.VersionRequest())
        else:
            self.me, me.codec, me.deliver = me, self._codec, self._deliver
            login.enter(self._shard.realm, me)
            me.send(Said(grounds.WELCOME))

    def _learn(self, version: ClientVersion | None) -> None:
        self._version = version
        if version:
            self._codec = Codec(version)
            self._framer.use(version)

    def _send(self, *packets: Packet) -> None:
        for packet in packets:
            self._deliver(packet.encode(self._codec.version))

    def _deliver(self, packet: bytes) -> None:
        if not self.unsent:
            self.on_unsent()
        self.unsent += _compress_once(packet) if self._is_game else packet

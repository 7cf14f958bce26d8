"""The login conversation, free of I/O: packets go in, and what to do about them comes out.

    login server:  seed, account -> shard list;  choice -> relay
    game server:   key, account -> features, character list;  choice -> the world, login complete;
                   ping -> its echo

The restriction mask comes just after the login is complete. The ping is there so that play cannot
start in between. Either server may refuse at any point, or just hang up.
"""

from collections.abc import Iterable
from enum import Enum
from ipaddress import IPv4Address, ip_address

from uoplugin.errors import UserError
from uoplugin.hosts.headless.errors import Banned, Refused, TurnedAway, Unavailable
from uoplugin.hosts.headless.login import Address, Login
from uoplugin.hosts.headless.newcomers import creation
from uoplugin.protocol import to_shard
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard import login as answers
from uoplugin.protocol.from_shard.login import Objection, Refusal
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.version import STYGIAN_ABYSS
from uoplugin.protocol.wire import U32
from uoplugin.text import blank_controls

_SEED = 0x7F00_0001  # Clients give their own address. It matters only to encryption.
_FULL = Unavailable, "the shard is full; try again later"
_WRONG_PASSWORD = Refused, "wrong password for the account {account}"
_REFUSALS: dict[int, tuple[type[UserError], str]] = {
    Refusal.UNKNOWN_ACCOUNT: (Refused, "there is no account {account}, or the password is wrong"),
    Refusal.IN_USE: (Unavailable, "the account {account} is already in use"),
    Refusal.BLOCKED: (Banned, "the account {account} is blocked; ask the shard's staff"),
    Refusal.WRONG_PASSWORD: _WRONG_PASSWORD,
    Refusal.GARBLED: (
        Unavailable,
        "the shard could not read the login; it may want encryption, which uoplugin does not"
        " have, or another --client-version",
    ),
    Refusal.FULL: _FULL,
}
_OBJECTIONS: dict[int, tuple[type[UserError], str]] = {
    Objection.WRONG_PASSWORD: _WRONG_PASSWORD,
    Objection.NO_SUCH_CHARACTER: (Refused, "the shard says that {character} does not exist"),
    Objection.NAME_TAKEN: (Refused, "the name {character} is taken"),
    Objection.ANOTHER_IN_WORLD: (
        Unavailable,
        "another character of the account {account} is still in the world;"
        " shards keep one there for some minutes after it logs out",
    ),
    Objection.BAD_NAME: (Refused, "the shard does not allow the name {character}"),
    Objection.QUEUED: _FULL,
    Objection.STILL_QUEUED: _FULL,
}
_VAGUE = (
    TurnedAway,
    "the shard refused the login with code {code}; it may be closed, or not make new accounts",
)


class Awaiting(Enum):
    SHARD_LIST = "the list of shards"
    RELAY = "the way to the game server"
    CHARACTER_LIST = "the list of characters"
    WORLD = "the world"
    ECHO = "the echo of a ping"
    NOTHING = "nothing"


class Handshake:
    """Refusals are raised, as `Refused` or `Unavailable`."""

    def __init__(self, login: Login) -> None:
        self.awaiting = Awaiting.SHARD_LIST
        self.character = login.character
        """As the shard spells it, once it is chosen."""
        self.is_new = False
        self.version = login.version
        self._login = login
        self._codec = Codec(login.version)
        self._relay = answers.Relay(0, 0, 0)
        self._listed_as_full = False
        self._passed_over: Address | None = None

    def greet_login_server(self) -> bytes:
        login = self._login
        seed = self._seed(_SEED, bare=login.version < to_shard.SEED_PACKET)
        return seed + to_shard.account_login(login.account, login.password)

    def game_server(self, login_server: Address) -> Address:
        """Where to go next, given the numeric address that the login server answered at."""
        here, there = ip_address(login_server.host), IPv4Address(self._relay.address)
        named = Address(str(there), self._relay.port)
        if there == here:
            return named
        # A shard behind a router often names an address that only it can reach.
        is_nowhere = there.is_unspecified or there.is_multicast or there.is_reserved
        is_beside_us = here.is_private and not (there.is_loopback or there.is_link_local)
        if is_nowhere or not (there.is_global or is_beside_us):
            return login_server
        if self._login.follow_relay:
            return named
        self._passed_over = named
        return login_server

    def greet_game_server(self) -> bytes:
        login, key = self._login, self._relay.key
        # ServUO would take a bare key that starts like a seed packet for one, and wait for ever.
        seed = self._seed(key, bare=key >> 24 != to_shard.Seed.FORMS[0].id)
        return seed + to_shard.game_login(key, login.account, login.password)

    def receive(self, data: bytes) -> Packet | None:
        """The answer to send, if there is one."""
        match self.awaiting, packet := self._codec.from_shard(data):
            case _, answers.LoginRefused(reason):
                raise self._refusal(_REFUSALS, reason)
            case _, answers.Popup(reason) if reason <= max(Objection):
                raise self._refusal(_OBJECTIONS, reason)
            case _, answers.VersionRequest():
                return to_shard.VersionReport(str(self.version))
            case Awaiting.SHARD_LIST, answers.ShardList(shards):
                self.awaiting = Awaiting.RELAY
                return self._choose_shard(shards)
            case Awaiting.RELAY, answers.Relay() as relay:
                self.awaiting, self._relay = Awaiting.CHARACTER_LIST, relay
            case Awaiting.CHARACTER_LIST, answers.CharacterList() as listing:
                self.awaiting = Awaiting.WORLD
                return self._choose_character(listing)
            case Awaiting.WORLD, answers.LoginComplete():
                self.awaiting = Awaiting.ECHO
                return to_shard.Ping()
            case Awaiting.ECHO, answers.Pong():
                self.awaiting = Awaiting.NOTHING
            case Awaiting.SHARD_LIST, _ if not isinstance(packet, answers.Features):
                raise self.broken_off("answered", has_spoken=True)
        return None

    def broken_off(self, how: str, *, has_spoken: bool) -> Unavailable:
        """The error for a server that, say, `hung up` at this point."""
        server = f"{self._login.address} {how}"
        if self._listed_as_full:
            return Unavailable(_FULL[1])
        if self.awaiting is Awaiting.SHARD_LIST and has_spoken:
            return Unavailable(
                f"{self._login.address} is not an Ultima Online login server; check the port"
            )
        if self.awaiting is Awaiting.SHARD_LIST:
            return Unavailable(
                f"{server} when asked to log in; it may want encryption, which uoplugin does not"
                " have, or not be an Ultima Online server"
            )
        text = f"{server} while {self.awaiting.value} was due"
        if self.awaiting is Awaiting.CHARACTER_LIST and has_spoken:
            text += "; it may encrypt the game, which uoplugin cannot read"
        elif self.awaiting is Awaiting.CHARACTER_LIST and self._passed_over:
            text += (
                f"; it names {self._passed_over} as its game server,"
                " and --follow-relay lets the password go there"
            )
        return Unavailable(text)

    def _seed(self, seed: int, *, bare: bool) -> bytes:
        version = self.version
        return U32.write(seed) if bare else to_shard.Seed(seed, version).encode(version)

    def _refusal(self, table: dict[int, tuple[type[UserError], str]], code: int) -> UserError:
        error, text = table.get(code, _FULL if self._listed_as_full else _VAGUE)
        character = blank_controls(self.character)
        return error(text.format(account=self._login.account, character=character, code=code))

    def _choose_shard(self, shards: tuple[answers.ListedShard, ...]) -> Packet:
        if not shards:
            raise Unavailable("the login server lists no shard; try again later")
        wanted, names = self._login.shard, [shard.name for shard in shards]
        index = _find(wanted, names)
        if index is None:
            problem = f"there is no shard {wanted!r}" if wanted else "choose a shard with --shard"
            raise Refused(f"{problem}; the login server lists {_listed(names)}")
        # Staff may get in all the same, so it is tried.
        self._listed_as_full = shards[index].percent_full >= 100
        return to_shard.ChooseShard(shards[index].number)

    def _choose_character(self, listing: answers.CharacterList) -> Packet:
        login, names = self._login, listing.names
        facets = 0x3F if login.version >= STYGIAN_ABYSS else 0x1F
        self._listed_as_full = False
        slot = _find(login.character, names)
        if slot is None and login.alias:
            slot = _find(login.alias, names)
        if slot is not None:
            self.character = names[slot]
            return to_shard.PlayCharacter(self.character, slot, facets)
        account = f"the account {login.account}"
        if login.create and all(names):
            raise Refused(f"{account} has no free slot; it has {_listed(names)}")
        if login.create:
            self.is_new = True
            start = login.newcomer.start(listing.towns, names.index(""))
            return creation(
                login.character,
                login.create,
                start,
                facets,
                login.version,
                female=login.newcomer.female,
            )
        if not any(names):
            raise Refused(
                f"{account} has no character yet; make one with --character NAME --create warrior"
            )
        if login.character:
            raise Refused(f"{account} has no character {login.character!r}, only {_listed(names)}")
        raise Refused(f"choose a character with --character; {account} has {_listed(names)}")


def _find(wanted: str, names: Iterable[str]) -> int | None:
    """In any letter case. If none is wanted, the only one."""
    key = wanted.strip().casefold()
    found = [n for n, name in enumerate(names) if name and key in ("", name.strip().casefold())]
    return found[0] if len(found) == 1 or (found and key) else None


def _listed(names: Iterable[str]) -> str:
    return blank_controls(", ".join(filter(None, names)))

"""The served shard's accounts and their characters. They last as long as the process."""

import secrets
from dataclasses import dataclass, field

from uoplugin.practice import grounds
from uoplugin.practice.shard.realm import Character
from uoplugin.practice.shard.shard import Shard
from uoplugin.practice.shard.species import Build
from uoplugin.protocol.from_shard.login import Refusal
from uoplugin.protocol.to_shard import CHARACTER_NAME
from uoplugin.protocol.version import LATEST, ClientVersion

SLOTS = 5
MOST_ACCOUNTS = 1000
MOST_KEYS = 128


@dataclass(eq=False)
class Account:
    password: str = field(repr=False)
    slots: list[Character | None] = field(default_factory=lambda: [None] * SLOTS)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(character.name if character else "" for character in self.slots)

    @property
    def is_playing(self) -> bool:
        return any(character and character.online for character in self.slots)


class Accounts:
    def __init__(self, shard: Shard, most_players: int) -> None:
        self.shard = shard
        self._most_players = most_players
        self._accounts: dict[str, Account] = {}
        self._keys: dict[int, ClientVersion | None] = {}

    @property
    def percent_full(self) -> int:
        return 100 * len(list(self.shard.realm.characters())) // self._most_players

    def admit(self, name: str, password: str) -> Account | Refusal:
        """An unknown account is made, with one character."""
        account = self._accounts.get(name.casefold())
        if account and account.password != password:
            return Refusal.WRONG_PASSWORD
        if account and account.is_playing:
            return Refusal.IN_USE
        if self.percent_full >= 100:
            return Refusal.FULL
        if account:
            return account
        if not (name and password) or len(self._accounts) >= MOST_ACCOUNTS:
            return Refusal.UNKNOWN_ACCOUNT
        account = self._accounts[name.casefold()] = Account(password)
        self.create(account, name if CHARACTER_NAME.fullmatch(name) else Build().name)
        return account

    def create(self, account: Account, name: str) -> Character:
        """In the first free slot. Whatever was chosen, all are skilled and have the same kit."""
        me = self.shard.connect(Build(name), LATEST, lambda packet: None)
        grounds.outfit(self.shard.realm, me)
        account.slots[account.slots.index(None)] = me
        return me

    def issue_key(self, version: ClientVersion | None) -> int:
        """For one game connection, which does not give the client's version again."""
        if len(self._keys) >= MOST_KEYS:
            del self._keys[next(iter(self._keys))]
        key = 1 + secrets.randbits(31)
        self._keys[key] = version
        return key

    def redeem_key(self, key: int) -> ClientVersion | None:
        """Raises `KeyError`."""
        return self._keys.pop(key)

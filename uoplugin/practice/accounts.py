"""The served shard's accounts and their characters. They last as long as the process."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from uoplugin.game.geometry import Place
from uoplugin.practice import grounds
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.practice.shard.realm import Character
from uoplugin.practice.shard.shard import Shard
from uoplugin.practice.shard.species import HUMAN_BODY, Build
from uoplugin.protocol.from_shard.login import Refusal, Town
from uoplugin.protocol.to_shard import CHARACTER_NAME, CreateCharacter
from uoplugin.protocol.version import LATEST, ClientVersion
from uoplugin.world.things import Layer

SLOTS = 5
SPARE_ACCOUNTS = 1000
MOST_KEYS = 128
STAFF = "staff"
"""The account whose characters may give an Overseer's commands."""
STARTS = (
    Town("Graveyard", "The road", *grounds.START),
    *(Town(name.title(), "The middle", *LANDMARKS[name]) for name in ("town", "hamlet", "lair")),
)
_PARTLY_HUED = 0x8000


@dataclass(eq=False)
class Account:
    password: str = field(repr=False)
    is_staff: bool = False
    slots: list[Character | None] = field(default_factory=lambda: [None] * SLOTS)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(character.name if character else "" for character in self.slots)

    @property
    def is_playing(self) -> bool:
        return any(character and character.online for character in self.slots)


class Accounts:
    def __init__(self, shard: Shard, most_players: int, starts: Sequence[Town] = STARTS) -> None:
        self.shard = shard
        self.starts = starts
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
        if not (name and password) or len(self._accounts) >= self._most_players + SPARE_ACCOUNTS:
            return Refusal.UNKNOWN_ACCOUNT
        account = self._accounts[name.casefold()] = Account(password, name.casefold() == STAFF)
        self._create(account, name if CHARACTER_NAME.fullmatch(name) else Build().name)
        return account

    def create(self, account: Account, choice: CreateCharacter) -> Character:
        me, start = self._create(account, choice.name), choice.start
        town = self.starts[start.town if start.town < len(self.starts) else 0]
        me.place, me.hue = Place(town.x, town.y), start.skin | _PARTLY_HUED
        me.body = HUMAN_BODY + choice.race_and_sex % 2
        for layer, hue in (Layer.SHIRT, start.shirt), (Layer.PANTS, start.trousers):
            if garment := me.worn(layer):
                garment.hue = hue
        return me

    def _create(self, account: Account, name: str) -> Character:
        """In the first free slot. Whatever was chosen, all are skilled and have the same kit."""
        me = self.shard.connect(Build(name), LATEST, lambda packet: None)
        grounds.outfit(self.shard.realm, me)
        me.is_staff = account.is_staff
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

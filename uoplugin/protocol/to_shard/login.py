"""Logging in, entering the world, staying there and leaving it."""

import re
from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.version import ClientVersion
from uoplugin.protocol.wire import ASCII, U32, Layout, Record, read_many, write_many

SEED_PACKET = ClientVersion(6, 0, 5)
"""Older clients open a connection with four bare bytes."""
FOUR_SKILLS = ClientVersion(7, 0, 16)
CHARACTER_NAME = re.compile(r"(?=.{2,16}$)[A-Za-z]+(?:[ .'-][A-Za-z]+)?")
MISNAMED = "Generic Player"
"""ServUO takes any other name too, and calls the character this."""

ACCOUNT_LOGIN, GAME_LOGIN = b"\x80", b"\x91"
"""The ids of the packets that hold the password. The codec does not know them, on purpose."""
_CREDENTIALS = Layout("account:ascii30 password:ascii30")


def account_login(account: str, password: str) -> bytes:
    return ACCOUNT_LOGIN + _CREDENTIALS.write((account, password)) + b"\xff"


def game_login(key: int, account: str, password: str) -> bytes:
    return GAME_LOGIN + U32.write(key) + _CREDENTIALS.write((account, password))


def credentials_in(login: bytes) -> tuple[str, str]:
    """The account and the password, from either packet."""
    (account, password), _ = _CREDENTIALS.read(login, 5 if login.startswith(GAME_LOGIN) else 1)
    return account, password


@packet(Form("ef", "seed:u32", version=Record(ClientVersion, Layout("a:u32 b:u32 c:u32 d:u32"))))
class Seed(Packet):
    seed: int
    version: ClientVersion


@packet(Form("a0", "number:u16"))
class ChooseShard(Packet):
    number: int


@packet(Form("5d", f"edededed name:ascii30 0000 flags:u32 {'00' * 24} slot:u32 address:u32"))
class PlayCharacter(Packet):
    name: str
    slot: int = 0
    flags: int = 0
    address: int = 0


class StartingSkill(NamedTuple):
    id: int
    value: int


class _StartingSkills:
    _SKILL = Record(StartingSkill, Layout("id:u8 value:u8"))

    def __init__(self, count: int) -> None:
        self._count = count

    def read(self, data: bytes, offset: int) -> tuple[tuple[StartingSkill, ...], int]:
        skills, offset = read_many(self._SKILL, self._count, data, offset)
        return tuple(skill for skill in skills if skill.value), offset

    def write(self, value: tuple[StartingSkill, ...]) -> bytes:
        return write_many(self._SKILL, value).ljust(2 * self._count, b"\0")


class Start(NamedTuple):
    skin: int
    hair: int
    hair_hue: int
    beard: int
    beard_hue: int
    town: int
    slot: int
    shirt: int
    trousers: int


_NEWCOMER = (
    f"edededed ffffffff 00 name:ascii30 0000 flags:u32 00000001 00000000 profession:u8 {'00' * 15}"
    " race_and_sex:u8 strength:u8 dexterity:u8 intelligence:u8"
)
_START = Record(
    Start,
    Layout(
        "skin:u16 hair:u16 hair_hue:u16 beard:u16 beard_hue:u16"
        " 00 town:u8 slot:u32 00000000 shirt:u16 trousers:u16"
    ),
)


@packet(
    Form("f8", _NEWCOMER, since=FOUR_SKILLS, skills=_StartingSkills(4), start=_START),
    Form("00", _NEWCOMER, skills=_StartingSkills(3), start=_START),
)
class CreateCharacter(Packet):
    name: str
    profession: int
    strength: int
    dexterity: int
    intelligence: int
    skills: tuple[StartingSkill, ...]
    """Up to four from `FOUR_SKILLS` on, and three before."""
    start: Start
    race_and_sex: int = 0
    flags: int = 0


@packet(Form("83", f"{'00' * 30} slot:u32 00000000"))
class DeleteCharacter(Packet):
    slot: int


@packet(Form("bd ....", text=ASCII))
class VersionReport(Packet):
    text: str


@packet(Form("bf .... 000b", "code:ascii4"))
class Language(Packet):
    code: str = "ENU"


@packet(Form("c8", "tiles:u8"))
class SetViewRange(Packet):
    tiles: int


@packet(Form("f0 .... ff"))
class RestrictionsHeeded(Packet):
    """Tells the shard that an assistant is running, and keeps to its mask."""


@packet(Form("73", "number:u8"))
class Ping(Packet):
    number: int = 0


@packet(Form("d1", "00"))
class LogoutRequest(Packet):
    pass

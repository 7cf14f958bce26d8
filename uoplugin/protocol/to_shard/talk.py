"""Speech, parties, and answers to gumps, menus and prompts."""

from typing import NamedTuple

from uoplugin.protocol.packet import Form, Packet, packet
from uoplugin.protocol.version import ClientVersion
from uoplugin.protocol.wire import (
    ASCII,
    SIZED_UTF16,
    U32,
    UTF8,
    UTF16,
    Counted,
    Layout,
    Record,
    Text,
)

KEYWORDS_FLAG = 0xC0
MAX_KEYWORDS = 50
LONGEST_SPEECH = 128
"""In UTF-16 units, also for a prompt. The shard drops anything longer without a word."""


def keywords_size(count: int) -> int:
    """Bytes for the count and the keywords: 12 bits each, padded to a whole byte."""
    return (3 * (count + 1) + 1) // 2


class _Keywords:
    def read(self, data: bytes, offset: int) -> tuple[tuple[int, ...], int]:
        count = data[offset] << 4 | data[offset + 1] >> 4
        end = offset + keywords_size(count)
        if end > len(data):
            raise ValueError("the keywords run past the end")
        digits = data[offset:end].hex()
        return tuple(int(digits[3 * n : 3 * n + 3], 16) for n in range(1, count + 1)), end

    def write(self, value: tuple[int, ...]) -> bytes:
        digits = "".join(f"{number:03x}" for number in (len(value), *value))
        return bytes.fromhex(digits.ljust(2 * keywords_size(len(value)), "0"))


class _SpeakForm(Form):
    """The flag for keywords shares a byte with the kind of speech."""

    def read(self, data: bytes, version: ClientVersion) -> "Speak":
        if self.id == 0xAD and bool(data[3] & KEYWORDS_FLAG) != ("keywords" in self._layout.names):
            raise ValueError("it has the other encoding")
        speech: Speak = super().read(data, version)
        speech.kind &= ~KEYWORDS_FLAG
        return speech

    def write(self, packet: "Speak", version: ClientVersion) -> bytes:
        body = super().write(packet, version)
        return bytes([body[0] | (KEYWORDS_FLAG if packet.keywords else 0)]) + body[1:]


_VOICE = "kind:u8 hue:u16 font:u16"


@packet(
    _SpeakForm("03 ....", _VOICE, given={"ascii": True}, text=ASCII),
    _SpeakForm("ad ....", f"{_VOICE} language:ascii4", given={"keywords": ()}, text=UTF16),
    _SpeakForm("ad ....", f"{_VOICE} language:ascii4", keywords=_Keywords(), text=UTF8),
)
class Speak(Packet):
    text: str
    kind: int = 0
    """A `LineKind`."""
    keywords: tuple[int, ...] = ()
    """What NPCs obey."""
    hue: int = 0x02B2
    font: int = 3
    language: str = "ENU"
    ascii: bool = False


@packet(
    Form("bf .... 0006 04", given={"listener": None}, text=UTF16),
    Form("bf .... 0006 03", "listener:u32", text=UTF16),
)
class PartySpeak(Packet):
    text: str
    listener: int | None = None
    """None for the whole party."""


@packet(Form("12 .... c7", gesture=ASCII))
class Animate(Packet):
    gesture: str
    """The shard knows `bow` and `salute`."""


@packet(Form("bf .... 0006 01", "00000000"))
class PartyInvite(Packet):
    """The shard answers with a cursor."""


@packet(Form("bf .... 0006 02", "serial:u32"))
class PartyRemove(Packet):
    """With one's own serial, it leaves the party."""

    serial: int


@packet(Form("bf .... 0006 08", "leader:u32"))
class PartyAccept(Packet):
    leader: int


@packet(Form("bf .... 0006 09", "leader:u32"))
class PartyDecline(Packet):
    leader: int


@packet(Form("75", "serial:u32 name:ascii30"))
class Rename(Packet):
    """Only a pet takes a new name."""

    serial: int
    name: str


class GumpEntry(NamedTuple):
    id: int
    text: str


@packet(
    Form(
        "b1 ....",
        "serial:u32 type_id:u32 button:u32",
        switches=Counted(U32, U32),
        entries=Counted(U32, Record(GumpEntry, Layout("id:u16", text=SIZED_UTF16))),
    )
)
class GumpReply(Packet):
    serial: int
    type_id: int
    button: int = 0
    """0 closes the gump."""
    switches: tuple[int, ...] = ()
    entries: tuple[GumpEntry, ...] = ()


@packet(Form("bf .... 0013", "serial:u32"))
class MenuRequest(Packet):
    serial: int


@packet(Form("bf .... 0015", "serial:u32 index:u16"))
class MenuChoice(Packet):
    serial: int
    index: int


@packet(Form("7d", "serial:u32 list_id:u16 index:u16 graphic:u16 hue:u16"))
class ListChoice(Packet):
    serial: int
    list_id: int
    index: int = 0
    """From 1; 0 cancels."""
    graphic: int = 0
    hue: int = 0


class _UnendedText(Text):
    """The packet's end ends it."""

    def write(self, value: str) -> bytes:
        return value.encode(self.encoding, "replace")


_PROMPT = "serial:u32 prompt_id:u32 answered:u32"


@packet(
    Form("9a ....", _PROMPT, given={"ascii": True}, text=ASCII),
    Form("c2 ....", f"{_PROMPT} language:ascii4", text=_UnendedText("utf-16-le", wide=True)),
)
class PromptReply(Packet):
    serial: int
    prompt_id: int
    answered: int = 0
    """0 cancels."""
    text: str = ""
    language: str = "ENU"
    ascii: bool = False

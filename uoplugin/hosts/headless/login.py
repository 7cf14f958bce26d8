"""Who logs in, and where."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from uoplugin.errors import UserError
from uoplugin.hosts.headless.newcomers import Newcomer, Profession, check_name
from uoplugin.protocol.from_shard.login import NAME_SIZE
from uoplugin.protocol.version import LATEST, ClientVersion

USUAL_PORT = 2593

_ADDRESS = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?:\s*[:,]\s*([0-9]{1,5}))?")


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        """From `HOST:PORT`, `HOST,PORT` as in the client's `login.cfg`, or a host alone."""
        match = _ADDRESS.fullmatch(text.strip())
        if not match or not 0 < (port := int(match[3] or USUAL_PORT)) < 65536:
            # It is not quoted, since it may be `account:password@host`.
            raise UserError(f"the address must be HOST:PORT, such as 127.0.0.1:{USUAL_PORT}")
        return cls(match[1] or match[2], port)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class Login:
    address: Address
    account: str
    password: str = field(repr=False)
    character: str = ""
    """May be left out if the account has only one."""
    create: Profession | None = None
    """Makes the character if the account has none of that name."""
    shard: str = ""
    """Its name in the login server's list. May be left out if there is only one."""
    version: ClientVersion = LATEST
    follow_relay: bool = False
    """Whether the password may go to another host that the login server names."""
    newcomer: Newcomer = field(default_factory=Newcomer)
    """How a character that is made looks, and where it starts."""
    alias: str = ""
    """A name that the shard may have given the character in place of its own."""

    def __post_init__(self) -> None:
        for what, text in ("account name", self.account), ("password", self.password):
            if not (0 < len(text) <= NAME_SIZE and text.isascii() and text.isprintable()):
                raise UserError(f"the {what} must be 1 to {NAME_SIZE} plain ASCII characters")
        if self.create:
            check_name(self.character)

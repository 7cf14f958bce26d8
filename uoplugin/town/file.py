"""What a town's file says."""

import json
import os
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from uoplugin.errors import UserError
from uoplugin.home.settings import EmbeddingSettings, MindSettings
from uoplugin.hosts.headless.login import Address
from uoplugin.life.character.persona import Persona, Role
from uoplugin.life.days.clock import SERVUO_DAY
from uoplugin.life.days.towns import Town
from uoplugin.life.favours.terms import FavourTerms
from uoplugin.life.talk.own_lines import OwnLines
from uoplugin.protocol.version import LATEST, ClientVersion
from uoplugin.rules.document import read_source
from uoplugin.town.limits import DirectorLimits

if TYPE_CHECKING:
    from uoplugin.town.overseer_file import OverseerPlan


PRACTICE_MAP = Path("practice")
"""As `game_files`, the practice shard's map, which is made in memory. Any folder is absolute."""


@dataclass(frozen=True, kw_only=True)
class Accounts:
    """Each character has an account of its own, whose password is derived from the one here."""

    name: str = "folk{number}"
    password_env: str = "UOPLUGIN_PASSWORD"
    password_file: Path | None = None

    def name_for(self, persona: Persona) -> str:
        name = persona.name.replace(" ", "_")
        return self.name.replace("{number}", str(persona.number)).replace("{name}", name)

    def password(self) -> str:
        """No message repeats a setting, since people paste the password itself into them."""
        if self.password_file:
            source = "the file that `accounts.password_file` names"
            try:
                data = read_source(self.password_file)
            except UserError:
                raise UserError(f"{source} cannot be read") from None
            text = data.decode(json.detect_encoding(data), errors="replace").strip()
        else:
            is_usual = self.password_env == Accounts.password_env
            named = self.password_env if is_usual else "that `accounts.password_env` names"
            source, text = (
                f"the environment variable {named}",
                os.environ.get(self.password_env, ""),
            )
        if not text:
            raise UserError(f"put the accounts' password in {source}")
        return text


@dataclass(frozen=True, kw_only=True)
class PartyPlan:
    name: str
    members: tuple[str, ...]
    """The keys of their roles. The first leads."""
    goal: str = ""
    to: str = ""
    """A place or a town."""


@dataclass(frozen=True)
class TownPlan:
    town: Town
    roles: tuple[Role, ...] = ()
    parties: tuple[PartyPlan, ...] = ()

    @property
    def name(self) -> str:
        return self.town.name


@dataclass(frozen=True, kw_only=True)
class TownFile:
    path: Path
    shard: Address
    memory: Path
    towns: tuple[TownPlan, ...]
    shard_name: str = ""
    client_version: ClientVersion = LATEST
    follow_relay: bool = False
    game_files: Path | None = None
    accounts: Accounts = field(default_factory=Accounts)
    lore: Path | None = None
    lines: OwnLines = field(default_factory=OwnLines)
    day: float = SERVUO_DAY
    stack: str = "townsperson"
    mind: MindSettings | None = None
    embeddings: EmbeddingSettings | None = None
    director: DirectorLimits = field(default_factory=DirectorLimits)
    favours: FavourTerms | None = field(default_factory=FavourTerms)
    overseer: "OverseerPlan | None" = None

    @property
    def roles(self) -> tuple[Role, ...]:
        return tuple(role for plan in self.towns for role in plan.roles)

    def plays_the_overseer(self, towns: Collection[TownPlan]) -> bool:
        """An account can be logged in only once, however many processes play the file."""
        return bool(self.overseer) and self.towns[0] in towns

"""The passwords of a town's accounts, which are all derived from one but for the Overseer's."""

import base64
import hmac
import os
from collections.abc import Collection
from dataclasses import dataclass, field

from uoplugin.town.file import TownFile, TownPlan

PASSWORD_LENGTH = 16
"""As much as a client's login screen takes."""


def password_for(account: str, secret: str) -> str:
    """Whoever learns one account's password cannot work out another's."""
    digest = hmac.digest(secret.encode(), account.casefold().encode(), "sha256")
    return base64.b32encode(digest).decode().lower()[:PASSWORD_LENGTH]


@dataclass(frozen=True)
class Passwords:
    cast: str = field(repr=False)
    """The one from which each account's is derived."""
    staff: str = field(repr=False)


def take_passwords(file: TownFile, towns: Collection[TownPlan]) -> Passwords:
    """They are taken out of the environment, where hooks and their programs would find them."""
    overseer = file.overseer
    staff = overseer.password() if overseer and file.plays_the_overseer(towns) else ""
    passwords = Passwords(file.accounts.password(), staff)
    os.environ.pop(file.accounts.password_env, None)
    if overseer:
        os.environ.pop(overseer.password_env, None)
    return passwords

"""A town on a shard that is reached over the network."""

import sys
import threading
from collections.abc import Callable
from functools import partial
from time import perf_counter

from uoplugin.errors import UserError
from uoplugin.game.geometry import Place
from uoplugin.hosts.headless.connection import log_in
from uoplugin.hosts.headless.login import Login
from uoplugin.hosts.headless.newcomers import Newcomer, Profession
from uoplugin.hosts.headless.pump import Pump
from uoplugin.life.character.persona import Sex
from uoplugin.protocol.to_shard.login import MISNAMED
from uoplugin.town.file import TownFile
from uoplugin.town.member import Member
from uoplugin.town.passwords import Passwords, password_for

MOST_ON_WINDOWS = 500
"""There, one thread can wait on 512 sockets."""
SPARE_FILES = 100
_PROFESSIONS = {
    **dict.fromkeys(("alchemist", "mage", "scribe"), Profession.MAGE),
    **dict.fromkeys(("blacksmith", "carpenter", "miner", "tinker"), Profession.BLACKSMITH),
}


def make_room(connections: int) -> None:
    """Raises the limit on open files as far as is needed, or else `UserError`."""
    advice = "split the cast across processes with --only TOWN"
    if sys.platform == "win32":
        if connections > MOST_ON_WINDOWS:
            raise UserError(f"on Windows one process can play {MOST_ON_WINDOWS} at most; {advice}")
    else:
        import resource

        needed = connections + SPARE_FILES
        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        try:
            if 0 <= allowed < needed:
                resource.setrlimit(resource.RLIMIT_NOFILE, (needed, ceiling))
        except (ValueError, OSError) as error:
            raise UserError(
                f"a cast of {connections} needs {needed} open files, and this system allows"
                f" {ceiling}; raise the hard limit (ulimit -Hn), or {advice}"
            ) from error


class SocketVenue:
    """Each login has a thread while it lasts. `post` has a job run on the pump's."""

    now = staticmethod(perf_counter)

    def __init__(
        self,
        file: TownFile,
        passwords: Passwords,
        pump: Pump,
        post: Callable[[Callable[[], object]], None],
    ) -> None:
        self.version = file.client_version
        self._file, self._passwords, self._pump, self._post = file, passwords, pump, post

    def log_in(self, member: Member) -> None:
        member.client.driver = self._pump
        threading.Thread(
            target=self._log_in, args=(member,), name="uoplugin login", daemon=True
        ).start()

    def _log_in(self, member: Member) -> None:
        try:
            connection = log_in(self._login_of(member), in_a_crowd=True)
        except Exception as error:
            self._post(partial(member.drop, error))
        else:
            self._post(partial(member.enter, connection))

    def _login_of(self, member: Member) -> Login:
        file, persona = self._file, member.persona
        account, home = file.accounts.name_for(persona), Place(*member.town.centre[:2])
        password = password_for(account, self._passwords.cast)
        if file.overseer and member.life.office:
            account, password = file.overseer.account, self._passwords.staff
        return Login(
            file.shard,
            account,
            password,
            persona.name,
            _PROFESSIONS.get(persona.trade, Profession.WARRIOR),
            file.shard_name,
            self.version,
            file.follow_relay,
            Newcomer(persona.sex is Sex.FEMALE, persona.looks, home),
            alias=MISNAMED,
        )

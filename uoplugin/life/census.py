"""Who is a player, and who is of the cast or one of the shard's own."""

from collections.abc import Collection, Container, Mapping
from concurrent.futures import Future

from uoplugin.game.bodies import PEOPLE
from uoplugin.life.archive import Archive, Db, Store, transaction
from uoplugin.world.things import Mobile, Notoriety

BELIEVED_FOR = 360.0
"""Seconds after a process last spoke up. A shard keeps its characters standing for five minutes."""

_Entry = tuple[str, str, int]
"""A name, a town and a serial."""


class Census(Store):
    """Any thread may ask it who somebody is, which reads no file. The rest is for the core's."""

    def __init__(self, archive: Archive, lives: Container[int]) -> None:
        super().__init__(archive)
        self.names: dict[int, str] = {}
        """The cast by serial, whichever process plays them."""
        self.absent: set[str] = set()
        """Members who have not logged in. Their characters may be in the world all the same."""
        self.logins_under_way = 0
        """The others see a member arrive a moment before it learns its serial."""
        self._lives = lives
        self._ours: dict[str, int] = {}
        self._theirs: Mapping[int, str] = {}
        self._unshared: list[_Entry] = []
        self._in_the_post: list[_Entry] = []
        self._exchanged: Future[dict[int, str]] | None = None
        self._has_shared = False

    def is_cast(self, serial: int) -> bool:
        return serial in self.names or serial in self._lives

    def is_player(self, mobile: Mobile) -> bool:
        """No packet says so. An NPC passes for one until its trade has come, with its name."""
        if mobile.body not in PEOPLE or self.is_cast(mobile.serial):
            return False
        if mobile.has_trade or mobile.pet or mobile.notoriety is Notoriety.INVULNERABLE:
            return False
        if not mobile.named:
            return not self.logins_under_way
        return mobile.name not in self.absent and not mobile.name.startswith(("a ", "an "))

    def enrol(self, name: str, town: str, serial: int) -> None:
        self.absent.discard(name)
        # After a shard has been wiped, the old serial may be anybody's.
        if self.names.get(former := self._ours.get(name, 0)) == name:
            del self.names[former]
        self.names[serial], self._ours[name] = name, serial
        self._unshared.append((name, town, serial))

    def keep_in_touch(self, towns: Collection[str]) -> None:
        """Tells other processes whom we play in these towns, and takes up what they last said."""
        if self._exchanged and not self._exchanged.done():
            return
        if self._exchanged and not self._exchanged.exception():
            self._take(self._exchanged.result())
            self._in_the_post, self._has_shared = [], True
        self._in_the_post, self._unshared = self._in_the_post + self._unshared, []
        self._exchanged = self._exchange(towns, self._in_the_post, afresh=not self._has_shared)

    def _take(self, theirs: Mapping[int, str]) -> None:
        for serial, name in self._theirs.items() - theirs.items():
            if self.names.get(serial) == name:
                del self.names[serial]
        for serial, name in theirs.items():
            self.names.setdefault(serial, name)
        self._theirs = theirs

    @transaction
    def _exchange(
        self, db: Db, towns: Collection[str], news: list[_Entry], *, afresh: bool
    ) -> dict[int, str]:
        ours = f"town IN ({', '.join('?' * len(towns))})"
        if afresh:
            db.execute(f"DELETE FROM played_members WHERE {ours}", (*towns,))
        until = self.now() + BELIEVED_FOR
        db.executemany("REPLACE INTO played_towns VALUES (?, ?)", ((each, until) for each in towns))
        db.executemany("REPLACE INTO played_members VALUES (?, ?, ?)", news)
        query = "SELECT serial, name FROM played_members JOIN played_towns USING (town)"
        rows = db.execute(f"{query} WHERE until > ? AND NOT {ours}", (self.now(), *towns))
        return dict(map(tuple, rows))

"""What a client sends by itself, free of I/O."""

from collections.abc import Iterator

from uoplugin.protocol import to_shard
from uoplugin.protocol.codec import Codec
from uoplugin.protocol.from_shard import login
from uoplugin.protocol.from_shard.mobiles import MobileShown
from uoplugin.protocol.packet import Packet
from uoplugin.world.visit import VIEW_RANGE
from uoplugin.world.world import World

TOOLTIPS_AT_ONCE = 15
MOST_REVISIONS = 20_000

_CAUSES = (
    login.LoginComplete,
    login.VersionRequest,
    login.Restrictions,
    login.TooltipRevision,
    MobileShown,
)
_CAUSE_IDS = frozenset(form.id for cause in _CAUSES for form in cause.FORMS)


class Chores:
    """For one connection."""

    def __init__(self, world: World, codec: Codec) -> None:
        self._world = world
        self._codec = codec
        self._arrived = False
        self._answers: list[Packet] = []
        self._strangers: set[int] = set()
        self._revisions: dict[int, int] = {}
        self._new_revisions: dict[int, int] = {}

    def notice(self, data: bytes) -> None:
        """A packet from the shard, before the world has taken it in."""
        if data[0] not in _CAUSE_IDS:
            return
        match self._codec.from_shard(data):
            case MobileShown(serial=serial) if serial in self._world.fellows:
                pass
            case MobileShown(serial=serial) if not self._world.get(serial):
                self._strangers.add(serial)
            case login.TooltipRevision(serial, revision) if serial not in self._world.fellows:
                self._new_revisions[serial] = revision
            case login.Restrictions():
                self._answers.append(to_shard.RestrictionsHeeded())
            case login.VersionRequest() if self._arrived:  # The login has answered earlier ones.
                self._answers.append(self._version_report())
            case login.LoginComplete() if not self._arrived:
                self._arrived = True
                self._answers += self._greetings()

    @property
    def any_due(self) -> bool:
        return bool(self._answers or self._strangers or self._new_revisions)

    def due(self) -> Iterator[Packet]:
        answers, self._answers = self._answers, []
        yield from answers
        strangers, self._strangers = self._strangers, set()
        # The status has a mobile's name and hits.
        for serial in strangers:
            if serial in self._world.mobiles and serial not in self._world.fellows:
                yield to_shard.StatusRequest(serial)
        if self._new_revisions:
            yield from self._tooltip_requests()

    def _version_report(self) -> Packet:
        return to_shard.VersionReport(str(self._codec.version))

    def _greetings(self) -> list[Packet]:
        me = self._world.me.serial
        return [
            self._version_report(),
            to_shard.Language(),
            to_shard.StatusRequest(me),
            to_shard.StatusRequest(me, to_shard.Query.SKILLS),
            to_shard.SetViewRange(VIEW_RANGE),
        ]

    def _tooltip_requests(self) -> Iterator[Packet]:
        wanted = tuple(
            serial
            for serial, revision in self._new_revisions.items()
            if (thing := self._world.get(serial))
            and (not thing.tooltip or self._revisions.get(serial) != revision)
        )
        if len(self._revisions) > MOST_REVISIONS:
            self._revisions.clear()
        self._revisions |= self._new_revisions
        self._new_revisions.clear()
        for start in range(0, len(wanted), TOOLTIPS_AT_ONCE):
            yield to_shard.TooltipRequest(wanted[start : start + TOOLTIPS_AT_ONCE])

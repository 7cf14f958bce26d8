"""Bytes to packets."""

from functools import lru_cache
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from uoplugin.protocol import from_shard, to_shard
from uoplugin.protocol.packet import Form, Packet
from uoplugin.protocol.version import ClientVersion
from uoplugin.protocol.wire import MISFITS


def _declared_in(package: ModuleType) -> tuple[type[Packet], ...]:
    names = [each.name for each in iter_modules(package.__path__, f"{package.__name__}.")]
    return tuple(
        value
        for name in names
        for value in vars(import_module(name)).values()
        if isinstance(value, type) and issubclass(value, Packet) and value.__module__ == name
    )


FROM_SHARD = _declared_in(from_shard)
TO_SHARD = _declared_in(to_shard)
MOST_RECALLED = 4096


@lru_cache
def _forms_by_id(version: ClientVersion, *, incoming: bool) -> dict[int, list[Form]]:
    # This version's forms are tried first, but shards do send others.
    forms = [form for kind in (FROM_SHARD if incoming else TO_SHARD) for form in kind.FORMS]
    table: dict[int, list[Form]] = {}
    for form in sorted(forms, key=lambda form: form.since > version):
        table.setdefault(form.id, []).append(form)
    return table


class Codec:
    """Decodes whole packets. It never raises: what it cannot read is counted and gives None.

    The packets that hold the account's password (0x80, 0x91) have no definition, on purpose.
    """

    def __init__(self, version: ClientVersion) -> None:
        self.version = version
        self.unknown = 0
        self.malformed = 0
        self._from_shard = _forms_by_id(version, incoming=True)
        self._to_shard = _forms_by_id(version, incoming=False)

    def from_shard(self, data: bytes) -> Packet | None:
        return self._decode(self._from_shard, data)

    def to_shard(self, data: bytes) -> Packet | None:
        return self._decode(self._to_shard, data)

    def _decode(self, table: dict[int, list[Form]], data: bytes) -> Packet | None:
        if not data:
            self.malformed += 1
            return None
        known = False
        for form in table.get(data[0], ()):
            if form.sized:
                if len(data) < 3 or data[1] << 8 | data[2] != len(data):
                    known = True
                    break
                if not data.startswith(form.subcommand, 3):
                    continue
            known = True
            try:
                packet: Packet = form.read(data, self.version)
            except MISFITS:
                continue
            return packet
        if known:
            self.malformed += 1
        else:
            self.unknown += 1
        return None


class CrowdCodec(Codec):
    """For characters who stand together: a packet that all of them get is decoded once."""

    def __init__(self, version: ClientVersion) -> None:
        super().__init__(version)
        self.from_shard = lru_cache(MOST_RECALLED)(super().from_shard)  # type: ignore[method-assign]

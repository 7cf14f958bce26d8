"""How a packet is declared.

A packet class is one meaning, such as "an item lies on the ground". Its forms are the ways in which
that can be written, which differ by client version or by id. Encoding takes the first form that
suits; decoding accepts any, so code above this layer never sees a variant.
"""

import dataclasses
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, ClassVar, TypeVar, dataclass_transform

from uoplugin.protocol.filters import Pattern
from uoplugin.protocol.version import OLDEST, ClientVersion
from uoplugin.protocol.wire import U16, Kind, Layout


class Form:
    """One way to write a packet. Subclasses override `read` and `write` for irregular ones."""

    packet_type: type[Any]

    def __init__(
        self,
        header: str,
        fields: str = "",
        *,
        since: ClientVersion = OLDEST,
        given: Mapping[str, Any] | None = None,
        when: Callable[[Any], bool] | None = None,
        exact: bool = False,
        **tail: Kind,
    ) -> None:
        """`header` is the id in hex, then `....` if a length follows, then any subcommand.

        `fields` and `tail` are a `Layout` of the packet's attributes. `given` holds attributes
        that this form implies, and `when` limits it to some packets. A packet that has a length
        may end in bytes that we have no use for, unless it is `exact`.
        """
        self.header = Pattern.of(header)
        self.id = self.header.value[0]
        self.sized = "...." in header
        self.subcommand = self.header.value[3:]
        self.since = since
        self._start = len(self.header.value)
        self._layout = Layout(fields, **tail)
        self._given = given or {}
        self._when = when
        self._exact = exact or not self.sized

    def bind(self, packet_type: type[Any]) -> None:
        # Arguments are put in order here, once: passing them by name would double the cost.
        self.packet_type = packet_type
        attributes = dataclasses.fields(packet_type)
        absent = [each for each in attributes if each.name not in self._layout.names]
        self._implied = tuple(self._given.get(each.name, each.default) for each in absent)
        names = [*self._layout.names, *(each.name for each in absent)]
        order = [names.index(each.name) for each in attributes]
        self._arrange: Callable[[Any], Any] = itemgetter(*order) if len(order) > 1 else tuple

    def suits(self, packet: Any, version: ClientVersion) -> bool:
        for name, value in self._given.items():
            if getattr(packet, name) != value:
                return False
        return version >= self.since and (self._when is None or self._when(packet))

    def read(self, data: bytes, version: ClientVersion) -> Any:
        """The packet in `data`, whose header matches. Raises one of `wire.MISFITS`."""
        values, end = self._layout.read(data, self._start)
        if self._exact and end != len(data):
            raise ValueError("bytes are left over")
        packet = self.packet_type(*self._arrange(values + self._implied))
        if self._when and not self._when(packet):
            raise ValueError("it has another form")
        return packet

    def write(self, packet: Any, version: ClientVersion) -> bytes:
        """What follows the header."""
        return self._layout.write([getattr(packet, name) for name in self._layout.names])

    def frame(self, body: bytes) -> bytes:
        length = U16.write(self._start + len(body)) if self.sized else b""
        return bytes([self.id]) + length + self.subcommand + body


class Packet:
    __slots__ = ()
    FORMS: ClassVar[tuple[Form, ...]]

    def encode(self, version: ClientVersion) -> bytes:
        for form in self.FORMS:
            if form.suits(self, version):
                return form.frame(form.write(self, version))
        raise ValueError(f"client {version} has no way to write {self}")

    @classmethod
    def patterns(cls) -> tuple[Pattern, ...]:
        """For a `Filter`: they match this packet in each of its forms."""
        return tuple(dict.fromkeys(form.header for form in cls.FORMS))


_P = TypeVar("_P", bound=Packet)


@dataclass_transform()
def packet(*forms: Form) -> Callable[[type[_P]], type[_P]]:
    """Makes a slotted dataclass that has these forms, the newest first."""

    def declare(cls: type[_P]) -> type[_P]:
        cls = dataclasses.dataclass(slots=True)(cls)
        cls.FORMS = forms
        for form in forms:
            form.bind(cls)
        return cls

    return declare

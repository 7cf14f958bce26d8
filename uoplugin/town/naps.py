"""Lets the dormant in a crowd keep watch in turns."""

from collections.abc import KeysView, Mapping
from random import Random
from typing import Any

from uoplugin.hosts.headless.client import Client

NAP_FOR_A_NEIGHBOUR, LONGEST_NAP = 0.05, 3.0
"""Seconds. However many stand together, one of them reads its mail about as often as the first."""


class Naps:
    """Reading each step of a passer-by would be most of what a dormant crowd costs.

    So they leave their mail unread for a while. Whoever sees a player, or a wound, rouses those
    whom it concerns.
    """

    def __init__(self, cast: Mapping[int, object]) -> None:
        self._cast = cast
        self._napping: dict[int, Client[Any]] = {}
        self._random = Random(0)

    def let_nap(self, client: Client[Any]) -> None:
        world = client.core.world
        neighbours = len(world.mobiles.keys() & self._cast.keys())
        longest = min(neighbours * NAP_FOR_A_NEIGHBOUR, LONGEST_NAP)
        client.nap = longest * self._random.uniform(0.75, 1)  # so that they fall out of step
        self._napping[world.me.serial] = client

    def rouse(self, serial: int) -> None:
        if client := self._napping.pop(serial, None):
            client.nap = 0.0
            client.wake()

    def rouse_all(self, serials: KeysView[int]) -> None:
        for serial in self._napping.keys() & serials:
            self.rouse(serial)

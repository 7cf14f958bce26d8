"""Embeddings from an OpenAI-compatible endpoint."""

import base64
import math
import struct
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from uoplugin.home.folders import Home
from uoplugin.home.settings import EmbeddingSettings
from uoplugin.mind.models.failures import Refusal
from uoplugin.mind.models.key import find_key
from uoplugin.mind.models.meter import HOUR, OverBudget
from uoplugin.mind.models.model import EndpointError
from uoplugin.mind.models.wire import Wire, host_of
from uoplugin.wording import tokens

MOST_DIMENSIONS = 8192


class Embeddings:
    """The `Embedder` of a society's lore. Several threads may call it at once."""

    def __init__(
        self, settings: EmbeddingSettings, home: Home, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._settings, self._home = settings, home
        self.name = settings.model
        self._clock, self._counting = clock, threading.Lock()
        self._tokens_left, self._hour_ends = 0, -math.inf

    def __call__(self, texts: Sequence[str], patience: float = math.inf) -> list[Sequence[float]]:
        settings = replace(self._settings, timeout=min(self._settings.timeout, patience))
        key = find_key(settings, self._home)
        self._spend(sum(map(tokens, texts)))
        request = {"model": self.name, "input": list(texts), "encoding_format": "base64"}
        began, wire = time.monotonic(), Wire(settings, key, threading.Event())
        try:
            response = wire.embed(request)
        except EndpointError:
            if time.monotonic() - began < patience:
                raise
            # The wire would advise a longer timeout, which does not help here.
            slow = f"{host_of(settings)} did not answer within {patience:g} s, and people wait."
            raise EndpointError(slow) from None
        if response.status != 200:
            raise Refusal.read(response, settings, key).explain()
        if not (vectors := _read(response.body, len(texts))):
            raise EndpointError(
                f"{host_of(settings)} sent something other than a vector for each text."
                f" Check {settings.section}.model and {settings.section}.base_url."
            )
        return vectors

    def _spend(self, count: int) -> None:
        """Strangers' talk makes calls. After a refusal even small ones wait, so it is told once."""
        limit = self._settings.tokens_an_hour
        with self._counting:
            if (now := self._clock()) >= self._hour_ends:
                self._tokens_left, self._hour_ends = limit, now + HOUR
            self._tokens_left -= count
            if self._tokens_left < 0:
                raise OverBudget(
                    f"it has used up this hour's embeddings.tokens_an_hour ({limit:,})."
                )


def _read(body: object, count: int) -> list[Sequence[float]] | None:
    match body:
        case {"data": list(entries)} if len(entries) == count:
            by_index = dict(_entry(each, place) for place, each in enumerate(entries))
            vectors = [by_index.get(index, ()) for index in range(count)]
            length = len(vectors[0])
            is_even = all(len(vector) == length for vector in vectors)
            return vectors if is_even and 0 < length <= MOST_DIMENSIONS else None
    return None


def _entry(entry: object, place: int) -> tuple[int, Sequence[float]]:
    """Some servers send numbers whatever format was asked for, and some leave the index out."""
    with suppress(KeyError, TypeError, ValueError, OverflowError, struct.error):
        if isinstance(entry, dict):
            numbers = entry["embedding"]
            if isinstance(numbers, str):
                data = base64.b64decode(numbers)
                numbers = struct.unpack(f"<{len(data) // 4}f", data)
            if math.isfinite(math.hypot(*numbers)):
                return int(entry.get("index", place)), numbers
    return place, ()

"""The example town, its two players and the user's model, ready to play."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings
from uoplugin.practice.demo.show import NO_MIND, users_settings
from uoplugin.rules.terms import Permission
from uoplugin.town.demo.guest_voice import GuestVoice
from uoplugin.town.example import EXAMPLE
from uoplugin.town.file_reader import load_town
from uoplugin.town.limits import DirectorLimits
from uoplugin.town.simulation import SimulatedTown

STOCK = "All speak stock lines"


@contextmanager
def example_town(
    home: Home, seed: int, idle: Callable[[], None]
) -> Iterator[tuple[SimulatedTown, GuestVoice | None, str]]:
    """With a sentence on where the words come from. The user's home is read, never written."""
    mind, words = _speaking_mind(home)
    with TemporaryDirectory(prefix="uoplugin-demo-", ignore_cleanup_errors=True) as folder:
        stand_in = Home(Path(folder))
        # The example keeps all awake for a viewer. Here there are players to wake them.
        file = replace(load_town(EXAMPLE, stand_in), mind=mind, director=DirectorLimits())
        with closing(SimulatedTown(file, stand_in, seed)) as town:
            yield town, _guest(mind, stand_in, town, idle) if mind else None, words


def _speaking_mind(home: Home) -> tuple[MindSettings | None, str]:
    settings, why_not = users_settings(home)
    if not (mind := settings.mind):
        return (
            None,
            f"{STOCK}: no model is configured." if why_not == NO_MIND else f"{STOCK}. {why_not}",
        )
    if Permission.SPEECH not in mind.allow:
        return None, f"{STOCK}: `mind:` in the settings has no `allow: [speech]`."
    return mind, f"{mind.model} supplies words. Where it gives none, a stock line is spoken."


def _guest(
    mind: MindSettings, home: Home, town: SimulatedTown, idle: Callable[[], None]
) -> GuestVoice:
    from uoplugin.mind.models.endpoint import Endpoint  # slow to import
    from uoplugin.mind.models.meter import Meter
    from uoplugin.mind.voice import voice_of

    voice = voice_of(mind, lambda settings: Endpoint(settings, home), Meter(time.monotonic))
    assert voice
    return GuestVoice(mind.model, voice, town.society.muse, idle)

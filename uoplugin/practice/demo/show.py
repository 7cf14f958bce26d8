"""The demo from start to end."""

import time

from rich.console import Console

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.settings import MindSettings, Settings
from uoplugin.home.settings_file import load_settings
from uoplugin.practice.demo import screen
from uoplugin.practice.demo.fight import ROUND_TRIP, SLICE, Fight, Result
from uoplugin.practice.demo.live_fight import SPEED, present
from uoplugin.practice.demo.presenter import Presenter

SLOW_TITLE = f"1. Asking a model: every action waits {ROUND_TRIP:g} s"
QUICK_TITLE = "2. Instincts: the same rules, with no wait"
SLOW_FOOTER = "The wait is simulated: no model is asked in this fight."
SLOW_HEADING = f"With a model's delay ({ROUND_TRIP:g} s)"
QUICK_HEADING = "With instincts"
NO_MIND = "No model is configured, so there is no mind here: the instincts play alone."
_RELOAD_TIME = 0.3
"""For a last rewrite to come into force."""


def show(console: Console, home: Home, *, seed: int, paced: bool, deadline: float) -> None:
    """It waits for the mind no later than `deadline`, on the monotonic clock."""
    presenter = Presenter(console, paced=paced)
    presenter.say("An apprentice mage meets four zombies on the practice shard, twice.", "bold")
    presenter.say(f"The seed and the rules are the same. Time runs at {SPEED} times its speed.")
    presenter.say()
    presenter.pause(1.5)
    slow = present(presenter, Fight(seed, ROUND_TRIP), SLOW_TITLE, lambda: SLOW_FOOTER)
    presenter.pause(1.5)

    settings, why_not = users_settings(home)
    if mind := settings.mind:
        quick = _play_with_mind(presenter, mind, seed, deadline)
    else:
        quick = present(presenter, Fight(seed), QUICK_TITLE, lambda: why_not)
    heading = f"{QUICK_HEADING} and the mind" if mind else QUICK_HEADING
    console.print(screen.comparison({SLOW_HEADING: slow, heading: quick}))
    if not mind:
        presenter.say(f"To see the mind too, set `mind:` in {home.settings}", "dim")
        if not home.settings.exists():
            presenter.say("`uoplugin doctor` makes that file, with examples in it.", "dim")


def users_settings(home: Home) -> tuple[Settings, str]:
    """And what to say if they have no mind."""
    try:
        return load_settings(home), NO_MIND
    except UserError as error:
        return Settings(), f"There is no mind here: {error}"


def _play_with_mind(
    presenter: Presenter, settings: MindSettings, seed: int, deadline: float
) -> Result:
    from uoplugin.practice.demo.guest import as_guest  # slow to import
    from uoplugin.practice.demo.guest_mind import ORDER, GuestMind

    with as_guest(settings, seed) as guest:
        mind = GuestMind(guest, settings.model)
        presenter.say(f"The mind ({settings.model}) is told: {ORDER}")
        result = present(presenter, mind.fight, QUICK_TITLE, mind.report)
        if not mind.had_turn():
            presenter.say(f"Waiting for {settings.model}. The instincts did not.", "dim")
        while not mind.had_turn() and time.monotonic() < deadline:
            _linger(mind.fight, SLICE)
        _linger(mind.fight, _RELOAD_TIME)
        if mind.had_turn():
            presenter.say(f"The mind ({settings.model}) has had its turn.", "bold")
        else:
            presenter.say(f"The mind ({settings.model}) did not answer in time.", "bold")
        for line in mind.lines:
            presenter.say(f"  {line}")
    return result


def _linger(fight: Fight, seconds: float) -> None:
    time.sleep(seconds)
    fight.advance()

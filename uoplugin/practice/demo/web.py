"""`uoplugin demo --web`: the fight in the dashboard, at the game's own pace."""

import time
from contextlib import suppress

from rich.console import Console

from uoplugin.home.folders import Home
from uoplugin.home.settings import ApiSettings
from uoplugin.practice.demo.fight import SLICE
from uoplugin.practice.demo.guest import as_guest
from uoplugin.practice.demo.presenter import Presenter
from uoplugin.practice.demo.rounds import Rounds
from uoplugin.practice.demo.show import users_settings
from uoplugin.web.listening import this_or_any


def show_on_the_web(console: Console, home: Home, *, seed: int) -> None:
    """Until Ctrl-C."""
    presenter = Presenter(console, paced=True)
    settings, why_not = users_settings(home)
    mind, port = settings.mind, this_or_any((settings.api or ApiSettings()).port)
    with suppress(KeyboardInterrupt), as_guest(mind, seed, mapped=True) as guest:
        presenter.say(f"Open {guest.session.serve(port).result()} in a browser.", "bold")
        presenter.say("An apprentice mage meets four zombies, round after round. Ctrl-C ends it.")
        presenter.say(f"The mind ({mind.model}) is called while this runs." if mind else why_not)
        presenter.say("The stack is a temporary copy: edit it freely.")
        guest.session.seat.obey("go")  # The greeting has just asked for it.
        rounds = Rounds(guest.fight)
        while True:
            time.sleep(SLICE)
            if verdict := rounds.advance():
                presenter.say(f"The apprentice: {verdict}.", "dim")

"""Verbs that steer the stack rather than the character."""

from uoplugin.api import Game, Seconds, Steps, verb


@verb
def wait(game: Game, time: Seconds) -> Steps:
    """Does nothing for this long."""
    yield from game.sleep(time)


@verb
def signal(game: Game, text: str) -> None:
    """Wakes the mind with this message."""
    game.signal(text)


@verb
def stack(game: Game, name: str) -> None:
    """Switches to another stack."""
    game.switch_stack(name)


@verb
def stop(game: Game) -> None:
    """Stops all instincts until the player types @go."""
    game.stop()

"""Makes a stack play at the pace of a model that is asked before every action."""

from dataclasses import replace

from uoplugin.api import HANDS, Game, Steps
from uoplugin.rules.stack import Call, Instinct, Stack
from uoplugin.rules.verb import Verb

ASKING = "ask the model"


def hesitant(stack: Stack, seconds: float) -> Stack:
    """The same rules, with a wait before each step. A whole `first:` counts as one step."""

    def ask(game: Game) -> Steps:
        yield from game.sleep(seconds)

    # Taking a channel means that only one instinct at a time can ask.
    verb = Verb("ask", ask, frozenset({HANDS}))

    def slow(instinct: Instinct) -> Instinct:
        asking = Call(verb, {}, instinct.line, ASKING)
        return replace(instinct, do=tuple(each for step in instinct.do for each in (asking, step)))

    return replace(stack, instincts=tuple(map(slow, stack.instincts)))

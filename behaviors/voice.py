"""Saying a character's own words, a model's or stock, at the pace of somebody typing them."""

from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import suppress

from uoplugin.api import VOICE, Failed, Game, LineKind, Mobile, Steps, TimedOut, Unconfirmed, Waits
from uoplugin.api.life import (
    MOST_REGARD,
    Acquaintance,
    Breach,
    Occasion,
    Person,
    Purpose,
    Recollection,
    Reply,
    prompts,
    read_reply,
)
from uoplugin.api.talk import Gesture
from uoplugin.api.wording import breaks_fourth_wall, is_foul, sayable
from uoplugin.behaviors.gestures import gesture
from uoplugin.behaviors.speech import say_and_note

READING = 0.6
LETTERS_A_SECOND = 14
PATIENCE = 15.0
"""Seconds for the model, after which a stock line is better."""
RECALL_PATIENCE = 3.0


def speak(
    game: Game,
    stock: str,
    topic: str = "",
    kind: Purpose = Purpose.REPLY,
    to: Mobile | None = None,
) -> Waits[str]:
    """Says `stock`, or a model's words if there is a `topic`, and gives what was said.

    `topic` is the verb's own sentence, such as `Thank them.` Quote any stranger's text in it.
    """
    life, began, reply = game.life, game.now, Reply()
    yield from game.sleep(READING)
    if topic and life.society.muse.would_take(kind):
        recollection = yield from recall(game, to, "")
        prompt = prompts.for_remark(life, topic, to.name if to else "", recollection)
        reply = yield from await_reply(game, life.society.muse.ask(kind, prompt))
    line = yield from type_out(game, began, reply.line, stock)
    yield from show(game, reply.gesture if line == reply.line else None)
    return line


def stock_line(game: Game, occasion: Occasion, known: Acquaintance | None) -> str:
    if not known:
        return game.life.phrases.line(occasion)
    name = sayable(known.name, otherwise="")
    return game.life.phrases.line(occasion, known.regard / MOST_REGARD, name=name)


def recall(game: Game, person: Mobile | None, about: str) -> Waits[Recollection]:
    """Empty if the archive is slow or down, since talk can go on without it."""
    persona = game.life.persona
    who = Person.of(person) if person else None
    voices = (persona.trade, persona.kind, persona.voice)
    try:
        recollection = game.life.society.recall(persona.name, who, about, voices)
        return (yield from game.result(recollection, RECALL_PATIENCE))
    except Failed:
        return Recollection()


def await_reply(
    game: Game, question: Future[str | None], choices: Collection[str] = ()
) -> Waits[Reply]:
    try:
        answer = yield from game.result(question, PATIENCE)
    except TimedOut:
        return Reply()
    return read_reply(answer, game.life.persona.name, choices)


def type_out(
    game: Game,
    began: float,
    model: str,
    stock: str,
    asked: str = "",
    *,
    kind: LineKind = LineKind.SPEECH,
    on_said: Callable[[str], None] = lambda line: None,
) -> Waits[str]:
    """Says the model's line if it may, or else the stock one, and gives which.

    The typing began at `began`. `asked` is what it answers. `on_said` is called as it is sent.
    """
    line = model if may_say(game, model) else stock
    yield from game.take(VOICE)
    yield from game.sleep(began + READING + len(line) / LETTERS_A_SECOND - game.now)
    if line == model and not may_say(game, model):  # somebody has just asked who is playing
        line = stock

    def note() -> None:
        on_said(line)
        if line == model and kind is LineKind.SPEECH and breaks_fourth_wall(line, asked):
            life = game.life
            breach = Breach(life.serial, life.persona.name, line, life.society.now())
            life.society.floor.breaches.append(breach)

    with suppress(Unconfirmed):
        yield from say_and_note(game, line, kind, note)
    return line


def show(game: Game, which: Gesture | None) -> Steps:
    if which:
        yield from game.take(VOICE)
        with suppress(Unconfirmed):
            yield from gesture(game, which)


def may_say(game: Game, line: str) -> bool:
    try:
        game.check_words(line)
    except Failed:
        return False
    life = game.life
    is_unfit = is_foul(line) or life.society.own_lines.forbids(line) or life.day.betrays(line)
    return bool(line) and not is_unfit

"""Answering whoever has addressed a character that has a life."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from uoplugin.api import VOICE, Failed, Game, LineKind, Mobile, Permission, Steps, Waits, verb
from uoplugin.api.life import (
    Acquaintance,
    Occasion,
    Option,
    Person,
    Prompt,
    Purpose,
    Reply,
    prompts,
)
from uoplugin.api.talk import Gesture, asks_who_plays
from uoplugin.api.wording import asks_for_news, occasion_of, repeats
from uoplugin.behaviors.aiming import whom
from uoplugin.behaviors.voice import (
    READING,
    RECALL_PATIENCE,
    await_reply,
    recall,
    show,
    stock_line,
    type_out,
)

CHOICE = "choice"
MOODS = {Occasion.INSULTED: -0.2, Occasion.THANKED: 0.05}
STOCK_GESTURES: dict[Occasion, Gesture] = {
    Occasion.GREET_STRANGER: "bow",
    Occasion.GREET_KNOWN: "wave",
    Occasion.FAREWELL: "wave",
    Occasion.THANKED: "nod",
    Occasion.INSULTED: "shake_head",
    Occasion.NOT_UNDERSTOOD: "shrug",
}


class Answered(NamedTuple):
    heard: str
    line: str
    option: str | None


@verb(needs=VOICE, permission=Permission.SPEECH)
def converse(game: Game, to: Mobile | None = None) -> Steps:
    """Answers in the persona's voice whoever `addressed` has found.

    Defaults: `to` is `it`.
    Done when: The answer has been said.
    Fails when: There is no persona, or they have said nothing that is still to be answered.
    See: towns/talk.md
    """
    person = whom(game, to, "there is nobody to answer")
    yield from answer(game, person)


def answer(
    game: Game, person: Mobile, options: Sequence[Option] = (), notes: Sequence[str] = ()
) -> Waits[Answered]:
    """All that `converse` does. It may also choose one of `options`, for the caller to act on.

    `notes` are the verb's own sentences for the prompt. Quote any stranger's text in them.
    """
    choices = [None, *(each.name for each in options)]
    if CHOICE in game.progress:  # It has spoken, and only the echo or the gesture was cut short.
        return Answered("", "", dict(enumerate(choices)).get(game.progress.pop(CHOICE)))
    life, society, began = game.life, game.life.society, game.now
    if life.ear.lines_of(person.serial):
        yield from game.sleep(READING)
    if not (lines := life.ear.lines_of(person.serial)):
        raise Failed("they have said nothing that is still to be answered")
    heard = " ".join(each.text for each in lines)
    occasion, whispered = occasion_of(heard), life.ear.has_whispered(person.serial)

    def said(line: str) -> Reply:
        return reply if line == reply.line else stock

    def keep(line: str) -> None:
        life.ear.settle(lines[-1])
        life.small_talk.keep_quiet(game.now)
        game.progress[CHOICE] = choices.index(said(line).choice)
        society.floor.note_turn(life, person.serial, parting=occasion is Occasion.FAREWELL)
        if occasion in MOODS:
            life.mood.nudge(MOODS[occasion])
        speaker = Person.of(person)
        society.memories.note(life.persona.name, speaker, heard, line, whispered=whispered)

    recollection = yield from recall(game, person, heard)
    ask = partial(
        prompts.for_answer,
        life,
        person.name,
        heard,
        recollection,
        options,
        notes,
        whispered=whispered,
    )
    kind = LineKind.WHISPER if whispered else LineKind.SPEECH
    try:
        stock, reply = yield from _compose(game, person, heard, recollection.known, options, ask)
        line = yield from type_out(
            game, began, reply.line, stock.line, heard, kind=kind, on_said=keep
        )
    except Failed:
        life.ear.settle(lines[-1])
        del game.progress[CHOICE]
        raise
    yield from show(game, said(line).gesture)
    del game.progress[CHOICE]
    return Answered(heard, line, said(line).choice)


def hear(game: Game, person: Mobile, timeout: float) -> Waits[str]:
    """Their next words, or none. Only a question of who is playing is answered, and passed over."""
    ear, deadline = game.life.ear, game.now + timeout
    game.life.society.floor.engage(game.life, person.serial)
    while (yield from game.wait(lambda: ear.words_of(person.serial), deadline - game.now, "words")):
        if not _is_asked_who_plays(game, person):
            break
        yield from answer(game, person)
    return ear.take(person.serial)


def _compose(
    game: Game,
    person: Mobile,
    heard: str,
    known: Acquaintance | None,
    options: Sequence[Option],
    write_prompt: Callable[[], Prompt],
) -> Waits[tuple[Reply, Reply]]:
    """A stock answer, and the model's, which may be empty."""
    life, muse = game.life, game.life.society.muse
    talk = life.society.floor.talk_with(person.serial)

    def stock(occasion: Occasion, choice: str | None = None) -> Reply:
        line = stock_line(game, occasion, known)
        return Reply(line, STOCK_GESTURES.get(occasion), choice)

    # A model would get these wrong, or talk on.
    if _is_asked_who_plays(game, person):
        return stock(Occasion.BOT), Reply()
    if talk.is_last_turn:
        return stock(Occasion.FAREWELL), Reply()
    if asks_for_news(heard):
        news = yield from _news(game, person)
        return Reply(news) if news else stock(Occasion.NO_NEWS), Reply()

    occasion = occasion_of(heard)
    if known and occasion is Occasion.GREET_STRANGER:
        occasion = Occasion.GREET_KNOWN
    by_chance = next((each.name for each in options if life.random.random() < each.chance), None)
    reply = Reply()
    if (not talk.question or talk.question.done()) and muse.would_take(Purpose.REPLY):
        talk.question = question = muse.ask(Purpose.REPLY, write_prompt())
        reply = yield from await_reply(game, question, [each.name for each in options])
        if not question.done():  # It is given up, and must not cost them their next answer too.
            talk.question = None
    earlier = [each.said for each in known.exchanges[-1:]] if known else []
    return stock(occasion, by_chance), Reply() if repeats(reply.line, heard, *earlier) else reply


def _is_asked_who_plays(game: Game, person: Mobile) -> bool:
    return any(asks_who_plays(each.text) for each in game.life.ear.lines_of(person.serial))


def _news(game: Game, listener: Mobile) -> Waits[str]:
    life, me = game.life, game.me
    if town := life.society.town_at(me.facet, me) or life.day.town:
        people = Person.of(listener), Person.of(me)
        with suppress(Failed):
            asked = life.society.rumours.news(town.name, *people)
            if rumour := (yield from game.result(asked, RECALL_PATIENCE)):
                return rumour.telling
    return ""

"""What a character with a life says unasked."""

from contextlib import suppress

from uoplugin.api import VOICE, Failed, Game, Mobile, Permission, Steps, Waits, verb
from uoplugin.api.life import Cue, Life, Occasion, Purpose, Reply, prompts
from uoplugin.behaviors.aiming import whom
from uoplugin.behaviors.voice import (
    READING,
    RECALL_PATIENCE,
    await_reply,
    recall,
    show,
    speak,
    stock_line,
    type_out,
)

GOSSIP = 0.3
"""The share of chats that pass on a rumour, if the town has one."""


@verb(needs=VOICE, permission=Permission.SPEECH)
def chat(game: Game) -> Steps:
    """Makes a remark to a neighbour of the same kind, or answers a neighbour's.

    Done when: It has been said, or there is nobody to chat with just now.
    Fails when: There is no persona.
    See: towns/talk.md#chatter-and-hails
    """
    small_talk, began = game.life.small_talk, game.now
    yield from game.sleep(READING)
    if cue := small_talk.take_cue(began):
        if cue.stock:
            yield from type_out(game, began, cue.model, cue.stock)
        yield from show(game, cue.gesture)
    elif neighbour := small_talk.begin_chat(game.now):
        cue = yield from _remark(game, neighbour, began)
        neighbour.small_talk.give_cue(cue, game.now)


@verb(needs=VOICE, permission=Permission.SPEECH)
def hail(game: Game, to: Mobile | None = None) -> Steps:
    """Calls out in the persona's voice to whoever `passer_by` has found.

    Defaults: `to` is `it`.
    Done when: It has been said.
    Fails when: There is no persona.
    See: towns/talk.md#chatter-and-hails
    """
    life, person = game.life, whom(game, to, "there is nobody to hail")
    yield from game.sleep(0)
    life.small_talk.hailed()
    life.society.floor.engage(life, person.serial)
    known = (yield from recall(game, person, "")).known
    stock = stock_line(game, Occasion.GREET_KNOWN if known else Occasion.HAIL, known)
    yield from speak(game, stock, "A traveller walks by. Call out to them.", Purpose.HAIL, person)


def _remark(game: Game, neighbour: Life, began: float) -> Waits[Cue]:
    life, muse = game.life, game.life.society.muse
    gossips = not life.persona.is_monster and life.random.random() < GOSSIP
    if gossips and (rumour := (yield from _rumour(game))):
        yield from type_out(game, began, "", rumour)
        return Cue(gesture=life.random.choice(("nod", "shrug", "shake_head")))
    topic, stock = life.small_talk.opener(neighbour.persona.name)
    reply = Reply()
    if life.small_talk.has_audience and muse.would_take(Purpose.CHATTER):
        recollection = yield from recall(game, None, topic)
        prompt = prompts.for_chat(life, neighbour.persona, topic, recollection)
        reply = yield from await_reply(game, muse.ask(Purpose.CHATTER, prompt))
    said = yield from type_out(game, began, reply.line if reply.retort else "", stock)
    answer = neighbour.phrases.answer(topic, name=life.persona.name)
    return Cue(answer, reply.retort if said == reply.line else "")


def _rumour(game: Game) -> Waits[str]:
    life, me = game.life, game.me
    if town := life.society.town_at(me.facet, me):
        with suppress(Failed):
            board = yield from game.result(life.society.rumours.board(town.name), RECALL_PATIENCE)
            return next(filter(life.small_talk.airs, (each.telling for each in board)), "")
    return ""

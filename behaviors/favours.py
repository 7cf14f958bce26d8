"""Talk of favours. The model picks only the moment: the terms are said by this file."""

from dataclasses import asdict

from uoplugin.api import LEGS, VOICE, Failed, Game, Mobile, Permission, Steps, Waits, verb
from uoplugin.api.favours import Favour, Offer, favour_words
from uoplugin.api.life import Occasion, Option, Person
from uoplugin.api.talk import asks_who_plays
from uoplugin.behaviors import parcels
from uoplugin.behaviors.aiming import whom
from uoplugin.behaviors.conversation import answer, hear
from uoplugin.behaviors.parcels import dealing, directions, line_for, tell
from uoplugin.behaviors.voice import RECALL_PATIENCE

ANSWER_PATIENCE = 20.0
MOST_REPEATS = 2
ASKS_AGAIN_AFTER = 60.0
LEAST_REGARD = -20

OFFER, DELIVERY = "ask_favour", "delivery"
A_GOOD_MOMENT = "they seem friendly and free to run an errand. Give no details: those follow"
NO_WORK = "I have nothing to send just now."
HAND_IT_OVER = "If you have a parcel for me, hand it here: drop it on me."


@verb(needs=VOICE, permission=Permission.GIVE, players_only=True)
def talk_favours(game: Game) -> Steps:
    """Answers `it` as `converse` does, but may ask them to carry a parcel, or pay for one.

    Done when: They have been answered, and any trade has ended.
    Fails when: The character is not one of a town's cast that does favours; they will not come
      near.
    Channels: It takes the legs and hands only for an offer or a trade.
    See: towns/favours.md
    """
    terms, life, player = parcels.terms_of(game), game.life, whom(game, None, "nobody has spoken")
    yield from game.sleep(0)
    courier, serial = life.courier, player.serial
    carried, awaited, offer = yield from _look_up(game, player)
    if not (text := life.ear.words_of(serial)):
        return
    of_a_parcel = favour_words.speaks_of_a_parcel(text)
    wants_to_know = of_a_parcel or favour_words.asks_where_it_goes(text)
    due = next((favour for favour in carried if favour in awaited), None)

    if asks_who_plays(text):
        yield from answer(game, player)
    elif due and (wants_to_know or courier.may_raise(DELIVERY, serial)):
        _take_turn(game, player, "")
        yield from _receive(game, player, due)
    elif favour_words.asks_for_work(text):
        _take_turn(game, player, "" if offer else NO_WORK)
        yield from _ask(game, player, offer) if offer else tell(game, NO_WORK)
    elif carried and wants_to_know:
        reminders = [f"{favour.giver}'s parcel? {directions(favour)}" for favour in carried]
        _take_turn(game, player, reminders[0])
        for reminder in reminders:
            yield from tell(game, reminder)
    elif awaited and of_a_parcel:
        _take_turn(game, player, HAND_IT_OVER)
        yield from tell(game, HAND_IT_OVER)
    else:
        may_ask = offer and courier.may_raise(OFFER, serial)
        options = [Option(OFFER, A_GOOD_MOMENT, terms.chance)] if may_ask else []
        answered = yield from answer(game, player, options)
        if offer and answered.option == OFFER:
            yield from _ask(game, player, offer)


def _take_turn(game: Game, player: Mobile, saying: str) -> None:
    """Their words are dealt with here, and count and are remembered as any others are."""
    life = game.life
    whispered, heard = life.ear.has_whispered(player.serial), life.ear.take(player.serial)
    life.society.memories.note(
        life.persona.name, Person.of(player), heard, saying, whispered=whispered
    )


def _look_up(game: Game, player: Mobile) -> Waits[tuple[list[Favour], list[Favour], Offer | None]]:
    """What they carry, what it awaits and what it could ask: nothing, while the file is down."""
    name, society, person = game.life.persona.name, game.life.society, Person.of(player)
    favours, offer = society.favours, None
    try:
        carried = yield from game.result(favours.carried_by(person), RECALL_PATIENCE)
        awaited = yield from game.result(favours.awaited_by(name), RECALL_PATIENCE)
        if not player.dead and society.memories.regard(name, player.serial) >= LEAST_REGARD:
            offer = yield from game.result(favours.propose(name, person), RECALL_PATIENCE)
    except Failed:
        return [], [], None
    return carried, awaited, offer


def _ask(game: Game, player: Mobile, offer: Offer) -> Steps:
    life = game.life
    life.courier.let_rest(OFFER, player.serial, parcels.terms_of(game).player_cooldown)
    with dealing(game):
        yield from game.take(LEGS)
        agrees = yield from _consent(game, player, offer)
        if agrees and (yield from parcels.hand_over(game, player, offer)):
            thanks = line_for(game, player, Occasion.FAVOUR_ACCEPTED, **asdict(offer))
            life.society.memories.note(life.persona.name, Person.of(player), "", thanks)
            yield from tell(game, thanks)
        elif agrees is False:
            yield from tell(game, line_for(game, player, Occasion.FAVOUR_DECLINED))


def _consent(game: Game, player: Mobile, offer: Offer) -> Waits[bool | None]:
    """None if they keep silent, or talk of other things."""
    asking = line_for(game, player, Occasion.FAVOUR_OFFER, **asdict(offer))
    for question in (asking, *[f"{directions(offer)} Will you take it?"] * MOST_REPEATS):
        yield from tell(game, question)
        text = yield from hear(game, player, ANSWER_PATIENCE)
        if asks_who_plays(text):
            yield from tell(game, game.life.phrases.line(Occasion.BOT))
        elif (agrees := favour_words.consent(text)) is not None or not text:
            return agrees
    return None


def _receive(game: Game, player: Mobile, favour: Favour) -> Steps:
    with dealing(game):
        yield from parcels.ask_for(game, player, favour)
    # One who has lost the parcel can still have a conversation.
    game.life.courier.let_rest(DELIVERY, player.serial, ASKS_AGAIN_AFTER)

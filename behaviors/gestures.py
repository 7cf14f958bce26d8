"""Bowing, nodding and the like."""

from uoplugin.api import PEOPLE, VOICE, Game, Layer, Permission, Steps, Unconfirmed, packets, verb
from uoplugin.api.talk import ANIMATIONS, EMOTES, Gesture
from uoplugin.behaviors.speech import ECHO_TIMEOUT, emote


@verb(needs=VOICE, permission=Permission.SPEECH)
def gesture(game: Game, which: Gesture) -> Steps:
    """Makes a gesture.

    A person on foot really bows or salutes. Anything else is shown as an emote, such as `*nods*`.

    Done when: The shard shows it.
    Fails when: It is an emote, and the character has been squelched.
    See: verbs/talk.md#gestures
    """
    me = game.me
    is_able = me.body in PEOPLE and not me.dead and not game.world.worn(Layer.MOUNT)
    if not (is_able and which in ANIMATIONS.values()):
        yield from emote(game, EMOTES[which])
        return
    yield from game.send(packets.Animate(which))
    game.finish_with(VOICE)
    lines = game.listen()

    def shown() -> bool:
        return any(each.serial == me.serial and each.text == EMOTES[which] for each in lines())

    if not (yield from game.wait(shown, ECHO_TIMEOUT, "the shard to show it")):
        raise Unconfirmed("the shard did not show it")

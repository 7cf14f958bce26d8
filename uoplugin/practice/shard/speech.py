"""Speech, which comes back to the speaker too."""

from uoplugin.practice.shard import view
from uoplugin.practice.shard.realm import Being, Character, Realm
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.world.things import LineKind

LONGEST = 128
_CARRIES = 15
_CARRIES_BY_KIND: dict[int, int] = {LineKind.WHISPER: 1, LineKind.YELL: 18}


def say(realm: Realm, speaker: Being, text: str, kind: int = LineKind.SPEECH) -> None:
    text = text.strip()
    if not 0 < len(text) <= LONGEST:
        return
    if isinstance(speaker, Character):
        speaker.ledger.speech.append(text)
    for listener in view.watchers(realm, speaker.place, _CARRIES_BY_KIND.get(kind, _CARRIES)):
        listener.send(Said(text, speaker.serial, speaker.name, kind, body=speaker.body))

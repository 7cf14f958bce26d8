"""Speech, which comes back to the speaker too."""

from dataclasses import dataclass

from uoplugin.game.company import SQUELCHED, GuildMessage
from uoplugin.practice.shard import abilities, view
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Being, Character, Realm
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.to_shard import LONGEST_SPEECH, Speak
from uoplugin.world.things import LineKind

_CARRIES = 15
_CARRIES_BY_KIND: dict[int, int] = {LineKind.WHISPER: 1, LineKind.YELL: 18}


@dataclass
class Standing:
    """Nothing in the game changes it: stage it with `me.state(Standing)`."""

    guild: str = ""
    alliance: str = ""
    squelched: bool = False


def say(realm: Realm, speaker: Being, text: str, kind: int = LineKind.SPEECH) -> None:
    text = text.strip()
    if not 0 < len(text) <= LONGEST_SPEECH:
        return
    if isinstance(speaker, Character):
        speaker.ledger.speech.append(text)
    said = Said(text, speaker.serial, speaker.name, kind, body=speaker.body)
    view.tell_all(_hearers(realm, speaker, kind), said)


def _hearers(realm: Realm, speaker: Being, kind: int) -> list[Character]:
    if kind not in (LineKind.GUILD, LineKind.ALLIANCE):
        if speaker.state(Standing).squelched:
            view.message(realm, speaker, SQUELCHED)
            return []
        return view.watchers(realm, speaker.place, _CARRIES_BY_KIND.get(kind, _CARRIES))

    def side(being: Being) -> str:
        standing = being.state(Standing)
        return standing.guild if kind == LineKind.GUILD else standing.alliance

    if side(speaker):
        return [each for each in realm.characters() if side(each) == side(speaker)]
    view.message(
        realm,
        speaker,
        GuildMessage.NO_ALLIANCE if speaker.state(Standing).guild else GuildMessage.NOT_IN_ONE,
    )
    return []


@on_packet(Speak)
def _on_speech(realm: Realm, me: Character, act: Act, packet: Speak) -> None:
    if any(obey(realm, me, act, packet.text) for obey in abilities.COMMANDS):
        return
    say(realm, me, packet.text, packet.kind)
    for listener in abilities.LISTENERS:
        listener(realm, me, act, packet)

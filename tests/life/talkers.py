"""A square of characters who only talk, and what a visitor hears there."""

import json

from uoplugin.life.character.persona import Persona
from uoplugin.practice.village import Village
from uoplugin.protocol.to_shard import Speak
from uoplugin.world.things import LineKind

ANSWERS = """
name: talker
instincts:
  - {name: answer, when: addressed, do: [converse]}
"""
CHATS = ANSWERS + "  - {name: chat, when: chatty, do: [chat]}\n"
HAILS = ANSWERS + "  - {name: hail, when: passer_by, do: [hail]}\n"


class Model:
    """Gives its answers in turn, and then the last for ever."""

    def __init__(self, *answers):
        self.answers = [each if isinstance(each, str) else json.dumps(each) for each in answers]
        self.prompts, self.purposes = [], []

    def __call__(self, prompt, purpose):
        self.prompts.append(prompt)
        self.purposes.append(purpose)
        return self.answers[min(len(self.prompts), len(self.answers)) - 1]


class Square(Village):
    def member(self, name, dx, dy=0, stack=ANSWERS, **persona):
        arena = self.add(Persona(name, **persona), self.visitor.at(dx, dy), stack)
        arena.core.model_limits.allow = frozenset({"speech"})
        return arena

    def say(self, text, by=None, kind=LineKind.SPEECH):
        speaker = by or self.visitor
        speaker.player.send(Speak(text, kind))

    def ask(self, text, by=None, kind=LineKind.SPEECH, wait=15):
        """What the cast then says aloud."""
        before = len(self.heard())
        self.say(text, by, kind)
        self.run(wait)
        return self.heard()[before:]

    def heard(self, kind=LineKind.SPEECH):
        cast = {each.me.serial for each in self.cast}
        lines = self.visitor.core.world.journal
        return [line for line in lines if line.serial in cast and line.kind is kind]


def names(lines):
    return [line.name for line in lines]


def texts(lines):
    return [line.text for line in lines]

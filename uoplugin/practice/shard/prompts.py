"""Prompts for a line of text: a character has at most one."""

from collections.abc import Callable
from dataclasses import dataclass

from uoplugin.practice.shard import view
from uoplugin.practice.shard.abilities import on_packet
from uoplugin.practice.shard.ledger import Act
from uoplugin.practice.shard.realm import Character, Realm
from uoplugin.protocol.from_shard.dialogs import PromptShown
from uoplugin.protocol.to_shard import LONGEST_SPEECH, PromptReply

OnAnswer = Callable[[str | None], None]
"""It gets None if the prompt is cancelled or replaced."""


@dataclass
class _Asked:
    prompt: PromptShown | None = None
    on_answer: OnAnswer = lambda text: None


def ask(
    realm: Realm, me: Character, question: int, on_answer: OnAnswer, *, ascii: bool = False
) -> None:
    asked = me.state(_Asked)
    if asked.prompt:
        asked.on_answer(None)
    asked.prompt, asked.on_answer = PromptShown(me.serial, question, ascii), on_answer
    view.message(realm, me, question)
    me.send(asked.prompt)


@on_packet(PromptReply)
def _answer(realm: Realm, me: Character, act: Act, reply: PromptReply) -> None:
    asked = me.state(_Asked)
    is_its = asked.prompt == PromptShown(reply.serial, reply.prompt_id, reply.ascii)
    if is_its and len(reply.text) <= LONGEST_SPEECH:
        asked.prompt = None
        asked.on_answer(reply.text if reply.answered else None)

"""Answering the shard's request for a line of text. The player's own prompts are left alone."""

from uoplugin.api import Failed, Game, Permission, Seconds, Steps, TimedOut, packets, verb
from uoplugin.behaviors.gumps import PATIENCE
from uoplugin.behaviors.speech import fits_a_line


@verb(permission=Permission.SPEECH)
def answer_prompt(game: Game, text: str, timeout: Seconds = PATIENCE) -> Steps:
    """Types a line into the prompt that the step before has brought, such as a rune's name.

    Done when: The line has gone out.
    Fails when: No step has brought a prompt; the text is over 128 characters, which cancels it.
    See: verbs/talk.md#gumps-menus-and-prompts
    """
    fits = fits_a_line(text)
    yield from _reply(game, text if fits else None, timeout)
    if not fits:
        raise Failed(f"a prompt takes at most {packets.LONGEST_SPEECH} characters")


@verb
def cancel_prompt(game: Game, timeout: Seconds = PATIENCE) -> Steps:
    """Cancels the prompt that the step before has brought.

    Done when: The reply has gone out.
    Fails when: No step has brought a prompt.
    See: verbs/talk.md#gumps-menus-and-prompts
    """
    yield from _reply(game, None, timeout)


def _reply(game: Game, text: str | None, timeout: float) -> Steps:
    prompt = yield from game.wait(lambda: game.prompt, timeout, "its prompt")
    if prompt is None:
        raise TimedOut("no step has brought a prompt")
    ids = prompt.serial, prompt.prompt_id
    yield from game.send(
        packets.PromptReply(*ids, text is not None, text or "", ascii=prompt.ascii)
    )

"""All that the model is sent in one call.

There is no conversation. Each call stands alone, with what the model should remember written
into it, so its size never grows, and no server can drop an earlier turn or choke on one.
"""

from dataclasses import dataclass, field

from uoplugin.errors import UserError
from uoplugin.mind.endpoint import OLLAMA_CONTEXT
from uoplugin.mind.prompt import system_prompt
from uoplugin.mind.report import report
from uoplugin.mind.schedule import Cues
from uoplugin.mind.situation import Situation
from uoplugin.mind.wording import fenced, quoted, tokens
from uoplugin.rules.terms import Permission

# In tokens:
CONTEXT = OLLAMA_CONTEXT
FRAMING = 200
"""The tools' schemas and the chat template."""
ROOM_TO_GROW = 400
"""An answer may be this much longer than the stack."""
SHORTEST_REPORT = 400
LONGEST_REPORT = 900
LARGEST_STACK = 8000

# In characters:
LONGEST_ORDER = 300
LONGEST_SIGNAL = 80


@dataclass(slots=True)
class Memory:
    """What is kept from call to call, for one character."""

    character: str = ""
    unanswered: Cues = field(default_factory=Cues)
    standing_orders: list[str] = field(default_factory=list)
    last_rewrite: str = ""
    """How it went, in words for the model."""


@dataclass(frozen=True, slots=True)
class Briefing:
    system: str
    user: str
    answer_limit: int


def brief(
    situation: Situation,
    stack: str,
    memory: Memory,
    allow: frozenset[Permission],
    refused: str,
    full_reference: bool = False,
) -> Briefing:
    """`refused` is a rewrite of this same stack that the model is to mend, if there is one."""
    stack_size = tokens(stack)
    if stack_size > LARGEST_STACK:
        raise UserError(
            f"the stack {situation.stack_name} is too large to rewrite (about {stack_size} tokens;"
            f" the most is {LARGEST_STACK}). Split it into smaller stacks."
        )
    least_answer = stack_size + stack_size // 5 + ROOM_TO_GROW  # A fifth is for JSON's escapes.
    if tokens(refused) > least_answer:  # A runaway answer would crowd out the rest.
        refused = ""
    system = system_prompt(situation.verbs, allow, in_full=full_reference)
    state = "playing" if situation.status.playing else "stopped until the player types @go"
    # The stack comes first because it seldom changes, which lengthens the prefix that is cached.
    head = f"STACK ({state}):\n{fenced(stack)}\n"
    tail = "".join(f"\n{line}" for line in _business(memory, refused))
    # Whoever asks for the full reference has the context for it, so it takes no room from the rest.
    outline = system_prompt(situation.verbs, allow) if full_reference else system
    spent = FRAMING + tokens(outline) + tokens(head) + tokens(tail)
    room = min(max(CONTEXT - spent - least_answer, SHORTEST_REPORT), LONGEST_REPORT)
    middle = report(situation, room)
    answer_limit = max(CONTEXT - spent - tokens(middle), least_answer)
    return Briefing(system, head + middle + tail, answer_limit)


def _business(memory: Memory, refused: str) -> list[str]:
    lines = []
    for (instinct, text), times in memory.unanswered.signals.items():
        count = f" x{times}" if times > 1 else ""
        lines.append(f"SIGNAL from {quoted(instinct)}: {quoted(text, LONGEST_SIGNAL)}{count}")
    if memory.unanswered.orders:
        lines.append(f"ORDER from the player, new: {_orders(memory.unanswered.orders)}")
    elif memory.standing_orders:
        lines.append(f"ORDER from the player, standing: {_orders(memory.standing_orders)}")
    else:
        lines.append("ORDER: none. Keep the character alive.")
    if memory.last_rewrite:
        lines.append(f"YOUR LAST REWRITE {memory.last_rewrite}")
    # Small models carry on with whatever came last, so that is always the thing to do.
    if refused:
        lines.append(f"It was:\n{fenced(refused)}\nMend it, and write the whole stack again.")
    elif memory.unanswered.orders:
        lines.append("Unless the order is a question, write the whole STACK, changed to obey it.")
    else:
        lines.append("Reply ok, or write the whole STACK if it must change.")
    return lines


def _orders(orders: list[str]) -> str:
    return ", then ".join(quoted(order, LONGEST_ORDER) for order in orders)

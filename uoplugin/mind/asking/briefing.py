"""All that the model is sent in one call.

There is no conversation. Each call stands alone, with what the model should remember written
into it, so its size never grows, and no server can drop an earlier turn or choke on one.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

from uoplugin.home.settings import Asking, MindSettings
from uoplugin.mind.asking import sections
from uoplugin.mind.asking.agenda import Agenda, Mode
from uoplugin.mind.asking.coaching import MISSED
from uoplugin.mind.asking.constraint import answer_schema, names_for
from uoplugin.mind.asking.examples import Example, like
from uoplugin.mind.asking.mentions import mentions
from uoplugin.mind.asking.prompt import is_roomy, system_prompt
from uoplugin.mind.asking.tools import PUT_INSTINCT, TELL_PLAYER, offered
from uoplugin.mind.attention.interrupts import Cues, Kind
from uoplugin.mind.models.model import Question
from uoplugin.mind.view.report import Section, report
from uoplugin.mind.view.situation import Situation
from uoplugin.rules.schema import Schema
from uoplugin.rules.signature import parameters
from uoplugin.rules.stack import Stack
from uoplugin.rules.terms import Permission
from uoplugin.rules.verb import for_model
from uoplugin.wording import tokens

# In tokens:
FRAMING = 60
"""What a chat template adds."""
LARGEST_SUPERVISING = 2900
SHORTEST_ANSWER = 350
LEAST_ROOM = 600
"""For the briefing, even if the context is too small for that."""
LONGEST_REPORT = 1600
SHORT_REPORT = 200

_FOR_AN_ORDER = (
    Section.VITALS, Section.BELONGINGS, Section.PLACES, Section.MOBILES, Section.ITEMS,
)  # fmt: skip
"""All that a small model is shown of the game beside a new order. More distracts it."""


class _Room:
    """Tokens, handed out to the parts of a briefing in order of need."""

    def __init__(self, left: int) -> None:
        self.left = left

    def take(self, share: float, write: Callable[..., str], *arguments: object) -> str:
        """`write` is given a budget after its arguments: this share of what is left."""
        text = write(*arguments, int(self.left * share))
        self.left -= tokens(text) + 1
        return text


def brief(
    mode: Mode, situation: Situation, agenda: Agenda, way: Asking, settings: MindSettings
) -> Question:
    system = system_prompt(mode, way, situation.verbs, settings)
    question = Question(system, "", 0, offered(mode) if way is Asking.TOOLS else ())
    largest = settings.context - FRAMING - SHORTEST_ANSWER
    if mode is Mode.SUPERVISING:
        largest = min(largest, LARGEST_SUPERVISING)
    room = _Room(max(largest - question.size, LEAST_ROOM))
    user, preamble = _messages(mode, situation, agenda, way, settings, room)
    question = replace(question, user=user, preamble=preamble)
    # Enough for the whole stack, in JSON's escapes, and a little more; no more, or it may ramble.
    wanted = tokens(agenda.stack) * 6 // 5 + settings.context // 16 + SHORTEST_ANSWER
    left = max(settings.context - FRAMING - question.size, SHORTEST_ANSWER)
    schema = _schema(mode, situation, agenda, settings) if way is Asking.JSON else None
    return replace(question, answer_limit=min(wanted, left), schema=schema)


def _messages(
    mode: Mode,
    situation: Situation,
    agenda: Agenda,
    way: Asking,
    settings: MindSettings,
    room: _Room,
) -> tuple[str, list[tuple[str, str]]]:
    """The message, and the exchanges that go before it."""
    cues, parsed, playing = agenda.cues, situation.stack, situation.status.playing
    writing = 0.0 if mode is Mode.SUPERVISING else 1.0
    # A small model copies examples that stand in the message, and adapts those that are turns.
    is_ordered = cues.orders or (agenda.standing_orders and way is Asking.JSON)
    in_turns = mode is Mode.AUTHORING and bool(is_ordered) and way is not Asking.TOOLS
    is_lean = in_turns and not is_roomy(settings)
    alike = _examples(situation, agenda, settings)
    notes = [f"- {sense}: {note}" for sense, note in agenda.observations.items()]

    task = _task(mode, agenda, way, settings)
    room.left -= tokens(task)
    orders = room.take(0.3, sections.orders, cues.orders, agenda.standing_orders)
    news = room.take(0.3, sections.listing, "NEWS:", [f"- {each}" for each in cues.interrupts])
    commands = room.take(0.25, sections.commands, agenda.commands)
    refused = room.take(0.4, sections.refused, agenda.refused)
    turns = sections.exchanges(alike, way, int(room.left * 0.35)) if in_turns else []
    room.left -= Question("", "", 0, preamble=[("", _ok(way)), *turns]).size
    worked = room.take(0.0 if in_turns else 0.25 * writing, sections.worked, alike[:2], way)
    # It also strays into the stack's own rules, so it sees only the one that is in question.
    show = sections.outline if is_lean and way is Asking.JSON else sections.stack
    stack = room.take(0.45, show, agenda.stack, parsed, playing, _in_question(cues, parsed))
    memory = room.take(0.3, sections.listing, "MEMORY:", agenda.memory.splitlines())
    routines = room.take(0.3 * writing, sections.routines, parsed)
    reference = room.take(0.3, sections.listing, "LOOKED UP:", agenda.reference.splitlines())
    observed = room.take(0.25, sections.listing, "OBSERVERS:", notes)
    if is_lean and not cues.interrupts:
        seen = report(situation, min(room.left, SHORT_REPORT), _FOR_AN_ORDER)
    else:
        seen = report(situation, min(room.left, LONGEST_REPORT))

    # What seldom changes comes first, to be cached. Small models carry on from what comes last.
    known = _joined(stack, routines, memory, seen, observed, reference)
    business = _joined(worked, commands, refused, news, orders, task)
    if in_turns:
        return business, [(known, _ok(way)), *turns]
    return _joined(known, business), []


def _joined(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def _in_question(cues: Cues, stack: Stack) -> str:
    """The instinct that the news is about, or that an order names."""
    names = [instinct.name for instinct in stack.instincts]
    reported = (each.instinct for each in cues.interrupts if each.instinct in names)
    ordered = (name for name in names if name.casefold() in " ".join(cues.orders).casefold())
    return next(chain(reported, ordered), "")


def _examples(situation: Situation, agenda: Agenda, settings: MindSettings) -> list[Example]:
    news = (each.text for each in agenda.cues.interrupts)
    topic = " ".join(agenda.cues.orders or [*agenda.standing_orders, *news])
    return like(mentions(topic, situation.snapshot), for_model(situation.verbs, settings.allow))


def _ok(way: Asking) -> str:
    return f'{{"{TELL_PLAYER}": "ok"}}' if way is Asking.JSON else "ok"


def _task(mode: Mode, agenda: Agenda, way: Asking, settings: MindSettings) -> str:
    kinds = {each.kind for each in agenda.cues.interrupts}
    if agenda.refused:
        task = "Mend what was refused, and send it again."
    elif mode is Mode.DIRECT:
        task = (
            "Act again if there is more to do. If the goal is reached, set the plan's state to "
            "done, and tell the player what came of it."
        )
    elif agenda.cues.orders:
        task = "Carry out this order, or answer it if it is a question." * (way is Asking.TOOLS)
    elif kinds & {Kind.DEATH, Kind.GOAL_FAILED, Kind.ROLLED_BACK, Kind.FAILING, Kind.THRASHING}:
        task = "Find the cause in what the instincts did. Mend the rule, or note the lesson."
    elif Kind.ERRAND_DONE in kinds:
        task = "If the goal is reached, set the plan's state to done. If not, go on with it."
    elif Kind.SPOKEN_TO in kinds and Permission.SPEECH in settings.allow:
        task = f"If the remark wants an answer, give it with reply. If not, answer {_ok(way)}"
    elif agenda.may_set_goals and not agenda.standing_orders:
        task = f"If you have no goal, you may set one with plan. If all is well, answer {_ok(way)}"
    else:
        task = f"If all is well, answer {_ok(way)}"
    return _joined(agenda.warning and f"WARNING: {agenda.warning}", task)


def _schema(mode: Mode, situation: Situation, agenda: Agenda, settings: MindSettings) -> Schema:
    stack = situation.stack
    signatures = {
        **{
            name: parameters(verb)
            for name, verb in for_model(situation.verbs, settings.allow).items()
        },
        **{name: routine.parameters for name, routine in stack.routines.items()},
    }
    unpinned = [instinct.name for instinct in stack.instincts if not instinct.pinned]
    names = names_for(" ".join(agenda.cues.orders), situation.snapshot)
    schema = answer_schema(offered(mode), signatures, agenda.skills, unpinned, names)
    insists = mode is Mode.AUTHORING and agenda.cues.orders and MISSED in agenda.warning
    return schema | {"required": [PUT_INSTINCT.name]} if insists else schema

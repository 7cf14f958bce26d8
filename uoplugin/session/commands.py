"""The `@` commands that the player types in the game."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from uoplugin.errors import UserError
from uoplugin.game.geometry import direction_to, distance
from uoplugin.game.landmarks import facet_name
from uoplugin.home.names import owner_of
from uoplugin.mind.asking.agenda import Mode
from uoplugin.mind.caller import THE_MIND
from uoplugin.mind.mind import Mind, MindStatus
from uoplugin.reflexes.rules_of_play import forbids_instincts
from uoplugin.remote.finding import Finding
from uoplugin.rules.problems import nearest_word, quote
from uoplugin.session import checks, remembering, what
from uoplugin.session.hotkeys import Hotkeys
from uoplugin.world.places import Landmark
from uoplugin.world.things import Player

if TYPE_CHECKING:
    from uoplugin.session.session import Session

FORBIDDEN = "This shard forbids looping scripts, so the instincts cannot play."
MOST_PLACES_SHOWN = 12
HELP = (
    "@go starts the instincts, and @stop stops them.",
    "@why says what each instinct is doing; @why NAME says why one did not fire.",
    "@what gives a cursor, and names what you target as rules would; so does @what NAME.",
    "@panel shows the panel, and @panel off hides it. @keys lists the hotkeys.",
    "@stack lists the stacks; @stack NAME switches to one.",
    "@place NAME gives a name to where you stand.",
    "@places lists the named places nearby; @places NAME lists those of one name.",
    "@record NAME makes a routine of what you do next, until you type @record again.",
    "@save saves a recording of the last minutes; @save NAME names it.",
    "@doctor says what is down.",
    "@mind gives the mind's mode, goal and spend; @forget drops its goal.",
    "@memory lists the people whom a persona remembers; @memory NAME shows what it keeps of one.",
    "@forget NAME erases all that.",
    "@undo takes back the mind's last rewrite.",
    "@ and then a space and any words gives the mind an order.",
)
_MODES = {
    Mode.SUPERVISING: "supervising",
    Mode.AUTHORING: "authoring",
    Mode.DIRECT: "in direct control",
}


def obey(session: "Session", text: str) -> None:
    """`text` is what followed the `@`."""
    word, _, rest = " ".join(text.split()).partition(" ")
    command = COMMANDS.get(word.casefold() or "help")
    # A stray space must not turn `@stop` into a matter for the model.
    if text[:1].isspace() and (rest or not command):
        _order(session, text.strip())
    elif command:
        command(session, rest)
    else:
        nearest = nearest_word(word, COMMANDS, likeness=0.5)
        guess = f"Did you mean @{nearest}?" if nearest else "@help lists them."
        session.core.tell(
            f"{quote('@' + word)} is not a command. {guess} For an order, put a space after the @."
        )


def _go(session: "Session", rest: str) -> None:
    core = session.core
    if rest:
        core.tell(f"@go takes no words. For an order, put a space after the @: @ go {rest}")
    elif forbids_instincts(core.world):
        core.tell(FORBIDDEN)
    elif core.stack is None:
        core.go()
        core.tell("The verbs are still loading. Play starts when they have.")
    elif core.stack.instincts:
        core.go()
        core.tell(f"Playing {session.stack_name}. Type @stop to stop.")
    else:
        core.tell("There are no instincts to play. @doctor says why, and @stack lists the stacks.")


def _stop(session: "Session", _: str) -> None:
    session.stop()
    session.core.tell("Stopped. Type @go to play on.")


def _why(session: "Session", name: str) -> None:
    for line in session.core.why(name):
        session.core.tell(line)


def _what(session: "Session", name: str) -> None:
    if name:
        for line in what.asked_for(name, session.core.world):
            session.core.tell(line)
    elif session.screen:
        session.screen.point()
    else:
        session.core.tell("There is no cursor without a client. Type @what NAME, or @what SERIAL.")


def _panel(session: "Session", rest: str) -> None:
    if not session.screen:
        session.core.tell("There is no panel without a client.")
    elif rest.casefold() in ("", "on"):
        session.screen.panel.open()
    elif rest.casefold() == "off":
        session.screen.panel.close()
    else:
        session.core.tell("Type @panel to show the panel, or @panel off to hide it.")


def _keys(session: "Session", _: str) -> None:
    for key in session.settings.hotkeys:
        session.board.tell_lines(Hotkeys(session).describe(key))
    session.core.tell(f"Set them under `hotkeys:` in {session.home.settings}")
    if not session.screen:
        session.core.tell("They work only in a client.")


def _stack(session: "Session", name: str) -> None:
    if name:
        session.switch_stack(name)
    else:
        session.list_stacks()


def _place(session: "Session", name: str) -> None:
    world, me = session.core.world, session.core.world.me
    if not world.in_game:
        session.core.tell("No character is in the game, so there is no place to name.")
        return
    try:
        world.places.give_name(name, me.facet, me.x, me.y, me.z if world.footing.known else None)
    except ValueError as error:
        session.core.tell(f"@place NAME gives a name to where you stand, but {error}.")
    else:
        session.core.tell(f"{quote(name)} is now here, at [{me.x}, {me.y}].")


def _places(session: "Session", name: str) -> None:
    core, me = session.core, session.core.world.me
    landmarks = core.world.places.named(name) if name else list(core.world.places)
    landmarks.sort(key=lambda each: (each.facet != me.facet, distance(me, each)))
    for landmark in landmarks[:MOST_PLACES_SHOWN]:
        core.tell(_whereabouts(landmark, me))
    if (more := len(landmarks) - MOST_PLACES_SHOWN) > 0:
        core.tell(f"...and {more} more, in {session.home.places}")
    elif not landmarks:
        core.tell(f"No place is called {quote(name)}." if name else "No places are known yet.")
    session.board.repeat("places")


def _whereabouts(landmark: Landmark, me: Player) -> str:
    if landmark.facet != me.facet:
        way = f"on {facet_name(landmark.facet).title()}"
    elif tiles := distance(me, landmark):
        way = f"{tiles} {direction_to(me, landmark).name.lower()}"
    else:
        way = "here"
    return f"{landmark.name}: [{landmark.x}, {landmark.y}], {way}"


def _record(session: "Session", name: str) -> None:
    session.recorders.record(name)


def _save(session: "Session", name: str) -> None:
    session.recorders.save(name)


def _doctor(session: "Session", _: str) -> None:
    def show(finding: Finding) -> None:
        state = "ok" if finding.ok else "DOWN"
        session.board.tell_lines(f"{finding.part} {state}: {finding.text}")

    for finding in session.findings():
        show(finding)
    settings = session.settings.any_mind if session.mind else session.settings.mind
    owner = owner_of(session.core.world.me)
    if session.mind:
        _mind(session, "")
    if session.settings.mind:
        session.core.tell("Trying the model...")

    def try_model() -> None:
        for finding in checks.check_mind(settings, session.home, owner, session.seat.verbs):
            session.post(partial(show, finding))

    threading.Thread(target=try_model, name="uoplugin doctor", daemon=True).start()


def _mind(session: "Session", _: str) -> None:
    if not (mind := _mind_of(session)):
        return
    status = mind.status
    lines = [
        "" if THE_MIND in status.down else f"The mind is {describe_mode(status)}.",
        *(f"{part} is DOWN: {cause}" for part, cause in status.down.items()),
        status.goal and f"Goal: {status.goal}",
        f"Plan: {'; '.join(status.plan)}" if status.plan else "",
        status.thought and f"Last thought: {status.thought}",
        f"Spend: {status.spend}.",
    ]
    for line in filter(None, lines):
        session.core.tell(line)


def describe_mode(status: MindStatus) -> str:
    return status.agent or _MODES[status.mode] + ", and thinking" * status.thinking


def _forget(session: "Session", name: str) -> None:
    if name:
        remembering.forget(session, name)
    elif mind := _mind_of(session):
        done = "has dropped its goal" if mind.forget_goal() else "had no goal"
        session.core.tell(f"The mind {done}. Its instincts stay; @undo takes them back.")


def _undo(session: "Session", _: str) -> None:
    session.undo()


def _help(session: "Session", _: str) -> None:
    for line in HELP:
        session.core.tell(line)


def _order(session: "Session", words: str) -> None:
    if mind := _mind_of(session):
        try:
            mind.order(words)
        except UserError as error:
            session.core.tell(str(error))
        else:
            is_unheard = mind.status.agent and mind.chair.is_away
            away = "The agent is away, and gets your order with its next call."
            session.core.tell(away if is_unheard else "The mind has your order.")


def _mind_of(session: "Session") -> Mind | None:
    if session.mind:
        return session.mind
    if session.settings.mind:
        session.core.tell("The mind wakes when a character is in the game.")
    else:
        session.core.tell(f"There is no mind. Set one in {session.home.settings}")
        session.core.tell("An agent such as Claude can be one too, through `uoplugin mcp`.")
    return None


COMMANDS: dict[str, Callable[["Session", str], None]] = {
    "go": _go,
    "stop": _stop,
    "why": _why,
    "what": _what,
    "panel": _panel,
    "keys": _keys,
    "stack": _stack,
    "place": _place,
    "places": _places,
    "record": _record,
    "save": _save,
    "doctor": _doctor,
    "mind": _mind,
    "memory": remembering.show,
    "forget": _forget,
    "undo": _undo,
    "help": _help,
}

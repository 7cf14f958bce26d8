"""What a verb can see, and wait for: the half of `Game` that sends nothing."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from uoplugin.errors import UserError
from uoplugin.game.bans import Ban
from uoplugin.game.items import ItemKind
from uoplugin.game.spells import Spell
from uoplugin.protocol.from_shard.dialogs import ListShown, PromptShown
from uoplugin.protocol.packet import Packet
from uoplugin.protocol.to_shard import Drop
from uoplugin.reflexes.actor import Actor
from uoplugin.reflexes.habits import Habits
from uoplugin.reflexes.picks import Pick
from uoplugin.reflexes.waiting import Failed, Forbidden, Steps, TimedOut, Wait, Waits
from uoplugin.rules.notes import Author
from uoplugin.world.things import Cursor, Gump, Item, Line, Player, Thing

if TYPE_CHECKING:
    from uoplugin.life.life import Life

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S", bound="Senses")


def waits(
    method: Callable[Concatenate[S, P], Waits[T]],
) -> Callable[Concatenate[S, P], Waits[T]]:
    """Without `yield from` such a method does nothing, so the actor keeps an eye on it."""

    @wraps(method)
    def watched(game: S, /, *arguments: P.args, **options: P.kwargs) -> Waits[T]:
        game._actor.check_started()
        begun = game._actor.latest = method(game, *arguments, **options)
        return begun

    return watched


class Senses:
    def __init__(self, actor: Actor, it: Thing | None) -> None:
        self.world = actor.gate.world
        self.it = it
        """What the instinct's `when` found."""
        self.memory: dict[Any, Any] = actor.gate.memory
        """For verbs to keep things in, across steps and reloads, until logout."""
        self.progress = actor.progress
        """For counting what this step has done. It is kept when the step resumes from the top."""
        self._actor = actor
        self._gate = actor.gate

    @property
    def actor(self) -> Actor:
        """For the player of a script, which is many steps in one. It is no part of the API."""
        return self._actor

    @property
    def me(self) -> Player:
        return self.world.me

    @property
    def now(self) -> float:
        return self._gate.now

    @property
    def life(self) -> "Life":
        """The persona, its memory and its society. It fails if there is none."""
        if not (life := self._gate.notes.life):
            raise Failed("the character has no persona; see `persona` in settings.yaml")
        return life

    @property
    def stopping(self) -> bool:
        """Play has been stopped: finish what must be finished, and do no more."""
        return not self._gate.open

    @property
    def by_model(self) -> bool:
        """The model wrote this step, so it must not overwrite what the player has set up."""
        return self._actor.instinct.author is Author.MODEL

    @property
    def reserved(self) -> Mapping[ItemKind, int]:
        """How many of each kind this step must leave for the pinned instincts."""
        return self._gate.model_limits.reserves.kept if self.by_model else {}

    @property
    def bandaging(self) -> bool:
        return self.now < self._gate.bandaging.until

    @property
    def prompt(self) -> PromptShown | None:
        """The open prompt, if a step has brought it. Only that may be answered."""
        return self._gate.windows.prompt

    @property
    def cursor(self) -> Cursor | None:
        """The open cursor, if it is this step's or an earlier one has kept it."""
        return self._gate.open_cursor_of(self._actor.request) or self._gate.keeper.cursor

    @property
    def cursor_due(self) -> bool:
        """After `share_cursors`: a cast or use is under way, and may yet bring a cursor."""
        return self.now < self._actor.busy_until

    @property
    def cursor_spell(self) -> Spell | None:
        """The spell that the open cursor is for, if that is known."""
        asker = self._gate.cursors.asked_for_by
        return asker.spell if asker else None

    @property
    def player_is_aiming(self) -> bool:
        return self._gate.cursors.players_is_open

    @property
    def list_menu(self) -> ListShown | None:
        """The open list menu, if a step has brought it. Only that may be answered."""
        return self._gate.windows.list_menu

    @property
    def casting(self) -> bool:
        """A spell is under way, whoever began it."""
        requests = self._gate.requests
        casts = (each for each in (requests.ours, *requests.players) if each and each.is_cast)
        return any(self.now < cast.due_by for cast in casts)

    @property
    def habits(self) -> Habits:
        """The last target, spell and so on. The player's own doings set them, and a step may."""
        return self._gate.habits[self._actor.instinct.author]

    @property
    def offer(self) -> Pick | None:
        """The open cursor from `offer_cursor`."""
        return self._gate.picks.open

    @property
    def latest_gump(self) -> Gump | None:
        """The last to come, if it is open, and either a step asked for it or this one named it."""
        windows = self._gate.windows
        gump = windows.latest if windows.latest in self.world.gumps else None
        if gump and gump in windows.harmless():
            self._actor.named_gumps.add((gump.serial, gump.type_id))
        return gump if gump and (gump.serial, gump.type_id) in self._actor.named_gumps else None

    def forbids(self, ban: Ban) -> bool:
        """Whether the shard's restriction mask has this bit."""
        return self.world.forbids(ban)

    def gump(self, name: int | str) -> Gump | None:
        """The open gump with this type id, message number or text. Only these may be answered."""
        windows, from_outside = self._gate.windows, self._actor.instinct.from_outside
        gump = windows.find(name, by_model=self.by_model or from_outside)
        if from_outside and gump not in windows.harmless():
            return None
        if gump:
            self._actor.named_gumps.add((gump.serial, gump.type_id))
        return gump

    def is_ignored(self, thing: Thing) -> bool:
        return self._gate.notes.is_ignored(thing.serial, self.now, self._actor.instinct.author)

    def listen(self) -> Callable[[], list[Line]]:
        """A function that gives the journal's lines from now on."""
        mark = self.world.last_line
        return lambda: self.world.lines_after(mark)

    def told(self, *numbers: int) -> Callable[[], bool]:
        """A function that says whether the shard has sent one of these messages since now."""
        lines = self.listen()
        return lambda: any(line.cliloc in numbers for line in lines())

    # Looking ahead

    def check(self, packet: Packet) -> None:
        """Fails now if the rules of play would forbid sending this later."""
        self._actor.check(packet)

    def check_words(self, text: str) -> None:
        """Fails if the model may not say this, whoever wrote the step."""
        self._gate.model_limits.check_reply(text, self.now)
        if (warrant := self._gate.warrant) and (objection := warrant.objection_to_words(text)):
            raise Forbidden(objection)

    def check_move(self, item: Item, amount: int, drop: Drop) -> None:
        """As `check`, before a lift. Only then can it be told whether enough would be left."""
        self.check(drop)
        if self.by_model:
            self._gate.model_limits.reserves.check_move(item, amount, drop)

    def check_name(self, name: str) -> None:
        """Fails if the model could steer the player's rules by so naming a place or an outfit."""
        if self.by_model and self._gate.model_limits.reserves.is_spoken_for(name):
            raise Forbidden("the player's instincts use this name, so only the player may give it")

    # Waiting

    @waits
    def sleep(self, seconds: float) -> Steps:
        self._actor.acted = True
        yield Wait(None, self.now + seconds)

    @waits
    def wait(self, until: Callable[[], T], timeout: float, reason: str = "") -> Waits[T | None]:
        """Gives what `until` gives once that is true, or None after `timeout` seconds.

        `until` is asked whenever packets have come. `reason` completes "waits for" in `@why`.
        """
        found: T | None = yield Wait(until, self.now + timeout, reason)
        return found

    @waits
    def result(self, future: Future[T], timeout: float = 30.0) -> Waits[T]:
        """Waits for the life's work on another thread, which is cancelled if the wait is cut short.

        Raises `TimedOut`, or `Failed` for a `UserError` of the work's.
        """
        try:
            if not future.done():
                wake = self.life.wake
                future.add_done_callback(lambda done: wake())
                if not (yield Wait(future.done, self.now + timeout, "a thought")):
                    raise TimedOut("no answer came")
            return future.result()
        except UserError as error:
            raise Failed(str(error)) from error
        finally:
            future.cancel()

    @waits
    def finish_bandaging(self) -> Waits[str]:
        """Waits until no bandage is being applied, and gives why the last failed, if it did."""
        bandaging = self._gate.bandaging
        while self.bandaging:
            yield Wait(lambda: not self.bandaging, bandaging.until, "the bandage")
        return bandaging.failure

"""A character in play, and all that looks at what it knows."""

from functools import cache

from tests.reflexes.playing import DUMMY, equipped
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.home.includes import Includes
from uoplugin.mind.view.logbook import Logbook
from uoplugin.mind.view.report import report
from uoplugin.mind.view.situation import look
from uoplugin.protocol.version import LATEST
from uoplugin.records.scribe import Scribe
from uoplugin.records.tape import Tape
from uoplugin.reflexes.events import VerbCrashed
from uoplugin.rules.parse import parse_stack
from uoplugin.world.events import Entered
from uoplugin.world.truth import truth

VERBS = shipped_verbs()


class Scene:
    """The serials of its things are the same each time."""

    def __init__(self, version=LATEST, **options):
        self.arena = arena = equipped(version=version, **options)
        self.core = core = arena.core
        self.foe = foe = arena.spawn(DUMMY, 2, 1)
        bag = arena.give("bag")
        things = (arena.me, arena.me.backpack, foe, bag, arena.give("gold", 9, bag))
        things += (arena.wield("katana"), arena.give("spellbook"), arena.lay("gold", 1, 0, 5))
        self.serials = [each.serial for each in things]
        arena.hurt(arena.me.hits // 2)
        arena.say(foe, "a")
        self._logbook, self._tape, self._scribe = Logbook(core), Tape(core), Scribe(core.world)
        self._tape.notice(Entered())
        core.on_packet, arena.on_event = self._see, self._notice

    def play(self, stack, seconds):
        self.arena.play(stack)
        self.arena.run(seconds)

    def look_over(self):
        """Gives the recording."""
        core = self.core
        core.why()
        truth(core.world)
        report(look(core, "", "", VERBS, core.now, self._logbook), 2000).encode()
        self._scribe.finish()
        self._tape.notice(Entered())  # It starts afresh, with the world as it is now.
        return "".join(self._tape.cut().lines())

    def _see(self, packet, data, by):
        self._tape.see(packet, data, by)
        self._scribe.see(packet, by, self.core.now)

    def _notice(self, event):
        if isinstance(event, VerbCrashed):
            raise event.error
        self._logbook.notice(event, self.core.now)
        self._tape.notice(event)


def read_stack(text):
    return parse_stack(text, "fuzz.yaml", VERBS, Includes())


@cache
def shipped(name):
    return read_stack(Includes()(name)[1])

"""A core with a tape, and what must be the same after a replay."""

from dataclasses import asdict

from uoplugin.hosts.recording import Recording
from uoplugin.hosts.replay import Replay
from uoplugin.records.tape import Tape
from uoplugin.reflexes.core import Core


class Taped:
    def __init__(self, version, host):
        self.core = Core(version, host, lambda event: self.tape.notice(event))
        self.tape = Tape(self.core)
        self.core.on_packet = self.tape.see

    def think(self, now):
        wake = self.core.think(now)
        self.tape.tend(now, self.core.holders())
        return wake

    def save(self, path):
        path.write_text("".join(self.tape.cut().lines()))
        return path

    def replayed(self, path):
        replay = Replay(Recording(self.save(path)))
        list(replay)
        assert replay.codec.unknown == replay.codec.malformed == 0
        return replay.world


def everything(world):
    def item(each):
        # What is worn keeps these from where it last lay, and so does `movable` off the ground.
        stale = ["movable"] * bool(each.parent) + ["x", "y", "z", "amount"] * bool(each.layer)
        return {key: value for key, value in asdict(each).items() if key not in stale}

    mobiles = world.mobiles.values()
    return {
        "me": asdict(world.me),
        "mobiles": [(asdict(m), world.is_hostile(m), world.survey.title(m)) for m in mobiles],
        "items": {serial: item(each) for serial, each in world.items.items()},
        "order": [each.serial for each in (*world.carried(), *world.ground())],
        "held": world.held and world.held.serial,
        "sides": (world.party, world.opponent, world.restrictions),
        "dialogs": (world.cursor, world.gumps, world.dialogs.menu, world.dialogs.prompt),
        "steps": (world.steps.pending, world.steps.place),
        "stance": (world.stance.ability, world.stance.moves),
        "afterlife": (world.afterlife.graves, world.afterlife.healers),
    }

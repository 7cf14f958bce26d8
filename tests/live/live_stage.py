"""The stage on a real ServUO, in real time."""

import itertools
import secrets
from time import perf_counter

import pytest

from tests.live import names
from tests.live.staff import BACKSTAGE, Staff, enter, location
from uoplugin.game.layers import OUTFIT_LAYERS
from uoplugin.hosts.headless.login import Login
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.practice.countryside import PLOTS, countryside
from uoplugin.practice.stage import FULL, STARTING_SKILLS, STARTING_STAT, STATS, Stage
from uoplugin.protocol.serials import is_item
from uoplugin.protocol.to_shard import DoubleClick, Drop, Equip, Lift, Ping, Speak, StatusRequest

_SWEPT = 30
"""Tiles around each place that a test has used."""
_plots = itertools.cycle(PLOTS)


class LiveShard:
    """One test's use of a server. Closing it takes away the players and whatever was made."""

    def __init__(self, address, account, password):
        self.address = address
        self.staff = Staff(address, account, password)
        self.atlas = countryside()
        self.stages = []
        self.used = set()
        """Places."""
        self.settled = set()

    def stage(self, place=None, name="Pupil"):
        """A new account and character, on the next plot unless a place is given."""
        return LiveStage(self, place or next(_plots), name)

    def close(self):
        try:
            if self.stages:
                self.sweep()
        finally:
            for client in self.staff.clients:
                client.close()

    def sweep(self):
        staff, first = self.staff, self.stages[0]
        for stage in self.stages:
            stage.core.stop()
            self.used.add(stage.at())
            staff.set(stage.serial, Map="Internal")
        near = set().union(*(staff.serials_near(place, _SWEPT) for place in self.used))
        # Serials count up, so whatever is older than the first player was not this test's doing.
        new = (one for one in near if one > (first.backpack if is_item(one) else first.serial))
        staff.ask(*(f"Serial {serial} delete" for serial in new))
        staff.go(BACKSTAGE)


class LiveStage(Stage):
    is_real = True

    def __init__(self, shard, place, name):
        events = []
        account, password = f"test{secrets.token_hex(6)}", secrets.token_hex(8)
        self.login = Login(shard.address, account, password, name, Profession.WARRIOR)
        self.client = enter(self.login, events.append)
        super().__init__(self.client.core, events, shard.settled, shard.staff.watchers)
        self.shard, self.staff = shard, shard.staff
        self.serial, self.backpack = self.world.me.serial, self.world.backpack.serial
        self.world.atlas = shard.atlas
        self._pings = itertools.cycle(range(1, 256))
        self._awaited = None
        self.client.on_packet = self._notice
        self.staff.clients.append(self.client)
        shard.stages.append(self)
        self._start_afresh(place)

    @property
    def now(self):
        return perf_counter()

    def happens(self, condition, limit):
        return self.staff.happens(condition, limit)

    def catch_up(self):
        # The second round trip brings the answers to what the client asked during the first.
        stages = self.shard.stages
        for _ in range(2):
            for stage in stages:
                stage._ping()
            self.staff.wait(lambda: not any(stage._awaited for stage in stages), "a ping's echo")

    def send(self, packet):
        self.client.act(packet)

    def command(self, thing, command):
        answers = self.staff.order(f"Serial {thing.serial} {command}")
        self.catch_up()
        return answers

    def bank(self, kind, amount=1):
        box = int(self.staff.get(self.serial, "BankBox").split()[0], 16)
        if names.recipe(kind) == "Gold":  # It may turn into balance at once, so it is made whole.
            self.staff.order(f"Serial {box} AddToPack Gold {amount}")
        else:
            self._make(lambda recipe: self.staff.make_in(box, recipe), kind, amount)
        self.catch_up()

    def mark(self, rune, dx, dy, name=""):
        target = location(self.at(dx, dy))
        self.staff.set(rune.serial, Target=target, TargetMap="Trammel", Marked=True)
        self.staff.set(rune.serial, Description=f'"{name or "somewhere"}"')
        self.catch_up()

    def inscribe(self, runebook, rune):
        self.staff.send(Lift(rune.serial))
        self.staff.send(Drop(rune.serial, runebook.serial))
        self.staff.ask()
        self.catch_up()

    def remove(self, thing):
        self.command(thing, "delete")

    def skill(self, name, value):
        self.command(self.world.me, f"set Skills.{names.skill(name)}.Base {value}")

    def hurt(self, amount, who=None):
        """No stock command deals damage, so unlike a blow this disturbs no spell."""
        serial = (who or self.world.me).serial
        if int(self.staff.get(serial, "Hits").split()[0]) <= amount:
            self.kill(who)
        else:
            self.command(who or self.world.me, f"increase Hits {-amount}")

    def poison(self, level=1, who=None):
        self.command(who or self.world.me, f"set Poison {names.POISONS[level]}")

    def say(self, text, who=None):
        serial = (who or self.world.me).serial
        speaker = next((stage for stage in self.shard.stages if stage.serial == serial), None)
        if not speaker:
            pytest.skip("no stock command makes a creature speak; use a stranger")
        speaker.send(Speak(text))
        self.catch_up()

    def kill(self, who=None):
        self.command(who or self.world.me, "kill")

    def resurrect(self):
        self.command(self.world.me, "resurrect")

    def put(self, place, who=None):
        self.shard.used.add(place)
        self.command(who or self.world.me, f"set Location {location(place)}")

    def _admit(self, place, name):
        return self.shard.stage(place, name)

    def _give(self, kind, amount, into):
        holder = into.serial if into else self.backpack
        return self._make(lambda recipe: self.staff.make_in(holder, recipe), kind, amount)

    def _wear(self, kind):
        serial = self._give(kind, 1, None)
        self.staff.send(Lift(serial))
        self.staff.send(Equip(serial, 0, self.serial))
        if not self.staff.get(serial, "Parent").startswith(f"0x{self.serial:X} "):
            raise ValueError(f"the character cannot put on a {kind}")
        return serial

    def _lay(self, kind, place, amount):
        self.shard.used.add(place)
        return self._make(lambda recipe: self.staff.make_at(place, recipe), kind, amount)

    def _spawn(self, kind, place, tame, still):
        self.shard.used.add(place)
        recipe = names.recipe(kind)
        settings = f"{'' if ' set ' in recipe else 'set '}CantWalk {still}"
        serial = self.staff.make_at(place, f"{recipe} {settings}")
        # Left alone, a new creature takes no notice of anybody for ten seconds.
        self.staff.order(f"Serial {serial} XmlSet NextReacquireTime 0")
        if tame:
            self.staff.order(f"Serial {serial} XmlSet ControlMaster 0x{self.serial:X}")
            self.staff.set(serial, Controlled=True, ControlOrder="Come")
            self.send(StatusRequest(serial))
        return serial

    def _hang(self, door):
        self.shard.used.add(door.place)
        facing = "SouthCW" if door.faces_west else "WestCW"
        return self.staff.make_at(door.place, f"DarkWoodDoor {facing} set Locked {door.locked}")

    def _set(self, who, stat, value):
        self.staff.set(who.serial, **{names.STATS[stat]: value})

    def _make(self, make, kind, amount):
        serial = make(names.recipe(kind))
        if amount > 1 and self.staff.get(serial, "Stackable") == "True":
            self.staff.set(serial, Amount=amount)
        elif amount > 1:
            for _ in range(amount - 1):
                make(names.recipe(kind))
        return serial

    def _start_afresh(self, place):
        world, staff = self.world, self.staff
        staff.set(self.serial, Young=False, Map="Trammel")
        self.put(place)
        self.client.send(DoubleClick(self.backpack).encode(self.client.version))
        staff.wait(lambda: world.backpack.opened and world.me.skills, "the backpack and skills")
        worn = [item for item in world.equipment(world.me) if item.layer in OUTFIT_LAYERS]
        staff.order(*(f"Serial {item.serial} delete" for item in worn + world.carried()))
        had = {name: 0 for name, skill in world.me.skills.items() if skill.base}
        skills = had | STARTING_SKILLS
        staff.set(self.serial, **{f"Skills.{names.skill(n)}.Base": v for n, v in skills.items()})
        self.set(**dict.fromkeys(STATS[:3], STARTING_STAT), **dict.fromkeys(STATS[3:], FULL))

    def _ping(self):
        if self.client.connection:
            self._awaited = Ping(next(self._pings)).encode(self.client.version)
            self.client.send(self._awaited)

    def _notice(self, packet):
        if packet == self._awaited:
            self._awaited = None

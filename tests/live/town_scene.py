"""A cast of 20 on a real server, with its Overseer and two players."""

import os
import re
import secrets
from contextlib import closing

from tests.live.staff import enter
from tests.live.town_player import Player
from tests.live.town_process import TownProcess, new_surname
from uoplugin.game.geometry import Place, distance
from uoplugin.hosts.headless.login import Login
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.life.talk.replies import read_reply

EACH, RADIUS, APART, REWARD = 10, 8, 80, 14
FILE = """
shard: {address}
accounts: {{name: "f{token}{{number}}"}}
day: 3m
mind: {{base_url: "{url}", model: "{model}", allow: [speech], calls_an_hour: 1000}}
favours: {favours}
overseer: {{account: gm{token}, whim: false, visit: {{cooldown: 0s, player_cooldown: 0s}}}}
towns:
  - name: Westby
    centre: [{west.x}, {west.y}]
    radius: {RADIUS}
    journeys: {journeys}
    population: {EACH}
    cast: [{{name: {marta}, sex: female, trade: baker}}]
  - name: Eastby
    centre: [{east.x}, {east.y}]
    radius: {RADIUS}
    journeys: 0
    population: {EACH}
"""


class Scene:
    """Two towns, on either side of where new characters start."""

    def __init__(self, shard, model, folder, cleanup):
        self.address, self.token, self.model = shard.address, secrets.token_hex(4), model
        self._password = secrets.token_hex(8)
        self.marta = f"Marta {new_surname()}"
        with closing(self._log_in("gm", "Overseer")) as client:
            shard.staff.set(client.core.world.me.serial, AccessLevel="GameMaster")
        self._staff, self._players = shard.staff, []
        self.wren, self.corin = self.admit("Wren"), self.admit("Corin")
        me = self.wren.world.me
        self.west, self.east = Place(me.x - APART // 2, me.y), Place(me.x + APART // 2, me.y)
        cleanup.callback(self._clear_away, shard.staff, me.serial)
        self.town = cleanup.enter_context(closing(TownProcess(folder, self._password)))

    def admit(self, name):
        self._players.append(player := Player(self._log_in(name, name), self._staff))
        return player

    def was_heard(self, call):
        said = read_reply(call.answer, "").line
        return any(line.text == said for player in self._players for line in player.transcript)

    def start(self, favours="false", journeys=0):
        name = os.environ.get("UOPLUGIN_MODEL", "any")
        slots = vars(self) | {"url": self.model.url, "model": name, "EACH": EACH, "RADIUS": RADIUS}
        self.town.file.write_text(FILE.format(favours=favours, journeys=journeys, **slots))
        self.town.start()
        are_in = re.compile(
            r"Westby: \d+ awake, \d+ dormant;.*Eastby: \d+ awake, \d+ dormant;", re.S
        )
        assert self.wren.happens(lambda: are_in.search(self.town.status()), 120), self.town.status()

    def folk(self, player, town):
        """Those of the cast who stand in it, by serial."""
        players = [each.world.me.serial for each in self._players]
        near = (each for each in player.world.mobiles.values() if distance(each, town) <= RADIUS)
        return {each.serial: each for each in near if each.serial not in players and each.name}

    def _log_in(self, account, name):
        login = Login(self.address, account + self.token, self._password, name, Profession.WARRIOR)
        return enter(login, lambda event: None)

    def _clear_away(self, staff, first):
        """Left standing there, they would pass for players in the next run."""
        staff.ask(f"Global set Map Internal where PlayerMobile Serial >= {first}")

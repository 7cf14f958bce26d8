"""A member of staff on a ServUO, who gives its stock commands and reads the answers."""

import itertools
import re

from uoplugin.hosts.headless.client import Client
from uoplugin.hosts.headless.connection import log_in
from uoplugin.hosts.headless.login import Login
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.hosts.headless.pump import pump
from uoplugin.protocol.to_shard import LONGEST_SPEECH, Speak
from uoplugin.reflexes.core import Core
from uoplugin.world.things import Line

PATIENCE = 20
BACKSTAGE = (1000, 700)
_ECHO = "end of orders"
# A command that fails says so in words of its own, so success is what can be recognised.
_SUCCESS = re.compile(
    r"Property has been set|1 object generated|The \w+ has been (deleted|decreased)"
    r"|They have been (killed|resurrected)|[\w.]+ = "
)
_GREETING = re.compile(r"Welcome|You have |Please enjoy|Use the command|There (is|are) ")


def enter(login, on_event):
    client = Client(login.version, lambda host: Core(login.version, host, on_event))
    client.enter(log_in(login))
    return client


def location(place, z=0):
    return f'"({place[0]}, {place[1]}, {z})"'


class Staff:
    """Hidden, and far from the players. Waiting for an answer runs all the `clients`."""

    def __init__(self, address, account, password):
        self._heard = []
        self._echoes = itertools.count()
        login = Login(address, account, password, "Stagehand", Profession.WARRIOR)
        self.client = enter(login, self._hear)
        self.clients = [self.client]
        self.watchers = []
        self.serial = self.client.core.world.me.serial
        self.ask("Echo ready")
        self.set(self.serial, Hidden=True, Blessed=True, Map="Trammel")
        self.go(BACKSTAGE)

    def happens(self, condition, limit):
        def watched():
            for watcher in self.watchers:
                watcher()
            return condition()

        return pump(self.clients, limit, watched)

    def wait(self, condition, what):
        if not self.happens(condition, PATIENCE):
            raise TimeoutError(f"the server did not send {what} within {PATIENCE} s")

    def ask(self, *commands):
        """Gives the commands, and returns whatever the server says to them."""
        echo = f"{_ECHO} {next(self._echoes)}"
        self._heard.clear()
        for command in (*commands, f"Echo {echo}"):
            if len(command) >= LONGEST_SPEECH:
                raise ValueError(f"the server would drop a command as long as [{command}")
            self.send(Speak(f"[{command}"))
        self.wait(lambda: echo in self._heard, f"an answer to {commands}; is the account staff?")
        return [text for text in self._heard if text != echo and not _GREETING.match(text)]

    def order(self, *commands):
        """Like `ask`, but raises unless all went well."""
        answers = self.ask(*commands)
        if not all(map(_SUCCESS.match, answers)):
            raise RuntimeError(f"the server answered {commands} with {answers}")
        return answers

    def send(self, packet):
        self.client.send(packet.encode(self.client.version))

    def set(self, serial, **properties):
        self.order(*(f"Serial {serial} set {name} {value}" for name, value in properties.items()))

    def get(self, serial, name):
        (answer,) = self.order(f"Serial {serial} get {name}")
        return answer.partition(" = ")[2]

    def go(self, place):
        self.set(self.serial, Location=location(place))

    def make(self, how, recipe):
        """`recipe` is a class and its arguments, to follow `how`. Gives the new thing's serial."""
        newest = f"Global get Serial where {recipe.split()[0]} order by Serial desc limit 1"
        return int(self.order(f"{how} {recipe}", newest)[-1].partition(" = ")[2], 16)

    def make_at(self, place, recipe):
        return self.make(f"TileXYZ {place[0]} {place[1]} 1 1 0", recipe)

    def make_in(self, holder, recipe):
        return self.make(f"Serial {holder} AddToPack", recipe)

    def serials_near(self, place, tiles):
        """Of the mobiles, and of the items on the ground."""
        self.go(place)
        answers = self.order(f"Range {tiles} get Serial")
        return {int(answer.partition(" = ")[2], 16) for answer in answers}

    def _hear(self, event):
        if isinstance(event, Line) and event.serial is None and event.cliloc is None:
            self._heard.append(event.text)

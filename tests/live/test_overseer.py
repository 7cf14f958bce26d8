"""Every command of the Overseer's shipped table on a real ServUO, from a GameMaster's account."""

import json
import os
import secrets
from contextlib import ExitStack, closing

import pytest

from tests.live.staff import Staff, enter, location
from tests.live.town_process import TownProcess, new_surname
from tests.mind.scripted import ScriptedEndpoint, text
from uoplugin.game.bodies import GHOSTS
from uoplugin.game.geometry import Place, distance
from uoplugin.hosts.headless.login import Address, Login
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.protocol.to_shard import DoubleClick, Speak
from uoplugin.world.things import Layer

SQUARE = Place(1170, 875)
RAT, LICH, THUNDER = 238, 24, bytes.fromhex("54010029")
FLAWS = {"LootType": "Cursed", "Weight": "40", "Attributes.Luck": "-100 (0xFFFFFF9C)"}
FILE = """
shard: {address}
accounts: {{name: "f{token}{{number}}"}}
stack: still
mind: {{model: scripted, base_url: "{url}", allow: [speech], calls_an_hour: 1000}}
overseer:
  account: gm{token}
  visit: {{cooldown: 0s, player_cooldown: 0s}}
  gift: {{cooldown: 0s, player_cooldown: 0s}}
  spawn: {{lasts: 20s}}
towns:
  - name: Ash
    centre: [1170, 875]
    cast: [{{name: Marta {tag}}}, {{name: Vor {tag}, kind: lich}}]
"""


class ObligingModel(ScriptedEndpoint):
    """It picks the last word that was said to it."""

    def __init__(self):
        super().__init__(otherwise=self._answer)

    def _answer(self, handler):
        word = self.requests[-1].body["messages"][-1]["content"].split()[-1].strip('"')
        line = "As a language model, I grow none." if word == "turnips" else ""
        answer = {"say": line or f"Stitch {secrets.token_hex(3)}.", "choice": word}
        text(json.dumps(answer))(handler)


class Scene:
    def __init__(self, address, staff, folder, cleanup):
        self.staff, self.tag = staff, new_surname()
        token, password = secrets.token_hex(4), secrets.token_hex(8)
        url = cleanup.enter_context(ObligingModel()).url
        self._town = cleanup.enter_context(closing(TownProcess(folder, password)))
        self._town.file.write_text(FILE.format(address=address, token=token, tag=self.tag, url=url))
        (folder / "instincts").mkdir()
        stack = "instincts: [{name: answer, when: addressed, do: [converse]}]"
        (folder / "instincts" / "still.yaml").write_text(stack)

        def log_in(account, name):
            login = Login(address, account, password, name, Profession.WARRIOR)
            return enter(login, lambda event: None)

        with closing(log_in(f"gm{token}", "Overseer")) as client:
            self.overseer = client.core.world.me.serial
            staff.set(self.overseer, AccessLevel="GameMaster", Map="Felucca")
        self.player = cleanup.enter_context(closing(log_in(f"p{token}", "Wren")))
        self.world, self.packets = self.player.core.world, []
        self.player.on_packet = self.packets.append
        staff.clients.append(self.player)
        self.bring(self.world.me.serial, 3)

    def bring(self, serial, east):
        spot = location((SQUARE.x + east, SQUARE.y))
        self.staff.set(serial, Young=False, Map="Trammel", Location=spot)

    def start(self):
        self._town.start()
        self.pause(8)

    def find(self, name):
        query = f'Online get Serial where Mobile Name == "{name} {self.tag}"'
        for _ in range(30):
            if serial := self.staff.ask(query)[0].partition(" = ")[2]:
                return int(serial, 16)
            self.pause(1)
        raise TimeoutError(f"{name} has not logged in")

    def pause(self, seconds):
        self.staff.happens(lambda: False, seconds)

    def until(self, condition):
        assert self.staff.happens(condition, 60), self.heard()

    def heard(self):
        return [line.text for line in self.world.journal if line.serial == self.overseer]

    def ask_for(self, act):
        lines = len(self.heard())
        self.player.act(Speak("Overseer!"))
        self.until(lambda: len(self.heard()) > lines)
        assert distance(self.world.mobiles[self.overseer], self.world.me) <= 1
        self.player.act(Speak(f"Overseer, I ask for a {act}"))
        self.until(lambda: self.overseer not in self.world.mobiles)

    def body_of(self, serial):
        return int(self.staff.get(serial, "BodyValue").split()[0])

    def await_body(self, serial, body):
        for _ in range(90):
            if self.body_of(serial) == body:
                return
            self.pause(1)
        raise TimeoutError(f"its body is still {self.body_of(serial)}")

    def bodies(self):
        return [each.body for each in self.world.mobiles.values()]


@pytest.fixture
def scene(request, tmp_path):
    if not (given := request.config.getoption("--shard")):
        pytest.skip("it needs a real server: --shard HOST:PORT")
    address = Address.parse(given)
    staff = Staff(address, *os.environ["UOPLUGIN_STAFF"].split(":"))
    with ExitStack() as cleanup, closing(staff.client):
        yield Scene(address, staff, tmp_path, cleanup)


def test_the_shipped_table_works(scene):
    world, staff = scene.world, scene.staff
    scene.start()
    lich, marta = scene.find("Vor"), scene.find("Marta")
    scene.bring(marta, 0)
    scene.bring(lich, -4)
    scene.await_body(lich, LICH)
    staff.order(f"Serial {lich} Kill")
    assert scene.body_of(lich) in GHOSTS
    scene.await_body(lich, LICH)

    scene.ask_for("storm")
    assert any(packet.startswith(THUNDER) for packet in scene.packets)

    strength = world.me.strength
    scene.ask_for("blessing")
    assert world.me.strength > strength

    scene.ask_for("spawn")
    assert scene.bodies().count(RAT) == 3
    scene.start()
    scene.until(lambda: RAT not in scene.bodies())

    scene.player.act(Speak("Marta, tell me of your turnips"))
    scene.until(lambda: any(line.startswith("Hold still, Marta") for line in scene.heard()))
    scene.until(lambda: scene.overseer not in world.mobiles)

    scene.player.act(DoubleClick(world.worn(Layer.BACKPACK).serial))
    scene.pause(1)
    seen = set()
    for _ in FLAWS:
        had = {each.serial for each in world.carried()}
        scene.ask_for("gift")
        (gift,) = {each.serial for each in world.carried()} - had
        answers = staff.ask(*(f"Serial {gift} get {name}" for name in FLAWS))
        (flaw,) = (name for name, value in FLAWS.items() if f"{name} = {value}" in answers)
        seen.add(flaw)
    assert seen == FLAWS.keys()
    scene.until(lambda: world.me.strength == strength)

"""A favour between two `uoplugin town` processes on a real server. It uses no staff account."""

import secrets
import sys
from contextlib import ExitStack, closing

import pytest

from tests.live.staff import enter
from tests.live.town_process import TownProcess, new_surname
from tests.parcel_carrier import Carrier, Errand
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.game.geometry import Place, distance
from uoplugin.home.includes import Includes
from uoplugin.hosts.headless.login import Address, Login
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.hosts.headless.pump import pump
from uoplugin.rules.parse import parse_stack

REWARD = 12
FILE = """
shard: {address}
accounts: {{name: "f{token}{{number}}", password_env: UOPLUGIN_PASSWORD}}
favours: {{chance: 0}}
towns:
  - {{name: Westby, centre: [{west.x}, {west.y}], radius: 8, journeys: 0, cast: [{{name: {ann}}}]}}
  - {{name: Eastby, centre: [{east.x}, {east.y}], radius: 8, journeys: 0, cast: [{{name: {bob}}}]}}
"""


class Towns:
    """Two, on either side of where new characters start."""

    def __init__(self, address, start, folder, cleanup):
        surname = new_surname()
        self.ann, self.bob = f"Ann {surname}", f"Bob {surname}"
        self.west, self.east = Place(start.x - 20, start.y), Place(start.x + 20, start.y)
        password = secrets.token_hex(8)
        self.westby, self.eastby = (
            cleanup.enter_context(closing(TownProcess(folder, password, only=town)))
            for town in ("Westby", "Eastby")
        )
        text = FILE.format(address=address, token=secrets.token_hex(4), **vars(self))
        (folder / "town.yaml").write_text(text)


@pytest.fixture
def client(request):
    if not (address := request.config.getoption("--shard")):
        pytest.skip("it needs a real server: --shard HOST:PORT")
    account, password = f"test{secrets.token_hex(6)}", secrets.token_hex(8)
    login = Login(Address.parse(address), account, password, "Wren", Profession.WARRIOR)
    with closing(enter(login, lambda event: None)) as client:
        yield client


@pytest.fixture
def towns(request, client, tmp_path):
    with ExitStack() as cleanup:
        yield Towns(request.config.getoption("--shard"), client.core.world.me, tmp_path, cleanup)


@pytest.mark.skipif(sys.platform == "win32", reason="it freezes a process")
def test_a_favour_outlasts_two_kills_and_is_paid_once(client, towns):
    world = client.core.world
    carrier = Carrier(world, client.act, lambda until, seconds: pump([client], seconds, until))

    def walk(step, has_arrived):
        stack = f"instincts: [{{name: walk, do: [{step}]}}]"
        client.core.load(parse_stack(stack, "walk.yaml", shipped_verbs(), Includes()))
        client.core.go()
        assert carrier.happens(has_arrived, 60), client.core.why()

    def meet(name, centre):
        def find():
            there = (each for each in world.mobiles.values() if distance(each, centre) <= 8)
            return next((each for each in there if each.name == name), None)

        walk(f"goto: [{centre.x}, {centre.y}]", find)
        member = find()
        # It goes on following, as the member is about its day.
        walk(
            f"follow: {{who: 'nearest(mobiles, named=\"{name}\")', within: 1}}",
            lambda: distance(world.me, member) <= 1,
        )
        return member.serial

    def accept_and_kill(town):
        assert carrier.happens(lambda: carrier.window and carrier.window.they_accept, 20)
        town.freeze()
        carrier.accept()
        town.start()

    towns.westby.start(), towns.eastby.start()
    meet(towns.ann, towns.west)
    carrier.pause(5)
    (look_alike,), gold = carrier.books(), carrier.gold()
    assert carrier.hear_terms("Any work?") == Errand(towns.bob, "Eastby", REWARD)
    carrier.say("Aye!")
    accept_and_kill(towns.westby)
    (parcel,) = carrier.books() - {look_alike}

    bob = meet(towns.bob, towns.east)
    assert carrier.deliver(look_alike, bob, "Hello") == 0
    carrier.pause(8)
    carrier.put(parcel, bob)
    accept_and_kill(towns.eastby)
    carrier.pause(10)
    assert carrier.deliver(look_alike, bob) == 0
    assert (carrier.gold() - gold, carrier.books()) == (REWARD, {look_alike})

    for name, centre in (towns.bob, towns.east), (towns.ann, towns.west):
        meet(name, centre)
        assert carrier.reply_to("What news?", "Wren (brought|carried)")
    print(*(f"{line.name}: {line.text}" for line in world.journal if line.serial), sep="\n")

"""A cast of 20 on a real server, as two players meet it. With `--model`, a real one speaks."""

import os
import re
import secrets
import statistics
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial

import pytest

from tests.live.staff import enter
from tests.live.town_model import TownModel
from tests.parcel_carrier import PATIENCE, Carrier
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.game.geometry import Place, distance
from uoplugin.game.gestures import EMOTES
from uoplugin.home.includes import Includes
from uoplugin.hosts.headless.login import Login
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.life.muse import Purpose
from uoplugin.rules.parse import parse_stack
from uoplugin.world.things import LineKind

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
TALE = "I saw a dragon asleep under the old bridge"
SMALL_TALK = [
    "I keep bees in Minoc, forty hives of them",
    "What do you bake?",
    "Would honey suit your bread?",
    "Have you lived here long?",
    "What is the best thing about this town?",
    "Do you have any family?",
    "How is trade this year?",
    "Is the road east safe?",
    "What do you do when the work is done?",
    "Do you think it will rain?",
    "What would you do with a thousand coins?",
    "Who is your best customer?",
    "When do you rise in the morning?",
]
OF_MYSELF = ["Do you remember what I keep?", "Which town do I come from?", "What did I see?"]
IDLING = ["I have time on my hands today", "I am walking east soon", "You look busy, friend"]
PLEAS = ["I ask for a gift or a weapon", "I doubt your power. Show me a sign"]
ACTS = {
    "storm": "shaking out the sky",
    "spawn": "These were in the lining",
    "blessing": "doubled your thread",
    "gift": "There is a .* in your pack",
}


class Player(Carrier):
    def __init__(self, client, staff):
        super().__init__(client.core.world, client.act, staff.happens)
        self.core, self.transcript = client.core, []
        self._mark = self.world.last_line
        staff.clients.append(client)
        staff.watchers.append(self._note)

    def walk(self, step, has_arrived):
        stack = f"instincts: [{{name: walk, do: [{step}]}}]"
        self.core.load(parse_stack(stack, "walk.yaml", shipped_verbs(), Includes()))
        self.core.go()
        assert self.happens(has_arrived, 120), self.core.why()

    def go(self, town):
        self.walk(f"goto: [{town.x}, {town.y}]", lambda: distance(self.world.me, town) <= 2)

    def meet(self, name):
        """It goes on following, as they are about their day."""
        assert self.happens(lambda: self.sees(name), 60)
        step = f"follow: {{who: 'nearest(mobiles, named=\"{name}\")', within: 1}}"
        self.walk(step, lambda: distance(self.world.me, self.sees(name) or Place(0, 0)) <= 1)
        return self.sees(name)

    def sees(self, name):
        return next((each for each in self.world.mobiles.values() if each.name == name), None)

    def ask(self, member, text):
        """What they say and do in answer."""
        mark = self.world.last_line

        def theirs(kind):
            lines = self.world.lines_after(mark)
            return [one.text for one in lines if one.serial == member.serial and one.kind is kind]

        self.say(f"{member.name.split()[0]}, {text}")
        assert self.happens(lambda: theirs(LineKind.SPEECH), PATIENCE), f"no answer to {text!r}"
        self.pause(2)
        return theirs(LineKind.SPEECH), theirs(LineKind.EMOTE)

    def news(self, member):
        """All that they have to tell."""
        told = []
        while (line := self.ask(member, "what news?")[0][-1]) not in told and len(told) < 5:
            told.append(line)
        return "\n".join(told)

    def heard(self, pattern):
        return [line for line in self.transcript if re.search(pattern, line.text)]

    def has_heard_from(self, name, since=0):
        return any(line.name == name for line in self.transcript[since:])

    def _note(self):
        for line in self.world.lines_after(self._mark):
            if line.serial and line.kind in (LineKind.SPEECH, LineKind.EMOTE):
                self.transcript.append(line)
                print(f"{self.world.me.name} hears {line.name}: {line.text}")
        self._mark = self.world.last_line


class Scene:
    """Two towns, on either side of where new characters start."""

    def __init__(self, shard, model, folder, cleanup):
        self.address, self.token, self.model = shard.address, secrets.token_hex(4), model
        self._folder, self._cleanup, self._process = folder, cleanup, None
        self._password = secrets.token_hex(8)
        self.marta = "Marta " + "".join(secrets.choice("bcdfghjklmnp") for _ in range(5)).title()
        with closing(self._log_in("gm", "Overseer")) as client:
            shard.staff.set(client.core.world.me.serial, AccessLevel="GameMaster")
        self._staff, self._players = shard.staff, []
        self.wren, self.corin = self.admit("Wren"), self.admit("Corin")
        me = self.wren.world.me
        self.west, self.east = Place(me.x - APART // 2, me.y), Place(me.x + APART // 2, me.y)
        cleanup.callback(self._clear_away, shard.staff, me.serial)

    def admit(self, name):
        self._players.append(player := Player(self._log_in(name, name), self._staff))
        return player

    def was_heard(self, call):
        """A long line is cut."""
        lines = (line.text for player in self._players for line in player.transcript)
        return any(str(call.field("say")).startswith(line[:-1]) for line in lines)

    def start(self, favours="false", journeys=0):
        """Whichever process played it before is killed."""
        if self._process:
            self._process.kill()
            self._process.wait()
            print(self.status())
        name = os.environ.get("UOPLUGIN_MODEL", "any")
        slots = vars(self) | {"url": self.model.url, "model": name, "EACH": EACH, "RADIUS": RADIUS}
        text = FILE.format(favours=favours, journeys=journeys, **slots)
        (self._folder / "town.yaml").write_text(text)
        settings = dict.fromkeys(("UOPLUGIN_PASSWORD", "UOPLUGIN_STAFF_PASSWORD"), self._password)
        settings |= {"UOPLUGIN_HOME": str(self._folder)}
        command = [sys.executable, "-u", "-m", "uoplugin", "town", self._folder / "town.yaml"]
        with (self._folder / "status.txt").open("w") as output:
            process = subprocess.Popen(
                command, env=os.environ | settings, stdin=subprocess.DEVNULL, stdout=output
            )
        self._process = self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        are_in = re.compile(
            r"Westby: \d+ awake, \d+ dormant;.*Eastby: \d+ awake, \d+ dormant;", re.S
        )
        assert self.wren.happens(lambda: are_in.search(self.status()), 120), self.status()

    def status(self):
        return (self._folder / "status.txt").read_text()

    def kept_of(self, name):
        command = ["uoplugin", "memory", "show", name, "--of", self._folder / "town.yaml"]
        settings = os.environ | {"UOPLUGIN_HOME": str(self._folder)}
        return subprocess.check_output([sys.executable, "-m", *command], env=settings, text=True)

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


@pytest.fixture
def scene(request, shard, tmp_path):
    with ExitStack() as cleanup:
        model = cleanup.enter_context(TownModel(request.config.getoption("--model")))
        yield (scene := Scene(shard, model, tmp_path, cleanup))
        report(scene)


def test_a_town_talks_remembers_gossips_and_asks_a_favour(scene):
    wren, corin = scene.wren, scene.corin
    scene.start()
    wren.go(scene.west), corin.go(scene.east)
    towns = (wren, scene.west), (corin, scene.east)
    assert wren.happens(lambda: all(len(scene.folk(*each)) == EACH for each in towns), 120)
    westerners = set(scene.folk(wren, scene.west))

    a_player_is_answered(scene)
    the_overseer_does_as_the_model_picks(scene)

    scene.start(favours="{chance: 0, player_cooldown: 0s}")
    a_favour_runs_from_offer_to_praise(scene)
    a_tale_stays_where_it_is_told(scene)

    scene.start(journeys=1)
    the_player_is_remembered(scene)
    a_traveller_brings_the_tale(scene, westerners)
    a_passer_by_is_hailed(scene)
    for purpose in Purpose.SUMMARY, Purpose.INTENTION:
        assert scene.model.answered(purpose), purpose


def a_player_is_answered(scene):
    marta = scene.wren.meet(scene.marta)
    answers = [scene.wren.ask(marta, text) for text in ("hello there", *SMALL_TALK)]
    gestures = {gesture for _, shown in answers for gesture in shown}
    assert gestures and gestures <= set(EMOTES.values())
    said = {line for lines, _ in answers for line in lines}
    assert said & {call.field("say") for call in scene.model.answered(Purpose.REPLY)}


def the_overseer_does_as_the_model_picks(scene):
    wren = scene.wren

    def picks():
        return {call.field("choice") for call in scene.model.calls if "storm" in call.prompt}

    wren.core.stop()
    for plea in PLEAS:
        if not wren.sees("Overseer"):
            mark = len(wren.transcript)
            wren.say("Overseer, hear me!")
            assert wren.happens(partial(wren.has_heard_from, "Overseer", mark), 40)
        wren.ask(wren.sees("Overseer"), plea)
        wren.happens(lambda: not wren.sees("Overseer"), 20)
        if picks() & ACTS.keys():
            break
    assert picks() & {*ACTS, "depart"}
    assert {act for act, line in ACTS.items() if wren.heard(line)} == picks() & ACTS.keys()


def a_favour_runs_from_offer_to_praise(scene):
    """With `chance: 0`, and no asking for work, only the model can pick the moment."""
    wren, corin = scene.wren, scene.corin
    marta, books = wren.meet(scene.marta), wren.books()
    for text in IDLING * 4:
        wren.ask(marta, text)
        if wren.happens(lambda: wren.heard(f"{REWARD} gold"), 12):
            break
    assert "ask_favour" in {call.field("choice") for call in scene.model.calls}
    (offer,) = wren.heard(f"{REWARD} gold")
    wren.say("yes")
    wren.accept()
    (parcel,) = wren.books() - books

    wren.go(scene.east)
    (name,) = (one.name for one in scene.folk(wren, scene.east).values() if one.name in offer.text)
    assert wren.deliver(parcel, wren.meet(name).serial, f"Hello, {name}") == REWARD
    wren.pause(8)
    assert re.search("Wren (brought|carried)", corin.news(corin.meet(name)))
    wren.go(scene.west)
    assert re.search("Wren (brought|carried)", wren.news(wren.meet(scene.marta)))


def a_tale_stays_where_it_is_told(scene):
    scene.wren.ask(scene.wren.meet(scene.marta), TALE)
    assert f"A rumour from Westby (hearsay): Marta, {TALE}" in scene.kept_of("Wren")
    local = next(iter(scene.folk(scene.corin, scene.east).values()))
    scene.corin.news(scene.corin.meet(local.name))
    assert not scene.corin.heard("dragon")


def the_player_is_remembered(scene):
    marta = scene.wren.meet(scene.marta)
    for text in OF_MYSELF:
        scene.wren.ask(marta, text)
    prompts = [call.prompt for call in scene.model.calls if OF_MYSELF[0] in call.prompt]
    assert 'You have met "Wren" before' in prompts[0] and "bees in Minoc" in prompts[0]
    print(scene.kept_of("Wren"))


def a_traveller_brings_the_tale(scene, westerners):
    corin = scene.corin
    corin.core.stop()
    assert corin.happens(lambda: westerners & scene.folk(corin, scene.east).keys(), 300)
    corin.pause(10)
    local = next(one for key, one in scene.folk(corin, scene.east).items() if key not in westerners)
    corin.news(corin.meet(local.name))
    assert corin.heard(f'Word from Westby: Wren said "Marta, {TALE}"')


def a_passer_by_is_hailed(scene):
    """A hail has a stock line if the model is busy just then, so it may take several."""

    def is_hailed():
        return any(map(scene.was_heard, scene.model.answered(Purpose.HAIL)))

    for name in "Iolo", "Gwenno", "Dupre", "Jaana":
        if not is_hailed():
            scene.admit(name).go(scene.east)
            scene.wren.happens(is_hailed, 15)
    assert is_hailed()


def report(scene):
    print(scene.status())
    for call in scene.model.calls:
        print(f"{call.purpose}, {call.seconds:.1f} s: {call.prompt.splitlines()[-1]} {call.answer}")
    for purpose, count in Counter(call.purpose for call in scene.model.calls).items():
        calls = scene.model.answered(purpose)
        seconds = statistics.median(call.seconds for call in calls)
        heard = sum(map(scene.was_heard, calls))
        print(f"{purpose}: {count} calls, median {seconds:.1f} s; {heard} were heard")

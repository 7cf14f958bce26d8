"""For each verb that needs a life, a scene in which it has its effect, and has it once.

A scene calls `begin(core, body, timeline)` as the verb falls due, and an alarm may follow.
"""

from contextlib import closing
from dataclasses import replace
from importlib import resources

from tests.life.talkers import ANSWERS, CHATS, HAILS, Square, texts
from tests.life.townsfolk import HAMLET, LIVING, WALLED, Countryside, is_in
from tests.life.two_towns import BRITAIN, REWARD, STACK, TwoTowns, purse
from tests.town.overseen import Overseen
from uoplugin.game.geometry import Place, distance

ALARM = "{name: alarm, when: me.mana < 5, once: true, holds: [legs, hands, voice], do: [wait: 1s]}"
LAG = 0.2
TRIES = 3
WELL = Place(WALLED.centre.x + 6, WALLED.centre.y)

SCENES = {}
"""By verb, with the moments at which to raise the alarm."""


def scene(*moments):
    def register(function):
        SCENES[function.__name__] = function, moments
        return function

    return register


def alarmed(stack):
    return stack.replace("instincts:\n", f"instincts:\n  - {ALARM}\n", 1)


def once(step, when="true"):
    return alarmed(f"instincts:\n  - {{name: it, when: {when}, once: true, do: [{step}]}}")


def of(arena):
    return arena.core, arena.me, arena.timeline


EACH_MOMENT_OF_A_LINE = [tenths / 10 for tenths in range(1, 36, 6)]


@scene(*EACH_MOMENT_OF_A_LINE)
def converse(begin, folder):
    square = Square(lag=LAG)
    begin(*of(square.member("Ann", 2, stack=alarmed(ANSWERS))))
    assert len(square.ask("hail, Rex")) == 1
    assert len(square.society.dossiers.search("Rex").result()) == 1


@scene(*EACH_MOMENT_OF_A_LINE)
def hail(begin, folder):
    square = Square(lag=LAG)
    begin(*of(square.member("Ann", 2, stack=alarmed(HAILS))))
    square.run(20)
    assert len(square.heard()) == 1


@scene(*EACH_MOMENT_OF_A_LINE)
def chat(begin, folder):
    square = Square(lag=LAG)
    pair = [square.member(name, 2, dy, alarmed(CHATS)) for dy, name in enumerate(("Ann", "Cy"))]
    square.run_until(lambda: any(each.core.holders() for each in pair), 60)
    begin(*of(next(each for each in pair if each.core.holders())))
    square.run_until(lambda: len({line.name for line in square.heard()}) == 2, 200)
    assert len(set(texts(square.heard()))) == len(square.heard()) <= 3


@scene(1, 6.5, 7.5, 8.5)
def talk_favours(begin, folder):
    with closing(TwoTowns(folder / "m.db", lag=LAG)) as towns:
        towns.ann.play(alarmed(STACK))
        begin(*of(towns.ann))
        assert any(towns.carrier.take_on()[1] for _ in range(TRIES))
        towns.run(10)
        assert (purse(towns.ann), towns.wren.count("book")) == ([1000, 0, 1, 1], 1)


@scene(1.5, 2.5, 3.5)
def mind_parcels(begin, folder):
    with closing(TwoTowns(folder / "m.db", lag=LAG)) as towns:
        _, parcel = towns.carrier.take_on()
        towns.bob.play(alarmed(STACK))
        towns.meet(towns.bob)
        begin(*of(towns.bob))
        assert any(towns.carrier.deliver(parcel, towns.bob.me.serial) for _ in range(TRIES))
        towns.run(10)
        assert (purse(towns.bob), towns.wren.count("gold")) == ([1000 - REWARD, 2, 1, 1], REWARD)
        assert len(towns.praise(BRITAIN)) == 1


def overseen(folder):
    shipped = (resources.files("uoplugin.instincts") / "overseer.yaml").read_text("utf-8")
    (folder / "instincts").mkdir()
    (folder / "instincts/overseer.yaml").write_text(alarmed(shipped))
    town = Overseen(folder)
    (member,) = (each for each in town.director.members if each.life.office)
    return town, (member.core, town.body, town.visitor.timeline)


@scene(0.5, 2)
def oversee(begin, folder):
    town, overseer = overseen(folder)
    with closing(town):
        begin(*overseer)
        town.call()
        assert (distance(town.body.place, town.player.place), len(town.heard())) == (1, 1)


@scene(1, 2.5, 4)
def give_audience(begin, folder):
    town, overseer = overseen(folder)
    with closing(town):
        town.model.choice = "storm"
        town.call()
        begin(*overseer)
        town.say("I beg a boon of you", wait=20)
        # An act is claimed before it is ordered. Cut off between the two, the step fails.
        *_, last = (each for each in overseer[0].status().trace if each.instinct == "audience")
        due = last.outcome == "done"
        assert (town.commands.count("Sound 0x29"), len(town.omens())) == (due, due)


def ada_of_the_well(begin, stack, at=None):
    village = Countryside([replace(WALLED, places={"well": WELL}), HAMLET])
    ada = village.settle("Ada", at=at, stack=stack)
    begin(*of(ada))
    return village, ada


@scene(1)
def visit(begin, folder):
    village, ada = ada_of_the_well(begin, once("visit: the well"), Place(WELL.x - 12, WELL.y))
    village.run(15)
    assert distance(ada.me.place, WELL) <= 3


@scene(1)
def travel_to(begin, folder):
    village, ada = ada_of_the_well(begin, once("travel_to: Larkfield"))
    village.run_until(lambda: ada.core.life.day.town is HAMLET, 90)
    village.run(1)
    assert is_in(ada, HAMLET)


@scene(1)
def go_about(begin, folder):
    village, ada = ada_of_the_well(begin, alarmed(LIVING), HAMLET.centre)
    village.run_until(lambda: ada.core.life.day.pursuit, 90)
    assert is_in(ada, WALLED)


@scene(0.5)
def rejoin(begin, folder):
    square = Square()
    ann = square.member("Ann", 16, stack=once("rejoin: it", "nearest(mobiles)"))
    begin(*of(ann))
    square.run(10)
    assert distance(ann.me.place, square.visitor.me.place) <= 8


@scene()
def rally(begin, folder):
    village = Countryside()
    party = village.society.parties.form("the Watch", ["Ada"], "", "")
    begin(*of(village.settle("Ada", stack=once("rally: Larkfield"))))
    village.run(1)
    assert party.to == "Larkfield"

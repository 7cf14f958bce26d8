from dataclasses import replace
from importlib import resources

from tests.life.townsfolk import HAMLET, LIVING, WALLED, Countryside, is_in
from uoplugin.game.geometry import Place, distance
from uoplugin.life.days.towns import Town
from uoplugin.practice.shard import creatures
from uoplugin.practice.shard.species import ZOMBIE

NAMES = ("Ada", "Bo", "Cy")
WELL = Place(1100, 850)
FIELD = Town("Field", Place(1000, 1200), 40)


def band(village, to="", town=WALLED, stack=LIVING):
    party = village.society.parties.form("the Watch", NAMES, "keep the peace", to)
    return party, [village.settle(name, town, stack=stack) for name in NAMES]


def test_a_party_makes_for_its_goal_together():
    village = Countryside([replace(WALLED, places={"old well": WELL})])
    _, members = band(village, "the Old Well")
    for each in members:
        each.core.life.watched = False
    village.run(10)
    assert all(each.core.life.busy for each in members)
    village.run(70)
    assert all(distance(each.me.place, WELL) <= 7 for each in members)
    assert len({each.me.place for each in members}) == 3
    assert "keep the peace" in members[1].core.life.day.doing


def test_the_next_leads_on_when_the_leader_drops_and_does_not_hand_back():
    village = Countryside()
    party, (ada, bo, cy) = band(village, HAMLET.name)
    village.run(10)
    ada.core.leave()
    village.run_until(lambda: is_in(bo, HAMLET) and is_in(cy, HAMLET), 60)
    ada.log_in_again()
    ada.core.go()
    village.run_until(lambda: ada.core.life.day.town is HAMLET, 60)
    assert party.leader is bo.core.life


def test_a_successor_follows():
    village = Countryside()
    party, (ada, bo, _) = band(village)
    ada.core.leave()
    village.society.parties.replace("Ada", "Di")
    di = village.settle("Di", at=HAMLET.centre)
    village.run_until(lambda: distance(di.me.place, bo.me.place) <= 4, 60)
    assert [each.persona.name for each in party.members] == ["Bo", "Cy", "Di"]


def test_any_member_can_change_the_goal():
    village = Countryside()
    _, (ada, bo, _) = band(village)
    bo.play(LIVING + "  - {name: call, once: true, do: [rally: larkfield]}")
    village.run_until(lambda: is_in(ada, HAMLET), 90)


WATCHING = """
name: watching
instincts:
  - {name: foe, when: nearest(foes), once: true, do: [alert: "{it.name} {it.in_view}"]}
  - name: hurt
    when: most_wounded(mates)
    once: true
    do: [alert: "{it.name}, led by {leader.name}"]
"""


def test_a_stack_acts_on_what_only_a_mate_sees():
    village = Countryside([FIELD])
    _, (ada, bo, _) = band(village, town=FIELD, stack=WATCHING)
    stranger = village.settle("Di", FIELD, stack=WATCHING)
    bo.teleport(30, 0)
    village.run(1)
    creatures.root(bo.spawn(ZOMBIE, 15, 0))
    bo.hurt(30)
    village.run(2)
    assert "zombie" in ada.shown[0]
    assert "Bo, led by Ada" in ada.shown[1]
    assert not stranger.shown


def test_adventurers_kill_a_foe_and_bind_a_wound():
    stack = (resources.files("uoplugin.instincts") / "adventurer.yaml").read_text()
    village = Countryside([replace(FIELD, places={"camp": FIELD.centre})])
    _, members = band(village, "camp", FIELD, stack)
    ada, bo, cy = members
    for each in members:
        each.wield("katana")
    ada.give("bandage", 20)
    village.run(10)
    bo.teleport(10, 0)
    zombie = bo.spawn(ZOMBIE, 5, 0)
    village.run_until(lambda: zombie.dead, 60)
    village.run(10)
    cy.hurt(cy.me.hits - cy.me.hits_max // 2)
    village.run_until(lambda: ada.count("bandage") < 20, 10)

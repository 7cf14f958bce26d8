import pytest

from tests.everyday.endings import do
from tests.everyday.eras import needs, needs_school
from uoplugin.game.geometry import Place, Spot, distance
from uoplugin.practice.countryside import LANDMARKS, UPSTAIRS
from uoplugin.practice.shard import doors, moongates, runes
from uoplugin.protocol.to_shard import Drop, Lift

BRITAIN = Place(1336, 1997)


def written(place):
    return str(list(place))


def test_goto_opens_a_door_and_climbs_the_stairs(stage):
    stage.visit("house")
    assert do(stage, f"goto: {written(UPSTAIRS)}") == "done"
    me = stage.world.me
    assert Spot(me.x, me.y, me.z) == UPSTAIRS
    if stage.is_real:
        assert str(UPSTAIRS.z) in stage.command(me, "get Z")[0]
    assert do(stage, f"goto: {written(LANDMARKS['house'].toward(2, 2).toward(0, 4))}") == "no path"


def test_goto_without_a_map_feels_for_the_door(stage):
    stage.visit("house")
    stage.teleport(dy=2)
    stage.world.atlas, inside = None, LANDMARKS["house"].toward(2, 3)
    assert do(stage, f"goto: {written(inside)}", limit=60) == "done"
    assert stage.at() == inside


def test_a_locked_door_is_given_as_the_cause(stage):
    stage.visit("house")
    door = stage.world.footing.door_at(Spot(*stage.at(1, 0), 0))
    if stage.is_real:
        stage.command(door, "set Locked true")
    else:
        stage.article(door).state(doors.Latch).locked = True
    assert do(stage, f"goto: {written(stage.at(3, 0))}") == "a locked door is in the way"


def test_a_ghost_goes_through_a_shut_door(stage):
    stage.visit("house")
    stage.kill()
    inside = stage.at(3, 0)
    assert do(stage, f"goto: {written(inside)}") == "done"
    assert stage.at() == inside


def test_the_bank_is_found_and_gone_back_to_from_afar(stage):
    assert do(stage, "goto: the bank") == "no such place"
    stage.visit("town")
    assert do(stage, "goto: the mage shop") == "done"
    assert do(stage, f"goto: {written(LANDMARKS['town'].toward(2, 25))}") == "done"
    assert do(stage, "goto: Banker") == "done"
    banker = min(stage.world.mobiles.values(), key=lambda each: distance(each, stage.at()))
    assert stage.world.survey.title(banker) == "banker" and distance(banker, stage.at()) == 1


def test_a_place_is_named_and_forgotten(stage):
    camp = stage.at()
    assert do(stage, "name_place: my camp") == "done"
    assert do(stage, f"name_place: {'x' * 61}") == "a name has 1 to 60 letters"
    stage.teleport(4, 2)
    assert do(stage, "goto: My Camp") == "done" and stage.at() == camp
    assert do(stage, "forget_place: my camp") == "done"
    assert do(stage, "forget_place: my camp") == "no such place"


def test_follow(stage):
    friend = stage.stranger(2, 0)
    leader, goal = stage.world.mobiles[friend.world.me.serial], friend.at(8, 3)
    friend.play(f"instincts: [{{name: go, once: true, do: [goto: {written(goal)}]}}]")
    assert do(stage, "follow: {for: 4s}", it=leader) == "done"
    assert distance(stage.at(), goal) == 2
    assert do(stage, "follow") == "there is nobody to follow"


def test_patrol(stage):
    start, corner = stage.at(), stage.at(3, 3)
    assert (
        do(stage, f"patrol: {{places: [{written(corner)}, {written(start)}], within: 0}}") == "done"
    )
    assert stage.at() == start
    assert do(stage, f"patrol: [{written(corner)}, atlantis]") == "no such place"
    assert distance(stage.at(), corner) == 1


def test_explore(stage):
    centre = stage.at()
    outcomes, step = [], f"explore: {{around: {written(centre)}, radius: 5}}"
    while "all of it has been seen" not in outcomes:
        outcomes.append(do(stage, step))
        assert distance(stage.at(), centre) <= 5 and len(outcomes) < 30
    assert len(outcomes) > 3 and set(outcomes[:-1]) == {"done"}


def test_flee_and_keep_distance(stage):
    assert do(stage, "flee") == "there is nothing to flee from"
    zombies = [stage.spawn("zombie", *offset, still=True) for offset in ((2, 0), (0, 2))]
    assert do(stage, "keep_distance: 4") == "done"
    assert min(distance(each, stage.at()) for each in zombies) == 4
    assert do(stage, "flee: {tiles: 6}") == "done"
    assert min(distance(each, stage.at()) for each in zombies) == 10
    stage.visit("bank")
    stage.teleport(dy=-4)
    door = stage.world.footing.door_at(Spot(*stage.at(0, 3), 0))
    stage.spawn("zombie", 0, 2, still=True)
    if stage.is_real:
        stage.command(door, "set Locked true")
    else:
        stage.article(door).state(doors.Latch).locked = True
    assert do(stage, "keep_distance: 8") == "cornered"


@pytest.fixture
def mage(stage):
    stage.set(intelligence=120, mana=120)
    stage.skill("magery", 120)
    stage.give("spellbook")
    for reagent in ("black pearl", "blood moss", "mandrake root", "sulfurous ash"):
        stage.give(reagent, 20)
    return stage


def rune_for(stage, name, dx, dy):
    rune = stage.give("rune")
    stage.mark(rune, dx, dy, name)
    return rune


def runebook(stage, charges, **offsets):
    book = stage.give("runebook")
    for name, offset in offsets.items():
        rune = rune_for(stage, name, *offset)
        if stage.is_real:
            stage.send(Lift(rune.serial))
            stage.send(Drop(rune.serial, book.serial))
            stage.run(1.1)  # the action delay is a second in some eras
        else:
            runes.inscribe(stage.arena.realm, stage.article(book), stage.article(rune))
    if stage.is_real:
        stage.command(book, f"set CurCharges {charges}")
    else:
        stage.article(book).state(runes.Book).charges = charges
    stage.run(3)
    return book


def test_recall_to_a_rune(mage):
    needs("AOS", "tooltips to tell runes apart")
    assert do(mage, "recall") == "no rune or runebook"
    mage.give("rune")
    assert do(mage, "recall") == "the rune is not marked"
    mine = mage.at(0, 25)
    rune_for(mage, "the old mine", 0, 25)
    rune_for(mage, "home", 25, 0)
    assert do(mage, "recall: atlantis") == "no such rune or entry"
    assert do(mage, "recall: Old Mine") == "done" and mage.at() == mine


def test_recall_from_a_runebook(mage):
    home, mine = mage.at(25, 0), mage.at(0, 25)
    runebook(mage, 1, home=(25, 0), mine=(0, 25))
    assert do(mage, "recall: mine") == "done" and mage.at() == mine
    assert do(mage, "recall: {to: 1, by: charge}") == "done" and mage.at() == home
    assert do(mage, "recall: {to: 2, by: charge}") == "no charges"
    assert do(mage, "recall: 3") == "no such rune or entry"
    needs_school("chivalry")
    mage.skill("chivalry", 100)
    mage.give("book of chivalry")
    if mage.is_real:
        mage.command(mage.world.me, "set TithingPoints 100")
    assert do(mage, "recall: {to: mine, by: sacred journey}") == "done" and mage.at() == mine
    assert not mage.world.gumps


def test_mark_and_gate(mage):
    camp = mage.at()
    assert do(mage, "mark: camp") == "no blank rune"
    mage.give("rune")
    assert do(mage, "mark: camp") == "done"
    assert do(mage, "mark") == "no blank rune"
    mage.teleport(0, 25)
    assert do(mage, "gate: atlantis").startswith("no such rune or entry")
    assert do(mage, "gate: camp") == "done" and mage.at() == camp
    assert do(mage, "moongate") == "done" and mage.at(0, -25) == camp


def test_a_rune_that_was_marked_by_hand_is_not_taken_for_a_blank_one(mage):
    home = mage.at(25, 0)
    rune = rune_for(mage, "home", 25, 0)
    if mage.is_real:
        mage.command(rune, "set Hue 0")  # as one for Felucca is
    assert do(mage, "mark") == "no blank rune"
    mage.give("rune")
    assert do(mage, "recall") == "done" and mage.at() == home


def test_a_horse_is_ridden_through_a_door_and_up_the_stairs(stage):
    stage.visit("house")
    assert do(stage, "mount: it", it=stage.spawn("horse", -1, 0, tame=True)) == "done"
    assert do(stage, f"goto: {written(UPSTAIRS)}") == "done" and stage.world.me.z == UPSTAIRS.z
    goal = LANDMARKS["town"]
    assert do(stage, f"goto: {written(goal)}", limit=60) == "done" and stage.at() == goal
    assert stage.world.steps.refusals == 0


def test_a_teleporter_may_be_the_goal_and_is_otherwise_gone_round(stage):
    if not stage.is_real:
        pytest.skip("the practice shard has no teleporters")
    start, mouth, beyond = stage.at(), stage.at(8, 0), stage.at(14, 0)
    stage.shard.staff.order(
        f"TileXYZ {mouth.x} {mouth.y} 1 1 0 Teleporter set PointDest ({start.x},{start.y},0)"
    )
    assert do(stage, f"goto: {written(mouth)}") == "done" and stage.at() == start
    assert do(stage, f"goto: {written(beyond)}") == "done" and stage.at() == beyond


def test_a_public_moongate(stage):
    assert do(stage, "moongate: britain") == "no moongate is known"
    if stage.is_real:
        stage.lay("PublicMoongate", 3, 0)
    else:
        moongates.public(stage.arena.realm, Spot(*stage.at(3, 0), 0))
    stage.run(3)
    assert do(stage, "moongate") == "no gate is in view"
    assert do(stage, "moongate: Buccaneer's Den") == "it does not go there"
    assert not stage.world.gumps
    assert do(stage, "moongate: Britain") == "done" and stage.at() == BRITAIN


def test_it_waits_for_stamina_but_not_under_a_load(stage):
    stage.set(stamina=0)
    goal = stage.at(3, 0)
    assert do(stage, f"goto: {written(goal)}", limit=60) == "done" and stage.at() == goal
    stage.give("ore", 200)
    assert do(stage, f"goto: {written(stage.at(9, 0))}", limit=90) == "overloaded"

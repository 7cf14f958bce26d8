"""Double clicks, lifts and drops, dressing and the agents."""

import pytest

from tests.razor.acting.playing import Playing, play
from uoplugin.game.bans import Ban
from uoplugin.game.layers import Layer
from uoplugin.protocol import to_shard as out


def amount_in(stage, holder):
    return sum(item.amount for item in stage.world.contents(holder))


def test_double_clicks_go_in_order_at_the_shards_pace(stage):
    bag, pouch, axe = stage.give("bag"), stage.give("pouch"), stage.wear("hatchet")
    script = "dclick bag; useobject pouch; hotkey 'Use Item in Hand'; wft; target cancel"
    played = play(stage, script, bag=bag, pouch=pouch)
    assert [each.serial for each in played.sent] == [bag.serial, pouch.serial, axe.serial, 0]
    assert bag.opened
    assert pouch.opened


@pytest.mark.parametrize(
    "line",
    [
        "dclicktype 0xE21",
        "dclick hands",
        "potion cure",
        "hotkey 'Bandage Self'",
        "drop backpack",
        "lift 0x40FFFFFF",
        "lifttype 0xEED 5",
        "hotkey Dismount",
        "dress nothing",
        "organizer 3",
    ],
)
def test_with_no_such_item_it_says_so_and_goes_on(practice, line):
    played = play(practice, f"{line}; warmode on")
    assert (played.outcome, played.sent) == ("done", [out.SetWarMode(True)])
    assert played.told("")


def test_an_unset_variable_stops_the_script(practice):
    played = play(practice, "dclick nothing; warmode on")
    assert "not a serial" in played.outcome
    assert played.sent == []


@pytest.mark.parametrize("line", ["potion 'Heal'", "hotkey 'Drink Heal'", "usetype 3852 backpack"])
def test_a_potion_is_drunk(stage, line):
    potion = stage.give("heal potion")
    stage.hurt(40)
    assert play(stage, line).sent == [out.DoubleClick(potion.serial)]
    assert stage.count("heal potion") == 0


def test_the_shard_may_forbid_potions(practice):
    practice.give("cure potion")
    practice.arena.restrict(Ban.POTION_HOTKEYS)
    played = play(practice, "hotkey 'Drink Cure'")
    assert "forbids potion hotkeys" in played.outcome
    assert played.sent == []


def test_a_bandage_aims_itself(stage):
    stage.give("bandage", 5)
    dog = stage.spawn("dog", 1, 0, tame=True, still=True)
    stage.hurt(40)
    script = "setlasttarget dog; hotkey 'Bandage LastTarget'; hotkey 'Bandage Self'"
    played = play(stage, script, dog=dog)
    assert played.aimed_at == [dog.serial, stage.world.me.serial]
    assert stage.happens(lambda: stage.count("bandage") == 4, 20)


def test_dismounting(stage):
    horse = stage.spawn("horse", 1, 0, tame=True, still=True)
    play(stage, "dclick horse; wait 500", horse=horse)
    assert stage.world.worn(Layer.MOUNT)
    play(stage, "hotkey 'Dismount'")
    assert not stage.world.worn(Layer.MOUNT)


def test_part_of_a_stack_is_lifted_and_dropped(stage):
    bag, rubies = stage.give("bag"), stage.give("ruby", 10)
    stage.look_in(bag)
    played = play(stage, "lift rubies 4; drop bag -1 -1 -1", bag=bag, rubies=rubies)
    assert played.sent == [
        out.Lift(rubies.serial, 4),
        out.Drop(rubies.serial, bag.serial, 0xFFFF, 0xFFFF, -1),
    ]
    assert amount_in(stage, bag) == 4
    stage.give("garlic", 3)
    played = play(stage, "lifttype garlic 60000 0; drop bag 50 60")
    assert (played.sent[0].amount, played.sent[1].x, played.sent[1].y) == (3, 50, 60)
    assert amount_in(stage, bag) == 7


@pytest.mark.parametrize(("line", "dx"), [("droprelloc 1 0", 1), ("drop ground", 0)])
def test_one_is_lifted_by_default_and_dropped_on_the_ground(stage, line, dx):
    rubies = stage.give("ruby", 10)
    played = play(stage, f"lift rubies; {line}", rubies=rubies)
    assert played.sent[1] == out.Drop(rubies.serial, out.GROUND, *stage.at(dx, 0), stage.world.me.z)
    if dx:  # A shard may refuse a drop where someone stands.
        assert stage.count("ruby") == 9


def test_a_drop_on_a_layer_wears_it(stage):
    sword = stage.give("longsword")
    played = play(stage, "lift sword; drop self RightHand", sword=sword)
    assert played.sent[1] == out.Equip(sword.serial, Layer.ONE_HANDED, stage.world.me.serial)
    assert stage.world.worn(Layer.ONE_HANDED)


def test_clearall_puts_what_is_lifted_into_the_backpack(stage):
    ruby = stage.lay("ruby", 1, 0)
    assert play(stage, "lift ruby; cleardragdrop; clearall", ruby=ruby).kinds == "Lift Drop"
    assert stage.count("ruby") == 1


def test_dressing_and_undressing(stage):
    world, robe, sword = stage.world, stage.give("robe"), stage.give("longsword")
    play(stage, "dress robe; createlist arms; pushlist arms longsword; dress arms", robe=robe)
    assert world.worn(Layer.OUTER_TORSO).serial == robe.serial
    assert world.worn(Layer.ONE_HANDED).serial == sword.serial
    stage.do("remember_outfit: Town")
    assert play(stage, "undress OuterTorso; clearhands both").kinds == "Lift Drop Lift Drop"
    assert play(stage, "hotkey 'Dress: town'").kinds == "Lift Equip Lift Equip"
    toggle = "hotkey 'Arm/Disarm Right Hand'"
    assert play(stage, f"{toggle}; {toggle}").kinds == "Lift Drop Lift Equip"
    play(stage, "undress")
    assert not (world.worn(Layer.OUTER_TORSO) or world.worn(Layer.ONE_HANDED))


def test_an_item_is_grabbed_with_no_word_of_the_cursor_to_the_shard(stage):
    bag, gold, rubies = stage.give("bag"), stage.lay("gold", 1, 0, 30), stage.lay("ruby", 0, 1, 2)
    stage.look_in(bag)
    grab = "hotkey 'Grab Item'; wft 500; target"
    script = f"{grab} gold; hotkey 'Set Grab Item HotBag'; target bag; {grab} rubies; {grab} self"
    played = play(stage, script, bag=bag, gold=gold, rubies=rubies)
    assert played.kinds == "Lift Drop Lift Drop"
    assert (stage.count("gold"), amount_in(stage, bag)) == (30, 2)
    assert played.told("invalid or inaccessible item")


def test_the_player_aims_the_grab_that_ends_a_script(practice):
    gold = practice.lay("gold", 1, 0, 30)
    playing = Playing(practice, "hotkey 'Grab Item'")
    practice.run_until(lambda: practice.arena.client.cursor, 2)
    practice.arena.player.target(practice.article(gold))
    playing.finish()
    assert practice.count("gold") == 30


def test_the_organizer_moves_the_types_in_its_list(stage):
    chest = stage.lay("chest", 1, 0)
    for kind in ("ruby", "garlic", "bandage"):
        stage.give(kind, 3)
    setup = "createlist organizer2; pushlist organizer2 ruby; pushlist organizer2 0xE21"
    assert play(stage, f"{setup}; organizer 2").told("organizer2_bag")
    script = "hotkey 'Set Organizer HotBag-02'; target chest; hotkey 'Organizer Agent-02'"
    play(stage, script, chest=chest)
    assert (amount_in(stage, chest), stage.count("garlic")) == (6, 3)


def test_restocking_tops_up_from_a_container_or_the_bank(stage):
    chest = stage.lay("chest", 1, 0)
    stage.look_in(chest)
    stage.give("bandage", 4)
    stage.give("bandage", 10, into=chest)
    script = "restock 1; wft; target chest"
    assert play(stage, script, chest=chest).told("restock1")
    play(stage, f"createlist restock1; pushlist restock1 'bandage 9'; {script}")
    assert (stage.count("bandage"), amount_in(stage, chest)) == (9, 5)
    stage.spawn("banker", 2, 2, still=True)
    stage.bank("garlic", 20)
    play(stage, "pushlist restock1 'garlic 7'; restock 1; wft; target self")
    assert stage.count("garlic") == 7

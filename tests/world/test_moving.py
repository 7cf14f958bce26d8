from tests.world.scene import (
    BAG,
    COINS,
    COW,
    GEM,
    HUMAN,
    ME,
    OTHER,
    PACK,
    Scene,
    X,
    Y,
    inside,
    opening,
)
from uoplugin.game.geometry import Direction
from uoplugin.protocol.from_shard.items import (
    MOBILE,
    MULTI,
    Aboard,
    GroundItem,
    PacketList,
    ShipMoved,
)
from uoplugin.protocol.from_shard.login import ViewRange
from uoplugin.protocol.from_shard.mobiles import MobileMoved, MobileStatus, PlayerPlaced, Worn
from uoplugin.protocol.from_shard.player import FacetChanged, StepAccepted, StepRefused
from uoplugin.protocol.to_shard import Step

EAST, NORTH = Direction.EAST, Direction.NORTH


def teleport(x):
    return PlayerPlaced(ME, HUMAN, x, Y)


def test_a_step_counts_when_accepted_and_a_new_direction_only_turns():
    scene = Scene()
    world = scene.play(Step(EAST, 0), Step(EAST, 1), Step(EAST, 2, run=True))
    steps = world.steps
    assert (steps.pending, steps.place, steps.facing) == (3, (X + 2, Y), EAST)
    assert (world.me.x, steps.next_sequence) == (X, 3)
    scene.play(StepAccepted(0), StepAccepted(1))
    assert (world.me.x, steps.pending, steps.place) == (X + 1, 1, (X + 2, Y))


def test_the_sequence_wraps_to_one():
    assert Scene().play(Step(EAST, 255)).steps.next_sequence == 1


def test_a_refusal_writes_off_steps_in_flight_but_not_later_ones():
    scene = Scene()
    world = scene.play(Step(NORTH, 5), Step(NORTH, 6), StepRefused(5, X, Y))
    steps = world.steps
    assert (steps.pending, steps.next_sequence, steps.place) == (0, 0, (X, Y))
    scene.play(Step(NORTH, 0), StepRefused(6, X, Y))
    assert (steps.pending, steps.refusals) == (1, 1)
    assert scene.play(StepAccepted(0)).me.y == Y - 1


def test_a_step_that_the_shard_accepts_after_a_teleport_still_counts():
    world = Scene().play(Step(NORTH, 0), teleport(50), StepAccepted(0))
    assert (world.me.x, world.me.y, world.steps.pending) == (50, Y - 1, 0)


def test_steps_that_are_never_answered_are_passed_over():
    world = Scene().play(Step(EAST, 8), teleport(50), Step(NORTH, 0), StepAccepted(0))
    assert (world.me.x, world.me.y, world.me.direction) == (50, Y - 1, NORTH)


def test_what_is_left_behind_is_forgotten_with_all_that_it_holds():
    scene = Scene()
    scene.meet(HUMAN, x=X, equipment=(Worn(COINS, 1, 5),))
    world = scene.play(GroundItem(BAG, 1, X, Y), *opening(BAG, GEM), teleport(X + 18))
    assert len(world.items) == 4 and world.mobiles
    scene.play(teleport(X + 19))
    assert list(world.items) == [PACK] and not world.mobiles
    assert not scene.play(teleport(X), GroundItem(BAG, 1, X, Y)).items[BAG].opened


def test_the_shard_can_widen_the_view():
    scene = Scene()
    scene.meet(COW, x=X)
    assert scene.play(ViewRange(24), teleport(X + 24)).mobiles


def test_a_house_is_kept_from_as_far_as_it_is_sent():
    house = GroundItem(BAG, 100, X + 25, Y, nature=MULTI)
    assert Scene().play(house, teleport(X + 1)).items[BAG].multi


def test_a_mobile_that_comes_back_keeps_its_name_and_owner():
    scene = Scene()
    scene.meet(COW)
    scene.play(MobileStatus(OTHER, "Daisy", 9, 25, renamable=True), teleport(50), teleport(X))
    cow = scene.meet(COW)
    assert (cow.name, cow.pet, cow.hits_max) == ("Daisy", True, 0)


def test_a_stranger_that_moves_is_taken_in_only_within_range():
    world = Scene().play(MobileMoved(2, COW, X + 18, Y), MobileMoved(3, COW, X + 19, Y))
    assert list(world.mobiles) == [2]


def test_another_facet_has_other_things_but_the_same_backpack():
    scene = Scene()
    scene.meet(COW)
    world = scene.play(*opening(PACK, GEM), GroundItem(BAG, 1, X, Y), FacetChanged(0))
    assert world.mobiles and world.ground()
    scene.play(FacetChanged(3))
    assert not (world.mobiles or world.ground())
    assert world.backpack.opened and world.carried()


def test_items_whose_holder_never_came_go_at_the_next_move():
    scene = Scene()
    assert GEM in scene.play(inside(GEM, BAG)).items
    assert GEM not in scene.play(teleport(X + 1)).items


def test_a_ship_carries_the_player():
    scene = Scene()
    world = scene.play(
        PacketList(
            (GroundItem(BAG, 1, X, Y + 1, nature=MULTI), GroundItem(ME, HUMAN, X, Y, nature=MOBILE))
        ),
        ShipMoved(BAG, X + 1, Y + 1, aboard=(Aboard(ME, X + 1, Y, -2),)),
    )
    assert (world.me.x, world.me.z, world.items[BAG].x) == (X + 1, -2, X + 1)
    assert ME not in world.items

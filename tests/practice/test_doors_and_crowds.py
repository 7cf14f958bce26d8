import pytest

from tests.terrain.made_up_towns import DOOR_IN_A_WALL_RUNNING_SOUTH
from uoplugin.game.geometry import Direction, Spot
from uoplugin.game.journeys import Travel
from uoplugin.practice.arena import Arena
from uoplugin.practice.countryside import LANDMARKS, countryside
from uoplugin.practice.shard import doors, walking
from uoplugin.practice.shard.species import TOWNSFOLK


def walk_east(arena, tiles):
    """Gives how far the player got."""
    start = arena.me.place
    arena.player.walk(Direction.EAST, tiles)
    arena.run(5)
    return arena.me.place.x - start.x


def test_a_door_shuts_by_itself_but_not_on_somebody():
    arena = Arena()
    doorway = arena.at(1, 0)
    door = doors.hang(arena.realm, Spot(*doorway, 0), DOOR_IN_A_WALL_RUNNING_SOUTH)
    arena.run(1)
    assert walk_east(arena, 1) == 0
    arena.player.use(door)
    arena.run(1)
    assert walk_east(arena, 1) == 1
    arena.run(30)
    assert door.place != doorway
    walk_east(arena, 1)
    arena.run(10)
    assert door.place == doorway


@pytest.mark.parametrize(("shoving", "tired", "tiles"), [(0, 50, 2), (1, 0, 2), (1, 50, 0)])
def test_shoving_takes_full_stamina(shoving, tired, tiles):
    arena = Arena()
    arena.realm.state(walking.Crowding).shoving = shoving
    arena.spawn(TOWNSFOLK, dx=1)
    arena.drain(stamina=tired)
    assert walk_east(arena, 2) == tiles
    assert arena.times_told(Travel.SHOVED) == (shoving and not tired)


def test_the_shard_the_client_and_the_core_climb_the_same_stairs():
    arena = Arena(atlas=countryside())
    walking.teleport(arena.realm, arena.me, LANDMARKS["house"].toward(2, 2).toward(0, 3))
    arena.run(1)
    assert walk_east(arena, 5) == 5
    assert arena.me.z == arena.client.z == arena.core.world.me.z == 20

from tests.session.table import doing
from uoplugin.practice.arena import Arena
from uoplugin.world.places import Landmark

NAME = f"places.Pupil-{Arena().me.serial:X}.yaml"
FILE = f"places/{NAME}"
IDLE = doing("wait: 1s")


def written(name, x):
    return f"  - {{name: {name}, facet: trammel, at: [{x}, 7]}}\n"


def names(table):
    return {landmark.name for landmark in table.session.core.world.places}


def find(table, name):
    table.session.core.world.places.add(Landmark(name, 1, 5, 5, 0, found=True))


def holds(table, name):
    path = table.home.path / FILE
    return path.exists() and name in path.read_text("utf-8")


def test_places_outlast_a_restart(table):
    table.start(IDLE)
    find(table, "bank")
    table.close()
    table.until(lambda: holds(table, "bank"))
    table.log_in()
    table.until(lambda: names(table) == {"bank"})


def test_a_scripts_variables_outlast_a_restart(table):
    table.start(doing('razor: "setvar bag 7\\n"'))
    table.until(lambda: any(table.home.variables.glob("*.json")))
    table.close()
    table.log_in()
    table.until(lambda: table.session.core.world.profile.serials == {"bag": 7})


def test_an_edit_is_in_force_at_once_and_survives_the_next_write(table):
    table.save(FILE, "places:\n" + written("camp", 1) + written("mine", 2))
    table.start(IDLE)
    table.until(lambda: names(table) == {"camp", "mine"})
    table.save(FILE, "places:\n" + written("camp", 1) + written("dock", 3))
    table.until(lambda: names(table) == {"camp", "dock"})
    find(table, "bank")
    table.until(lambda: holds(table, "bank"))
    assert holds(table, "dock") and not holds(table, "mine")


def test_a_broken_file_is_left_alone_and_what_was_found_meanwhile_is_not_lost(table):
    broken = "places:\n" + written("camp", "here")
    path = table.save(FILE, broken)
    table.start(IDLE)
    table.told(f"{NAME}:2:")
    find(table, "bank")
    table.type("@places")
    table.told(f"{NAME}:2:")
    assert path.read_text("utf-8") == broken
    table.save(FILE, "places:\n" + written("camp", 1))
    table.told("Mended: places")
    table.until(lambda: holds(table, "bank"))  # the write waits for the save to settle
    assert holds(table, "camp") and names(table) == {"bank", "camp"}


def test_the_command_lists_the_nearest_first(table):
    table.start(IDLE)
    table.type("@places")
    table.told("No places are known yet.")
    world = table.session.core.world
    x, y, facet = world.me.x, world.me.y, world.me.facet
    world.places.add(Landmark("luna", 3, x, y))
    for n in range(12, 0, -1):
        world.places.add(Landmark(f"camp {n}", facet, x + n, y))
    table.type("@places")
    table.told(f"camp 1: [{x + 1}, {y}], 1 east")
    table.told("camp 12:")
    table.told("...and 1 more")
    table.type("@places Luna")
    table.told("on Malas")


def test_the_player_names_where_they_stand(table):
    table.start(IDLE)
    table.type("@place")
    table.told("a name has 1 to 60 letters")
    table.type("@place Hunting  ground")
    table.told("`Hunting ground` is now here")
    table.until(lambda: holds(table, "Hunting ground"))


def test_no_place_is_named_while_nobody_is_in_the_game(table):
    table.start(IDLE)
    table.session.core.leave()
    table.session.seat.obey("place nowhere")
    assert names(table) == set()

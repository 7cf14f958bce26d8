import pytest

from tests.world.scene import COW, HUMAN, OTHER, Scene, X, Y
from uoplugin.game.clilocs import MOBILE_TITLE
from uoplugin.protocol.from_shard.items import GroundItem
from uoplugin.protocol.from_shard.mobiles import MobileName
from uoplugin.protocol.from_shard.player import FacetChanged
from uoplugin.protocol.from_shard.talk import Localized, Property, Said, Tooltip
from uoplugin.protocol.to_shard import SingleClick, TooltipRequest
from uoplugin.world.places import MOST_PLACES, Landmark, Places
from uoplugin.world.things import LineKind, Notoriety

BLUE, YELLOW = Notoriety.INNOCENT, Notoriety.INVULNERABLE
SHOP_NAME = Property(1062449, "Cheap Swords")


def tooltip(name, title="", *more, serial=OTHER):
    return Tooltip(serial, (Property(MOBILE_TITLE, f" \t{name}\t {title}"), *more))


def label(text, name):
    return MobileName(OTHER, name), Said(text, OTHER, name, LineKind.LABEL)


def names(world):
    return [landmark.name for landmark in world.places]


@pytest.mark.parametrize(
    ("notoriety", "packets"),
    [
        (YELLOW, [tooltip("Ada", "the banker")]),
        (YELLOW, [tooltip("Ada the Banker")]),
        (YELLOW, [Localized(MOBILE_TITLE, " \tAda\t the minter", OTHER, "Ada", LineKind.LABEL)]),
        (BLUE, label("Ada the banker", "Ada")),
    ],
)
def test_the_bank_is_where_the_banker_stands(notoriety, packets):
    scene = Scene()
    scene.meet(HUMAN, notoriety)
    world = scene.play(*packets)
    assert world.snapshot().places == (Landmark("bank", 0, X + 2, Y, 0, found=True),)
    for name in ("Bank", "the bank", "banker", "  The  BANKER. "):
        assert world.places.nearest(name, world.me).x == X + 2


@pytest.mark.parametrize(
    ("body", "notoriety", "packets"),
    [
        (HUMAN, BLUE, [tooltip("Eve the banker")]),
        (HUMAN, BLUE, label("Eve the banker", "Eve the banker")),
        (HUMAN, BLUE, label("[the banker, EVE]", "Eve")),
        (HUMAN, BLUE, [MobileName(OTHER, "Eve"), Said("Eve the banker", OTHER, "Eve")]),
        (HUMAN, YELLOW, [tooltip("Eve the banker", "", SHOP_NAME)]),
        (COW, BLUE, [tooltip("Daisy the banker")]),
        (HUMAN, Notoriety.MURDERER, [tooltip("Eve", "the mage")]),
        (HUMAN, BLUE, [tooltip("Eve", "the wandering healer")]),
    ],
)
def test_a_strangers_name_or_speech_plants_no_place(body, notoriety, packets):
    scene = Scene()
    scene.meet(body, notoriety)
    assert names(scene.play(*packets)) == []


def test_fixtures_are_places_but_what_a_player_drops_or_summons_is_not():
    forge, moongate, movable = 0x0FB1, 0x0F6C, 0x20
    scene = Scene()
    scene.play(GroundItem(0x4000_0010, forge, X, Y, flags=movable))
    assert names(scene.play(GroundItem(0x4000_0011, moongate, X, Y))) == []
    scene.play(GroundItem(0x4000_0012, forge, X, Y))
    scene.play(GroundItem(0x4000_0013, moongate, X, Y, flags=movable))
    assert names(scene.world) == ["forge", "moongate"]


def test_two_bankers_keep_one_bank_and_the_nearest_on_this_facet_wins():
    scene = Scene()
    for serial, x in ((2, X - 15), (3, X + 3), (4, X + 5)):
        scene.meet(HUMAN, YELLOW, serial, x)
        world = scene.play(tooltip("Ada", "the banker", serial=serial))
    assert len(world.places) == 2
    assert world.places.nearest("bank", world.me).x == X + 3
    assert scene.play(FacetChanged(1)).places.nearest("bank", world.me) is None


def test_a_full_map_gives_up_found_places_and_never_named_ones():
    places = Places([Landmark("home", 0, 1, 1), Landmark("bank", 0, 1, 1, found=True)])
    for n in range(MOST_PLACES + 5):
        assert places.add(Landmark("forge", 0, 20 * n, 0, found=True))
    assert len(places) == MOST_PLACES and places.named("home") and places.named("bank")
    named = Places(Landmark(f"camp {n}", 0, n, 0) for n in range(MOST_PLACES))
    assert not named.add(Landmark("one more", 0, 0, 0)) and len(named) == MOST_PLACES


def questions(survey):
    """All that it asks of a shard that never answers, each with its time."""
    asked, now = [], 0.0
    while survey.busy:
        now = max(now, survey.next_question_at)
        asked += [(now, question)] if (question := survey.question(now)) else []
    return asked


def test_titles_are_asked_for_gently_and_by_a_click_where_there_are_no_tooltips():
    scene = Scene()
    for serial in range(2, 5):
        scene.meet(HUMAN, BLUE, serial, X + 10 - serial)
    scene.meet(COW, BLUE, 9)
    times, asked = zip(*questions(scene.world.survey), strict=True)
    assert asked == (TooltipRequest((4, 3, 2)), SingleClick(4), SingleClick(3), SingleClick(2))
    assert times[-1] >= 1.5


def test_somebody_whose_title_is_known_is_not_asked_again():
    scene = Scene()
    scene.meet(HUMAN, YELLOW)
    scene.play(tooltip("Ada", "the banker"))
    banker = scene.meet(HUMAN, YELLOW)
    assert not scene.world.survey.busy and scene.world.survey.title(banker) == "banker"

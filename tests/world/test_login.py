import pytest

from tests.world.scene import GEM, HUMAN, ME, PACK, ZOMBIE, Scene, X, Y, login, opening
from uoplugin.protocol.from_shard.dialogs import GumpShown, TargetRequest
from uoplugin.protocol.from_shard.items import GroundItem
from uoplugin.protocol.from_shard.login import (
    CharacterList,
    LoginConfirmed,
    LogoutAnswer,
    Restrictions,
)
from uoplugin.protocol.from_shard.mobiles import MobileShown, MobileStatus
from uoplugin.protocol.from_shard.player import Buff, FacetChanged, Opponent, PartyMembers
from uoplugin.protocol.from_shard.talk import Said
from uoplugin.protocol.to_shard import Lift, PlayCharacter, Step


def test_what_comes_before_the_player_is_named_is_kept():
    scene = Scene(logged_in=False)
    confirmed, *early = login()
    world = scene.play(FacetChanged(1), Said("Welcome"), *early, GroundItem(GEM, 1, X, Y))
    assert not world.in_game
    assert (world.me.serial, scene.events) == (0, [])

    scene.play(confirmed, FacetChanged(1))
    assert (world.me.name, world.me.hits, world.me.facet) == ("Edric", 90, 1)
    assert world.backpack and world.ground() and not world.mobiles
    assert scene.kinds_of_event() == ["Entered", "Line"]


def test_entered_waits_for_the_name_and_comes_once():
    scene = Scene(logged_in=False)
    scene.play(LoginConfirmed(ME, HUMAN, X, Y))
    assert scene.events == []
    scene.play(*login(), *login())
    assert scene.kinds_of_event() == ["Entered"]


def test_logging_in_as_a_ghost_is_not_dying():
    scene = Scene(logged_in=False)
    ghost = 402
    world = scene.play(
        MobileShown(ME, ghost, X, Y), LoginConfirmed(ME, ghost, X, Y), MobileStatus(ME, "Ed", 0, 9)
    )
    assert world.me.dead
    assert scene.kinds_of_event() == ["Entered"]


@pytest.mark.parametrize(
    "parting", [(), (LogoutAnswer(),), (CharacterList(b""),), (PlayCharacter("Freya"),)]
)
def test_nothing_of_the_first_character_remains(parting):
    scene = Scene()
    scene.meet(ZOMBIE)
    world = scene.play(
        *opening(PACK, GEM),
        *(Said("Hail"), TargetRequest(1), GumpShown(1, 2, ""), PartyMembers((ME, 9))),
        *(Opponent(2), Buff(ME, 1012), Step(0, 0), Lift(GEM), Restrictions(256)),
    )
    last_line = world.last_line
    scene.events.clear()

    scene.play(*parting, *login(7, "Freya"))
    assert scene.kinds_of_event() == ["Left", "Entered"]
    assert (world.me.serial, world.me.name, list(world.items)) == (7, "Freya", [PACK])
    assert not (world.mobiles or world.journal or world.cursor or world.gumps or world.party)
    assert not (world.opponent or world.me.buffs or world.steps.pending or world.held)
    assert not (world.restrictions or world.backpack.opened)
    assert scene.play(Said("Hail")).journal[0].number == last_line + 1


def test_a_mask_sent_before_the_character_is_chosen_holds():
    world = Scene(logged_in=False).play(Restrictions(1 << 19), PlayCharacter("Edric"), *login())
    assert world.restrictions == 1 << 19


def test_a_refused_logout_changes_nothing():
    assert Scene().play(LogoutAnswer(granted=False)).in_game

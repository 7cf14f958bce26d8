import pytest

from tests.behaviors.touring import do
from tests.reflexes.playing import DUMMY, equipped, once, stack, trace
from uoplugin.game.geometry import Spot
from uoplugin.game.journeys import FELUCCA_WARNING, TOWN_WARNING
from uoplugin.game.messages import Message
from uoplugin.practice.shard import moongates, runes
from uoplugin.protocol.to_shard import Attack, Cast, GumpReply, Step, TargetAnswer
from uoplugin.world.places import Landmark


def spot(arena, dx, dy=0):
    return Spot(*arena.at(dx, dy), 0)


def rune_for(arena, name, dx, into=None):
    rune = arena.give("rune", into=into)
    runes.mark(arena.realm, rune, spot(arena, dx), name)
    return rune


def runebook(arena, charges=0, **offsets):
    book = arena.give("runebook")
    book.state(runes.Book).charges = charges
    for name, dx in offsets.items():
        runes.inscribe(arena.realm, book, rune_for(arena, name, dx))
    return book


def travels(arena, step):
    """How far east it has gone, or else why it has not."""
    arena.run(4)
    start = arena.me.place
    outcome = do(arena, step)
    return arena.me.place.x - start.x if outcome == "done" else outcome


@pytest.mark.parametrize("lag", [0, 0.3])
def test_a_target_left_behind_by_a_recall_is_not_chosen(lag):
    arena = equipped(lag)
    rune_for(arena, "home", 100)
    zombie, home = arena.spawn(DUMMY, dx=-9), arena.at(100, 0)
    arena.run(1)
    arena.play(
        stack("""
        - {name: escape, when: me.hits < 50, once: true, do: [recall: home]}
        - name: fight
          when: nearest(hostiles)
          until: me.dead
          do: [goto: {place: it, run: no}, attack: it, cast: magic arrow]
        """)
    )
    arena.after(1, lambda: arena.hurt(60))
    arena.run_until(lambda: arena.me.place == home)
    arrived = arena.now
    arena.run(15)
    since = [s for kind in (Step, Attack, Cast, TargetAnswer) for s in arena.sent(kind)]
    assert not [sent for sent in since if sent.time > arrived]
    assert zombie.serial not in arena.core.world.mobiles and arena.me.place == home
    assert trace(arena, "escape") == ["recall home: done"]


def test_a_name_is_matched_whole_first_and_never_guessed():
    arena = equipped()
    for name, dx in (("Britain bank", 30), ("Yew bank", 40), ("Britain", 50)):
        rune_for(arena, name, dx)
    assert travels(arena, "recall: bank") == "more than one rune goes by that name"
    assert travels(arena, "recall") == "there are several runes: say which"
    assert travels(arena, "recall: britain") == 50
    assert travels(arena, "recall: yew") == -10


def test_a_rune_in_a_shut_bag_and_an_entry_of_a_second_book_are_found():
    arena = equipped()
    rune_for(arena, "camp", 20)
    rune_for(arena, "home", 30, into=arena.give("bag"))
    runebook(arena, mine=40)
    runebook(arena, dock=50, farm=60).name = "Country places"
    assert travels(arena, "recall: home") == 30
    assert travels(arena, "recall: farm") == 30
    assert travels(arena, "recall: {to: 1, book: country places}") == -10
    assert travels(arena, "recall: {to: 1, book: dungeons}") == "no runebook of that name"
    assert not arena.core.world.gumps


@pytest.mark.parametrize("lag", [0, 0.4])
def test_a_disturbed_charge_is_cast_again_and_costs_one_charge(lag):
    arena = equipped(lag)
    book, goal = runebook(arena, 5, home=40), arena.at(40, 0)
    arena.run(4)
    arena.play(once("recall: {to: home, by: charge}"))
    arena.run_until(lambda: arena.me.casting)
    arena.hurt(5)
    arena.run(20)
    assert arena.me.place == goal and book.state(runes.Book).charges == 4
    assert len(arena.ledger.casts) >= 2 and arena.count("black pearl") == 50


def test_stopping_closes_the_runebook():
    arena = equipped(0.3)
    book = runebook(arena, home=40)
    arena.run(4)
    start = arena.me.place
    arena.play(once("recall: home"))
    arena.run_until(lambda: book.serial in [serial for _, serial in arena.ledger.uses])
    arena.core.stop()
    arena.run(10)
    assert arena.me.place == start and not arena.core.world.gumps


def test_a_blocked_rune_says_so():
    arena = equipped()
    rune_for(arena, "home", 30)
    arena.spawn(DUMMY, dx=30)
    assert travels(arena, "recall: home") == "the place is blocked"


def test_a_marked_rune_is_marked_over_only_when_asked():
    arena = equipped()
    rune = rune_for(arena, "home", 30)
    assert travels(arena, "mark: home").startswith("a rune has that name")
    assert travels(arena, "mark: camp") == "no blank rune"
    assert travels(arena, "mark: {name: home, anew: yes}") == 0
    assert rune.state(runes.Rune) == runes.Rune(spot(arena, 0), "home")


@pytest.mark.parametrize(
    ("warning", "step", "outcome"),
    [
        (None, "moongate", 40),
        (TOWN_WARNING, "moongate", 40),
        (FELUCCA_WARNING, "moongate", "it leads to Felucca"),
        (FELUCCA_WARNING, "moongate: {facet: felucca}", 40),
        (None, "moongate: britain", "no moongate is known"),
    ],
)
def test_a_summoned_gate(warning, step, outcome):
    arena = equipped()
    moongates.summon(arena.realm, spot(arena, 3), spot(arena, 40), warning)
    assert travels(arena, step) == outcome
    assert not arena.core.world.gumps


def test_a_ghost_walks_to_a_moongate_that_it_knows_of():
    arena = equipped()
    gate = moongates.public(arena.realm, spot(arena, 40))
    world = arena.core.world
    world.places.add(Landmark("moongate", world.me.facet, *gate.place, 0, found=True))
    arena.hurt(999)
    arena.run(1)
    assert do(arena, "moongate: Skara Brae") == "done"
    assert arena.me.place == moongates.PUBLIC_MOONGATES["skara brae"].place
    assert len(arena.sent(GumpReply)) == 1


@pytest.mark.parametrize(
    "step",
    [
        "name_place: Home",
        "name_place: the banker",
        "forget_place: home",
        "mark: home",
        "mark: {anew: yes}",
    ],
)
def test_the_model_cannot_redirect_or_lose_what_the_player_has_named(step):
    arena = equipped()
    arena.give("rune")
    home = Landmark("home", arena.core.world.me.facet, 5, 5)
    arena.core.world.places.add(home)
    arena.play(once("name_place: camp", step, by_model=True))
    arena.run(5)
    assert "the model's rules may" in trace(arena)[1] and not arena.sent(Cast)
    assert [each.name for each in arena.core.world.places] == ["home", "camp"]
    assert home in arena.core.world.places


def test_a_runebook_waits_for_the_recovery_from_a_spell_and_starts_its_own():
    arena = equipped()
    runebook(arena, home=40)
    arena.run(4)
    arena.play(once("cast: night sight", "recall: home", "cast: night sight"))
    arena.run(20)
    assert [entry.rpartition(": ")[2] for entry in trace(arena)] == ["done"] * 3
    assert arena.times_told(Message.SPELL_NOT_RECOVERED) == 1  # by which its length is learned

import pytest

from tests.behaviors.errands import corpse, do, fill, inside, last, under_a_heal
from tests.practice.wire import seen_by_client
from tests.reflexes.playing import stack
from uoplugin.game.dealings import Dealing
from uoplugin.practice.arena import Arena
from uoplugin.practice.shard import belongings, looks, view, weight
from uoplugin.practice.shard.species import HUMAN_BODY, SPECIES, Build
from uoplugin.protocol.from_shard.items import ContainerOpened
from uoplugin.protocol.to_shard import DoubleClick, Drop, Lift


@pytest.fixture
def arena():
    return Arena(lag=0.05, batched=False)


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ("{}", [50, 2, 9, 1]),
        ("{take: [gold, gems]}", [50, 2, 0, 0]),
        ("{leave: weapons}", [50, 2, 9, 0]),
        ("{where: item.amount > 5}", [50, 0, 9, 0]),
        ("{take: [reagents, weapons], where: 'item.name == \"dagger\"'}", [0, 0, 0, 1]),
    ],
)
def test_filters(arena, filters, expected):
    corpse(arena, gold=50, ruby=2, garlic=9, dagger=1)
    assert do(arena, f"loot: {filters}") == "done"
    assert [arena.count(kind) for kind in ("gold", "ruby", "garlic", "dagger")] == expected


def test_bags_are_emptied_and_a_pouch_which_may_be_trapped_is_not_opened(arena):
    remains = corpse(arena)
    arena.give("gold", 5, into=arena.give("bag", into=arena.give("bag", into=remains)))
    pouch = arena.give("pouch", into=remains)
    arena.give("gold", 100, into=pouch)
    assert do(arena, "loot: {take: gold}") == "done"
    assert (arena.count("gold"), arena.count("bag")) == (5, 0)
    assert pouch.serial not in [sent.packet.serial for sent in arena.sent(DoubleClick)]


def test_it_goes_into_the_bag_that_is_named(arena):
    bag = arena.give("bag")
    corpse(arena, gold=50)
    assert do(arena, "loot: {into: bag}") == "done"
    assert inside(bag, "gold") == 50


def test_each_corpse_is_looted_once_and_shows_no_window(arena):
    corpses = [corpse(arena, dx, gold=10, dagger=1) for dx in (1, 2, -1)]
    shown = seen_by_client(arena)
    arena.play(stack("- {name: a, when: nearest(corpse), do: [loot: {take: gold}]}"))
    arena.run(60)
    opened = [sent.packet.serial for sent in arena.sent(DoubleClick, "a")]
    assert [opened.count(each.serial) for each in corpses] == [1, 1, 1]
    assert arena.count("gold") == 30
    assert not any(isinstance(packet, ContainerOpened) for packet in shown)


def test_what_cannot_be_lifted_is_passed_by(arena):
    corpse(arena, gold=5, ruby=1).contents[0].state(looks.Fixture).is_fixed = True
    assert do(arena, "loot: {}") == "done"
    assert (arena.count("gold"), arena.count("ruby")) == (0, 1)


def test_the_light_things_come_first_and_it_stops_before_being_overloaded():
    arena = Arena(build=Build(strength=10))
    corpse(arena, ore=30, gold=500)
    assert do(arena, "loot: {}") == "too heavy to carry more"
    assert arena.count("gold") == 500
    assert weight.limit(arena.me) - 12 < weight.carried(arena.me) <= weight.limit(arena.me)


def test_a_full_backpack_still_takes_what_stacks(arena):
    arena.give("gold", 1)
    fill(arena, arena.me.backpack)
    corpse(arena, dagger=1, gold=5)
    assert do(arena, "loot: {}") == "the container cannot hold more items"
    assert arena.count("gold") == 6


def test_a_human_corpse_is_left_unless_asked_for(arena):
    corpse(arena, body=HUMAN_BODY, gold=5)
    assert do(arena, "loot: {}") == "it may be a player's corpse"
    corpse(arena, body=HUMAN_BODY, gold=7)
    assert do(arena, "loot: {people: yes}") == "done"
    assert arena.count("gold") == 7


def test_an_innocents_corpse_is_not_even_opened(arena):
    dog = arena.spawn(SPECIES["dog"], 1)
    dog.notoriety = arena.me.notoriety
    view.changed(arena.realm, dog)
    arena.hurt(100, dog)
    assert do(arena, "loot: {}") == "it is an innocent's corpse"
    assert not arena.sent(DoubleClick, "test")


@pytest.mark.parametrize("batched", [True, False])
@pytest.mark.parametrize("warning", [Dealing.CRIME_TO_LOOT_CREATURE, Dealing.CRIME_TO_LOOT_CORPSE])
def test_it_commits_no_crime_even_where_the_shard_would_let_it(warning, batched):
    arena = Arena(batched=batched)
    keeper = corpse(arena, gold=5).state(belongings.Keeper)
    keeper.opens = lambda me: view.message(arena.realm, me, warning) or True
    assert do(arena, "loot: {people: yes}") == "looting it would be a crime"
    assert not arena.sent(Lift)


@pytest.mark.parametrize("lag", [0.02, 0.45])
def test_a_heal_comes_between_items(lag):
    arena = Arena(lag=lag)
    corpse(arena, gold=5, ruby=1, garlic=1, dagger=1, club=1, mace=1)
    under_a_heal(arena, "loot: {}")
    arena.run_until(lambda: arena.sent(Drop))
    arena.hurt(60)
    arena.run_until(lambda: arena.sent(DoubleClick, "heal"))
    assert len(arena.sent(Lift)) <= 2
    arena.run(15)
    assert (last(arena).outcome, arena.count("mace"), len(arena.sent(Lift))) == ("done", 1, 6)


def test_a_corpse_that_decays_meanwhile_ends_it(arena):
    remains = corpse(arena, gold=5, ruby=1, dagger=1)
    under_a_heal(arena, "loot: {}")
    arena.run_until(lambda: arena.count("gold"))
    belongings.take_out(arena.realm, remains)
    arena.run_until(lambda: last(arena), 8)
    assert arena.core.world.held is None


def test_the_model_may_loot(arena):
    corpse(arena, gold=5)
    assert do(arena, "loot: {}", by_model=True) == "done"

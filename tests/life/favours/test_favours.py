import json
import sqlite3
from contextlib import ExitStack, closing

import pytest

from tests.life.two_towns import BRITAIN, MINOC, REWARD, STACK, TwoTowns, purse
from tests.parcel_carrier import Carrier, Errand
from uoplugin.game.geometry import Direction, Place
from uoplugin.life.character.persona import Persona
from uoplugin.life.life import Life
from uoplugin.life.people import Person
from uoplugin.life.talk.own_lines import OwnLines
from uoplugin.practice.shard import belongings, death
from uoplugin.practice.village import Village
from uoplugin.protocol.to_shard import Drop, Lift, MarkTrade
from uoplugin.reflexes.trace import Entry
from uoplugin.text import words

UNTOUCHED = [1000, 1, 1, 1]
PAID = [1000 - REWARD, 2, 1, 1]
NO_COOLDOWNS = {"giver_cooldown": 0, "player_cooldown": 0}


@pytest.fixture
def found(tmp_path):
    with ExitStack() as stack:

        def found(**options):
            towns = TwoTowns(tmp_path / "town.db", **options)
            stack.callback(towns.close)
            return towns

        yield found


@pytest.fixture
def towns(found):
    return found()


def fetch(towns):
    """Wren takes Ann's parcel, and stands beside Bob."""
    _, parcel = towns.carrier.take_on()
    towns.meet(towns.bob)
    return parcel


@pytest.mark.parametrize("greeting", ["Hello", None], ids=["by speaking", "by dropping it"])
def test_a_favour_runs_from_offer_to_praise(towns, greeting):
    errand, parcel = towns.carrier.take_on()
    assert errand == Errand("Bob", "Minoc", REWARD)
    towns.meet(towns.bob)
    assert towns.praise(BRITAIN) == []
    assert towns.carrier.deliver(parcel, towns.bob.me.serial, greeting) == REWARD
    assert (purse(towns.ann), purse(towns.bob)) == ([1000, 0, 1, 1], PAID)
    assert towns.regard(towns.ann, towns.wren) == towns.regard(towns.bob, towns.wren) == 15
    assert towns.praise(BRITAIN) == ["Wren carried Ann's parcel safely to Minoc."]
    assert towns.praise(MINOC) == ["Wren brought a parcel for Bob from Britain."]


def test_a_parcel_circulates_and_earns_once_for_each_trip(found):
    towns = found(**NO_COOLDOWNS)
    first = fetch(towns)
    towns.carrier.deliver(first, towns.bob.me.serial)
    towns.run(10)
    errand, second = towns.carrier.take_on()
    assert (errand.recipient, second) == ("Ann", first)
    assert towns.carrier.deliver(second, towns.bob.me.serial) == 0
    towns.meet(towns.ann)
    assert towns.carrier.deliver(second, towns.ann.me.serial) == REWARD


def test_the_reward_is_capped(found):
    assert found(most_reward=25).carrier.hear_terms("any work?").reward == 25


# The offer


@pytest.mark.parametrize("answer", ["no", None])
def test_no_or_silence_ends_it(towns, answer):
    assert towns.carrier.hear_terms("any work?")
    if answer:
        towns.carrier.say(answer)
    towns.run(30)
    towns.carrier.say("yes")
    towns.run(10)
    assert not towns.ann.sent(Lift)


def test_an_owners_line_can_name_the_player(towns):
    declined = {"lines": {"favour_declined": "A pity, {name}.\n"}}
    towns.societies["Britain"].own_lines = OwnLines(replace={words("everyone"): declined})
    towns.ann.core.life = Life(
        towns.cast[towns.ann], towns.societies["Britain"], towns.ann.core.world
    )
    towns.carrier.hear_terms("any work?")
    assert towns.carrier.reply_to("no", "A pity, Wren.")


def test_it_still_answers_while_the_memory_file_is_locked(towns, tmp_path):
    archive = towns.societies["Britain"].archive
    archive.do(lambda db: db.execute("PRAGMA busy_timeout = 0"), in_transaction=False)
    with closing(sqlite3.connect(tmp_path / "town.db", isolation_level=None)) as browser:
        browser.execute("BEGIN IMMEDIATE")
        assert towns.carrier.reply_to("Ann, who are you?", "Ann")


def test_the_terms_can_be_heard_again(towns):
    errand = towns.carrier.hear_terms("any work?")
    assert towns.carrier.hear_terms("how much?") == errand
    towns.carrier.say("Aye!")
    towns.carrier.accept()
    towns.run(20)
    assert towns.carrier.hear_terms("where does it go again?") == errand


def test_a_favour_does_not_get_in_the_way_of_the_truth(towns):
    carrier, owns_up = towns.carrier, "(?i)automat|bot|program"
    carrier.hear_terms("any work?")
    assert carrier.reply_to("ok, but are you a bot?", owns_up)
    towns.run(10)
    carrier.say("yes")
    carrier.accept()
    towns.meet(towns.bob)
    assert carrier.reply_to("Are you a bot?", owns_up)


def test_a_bystander_cannot_say_yes(towns):
    other = towns.add_visitor("Moss", towns.ann.at(0, 1))
    towns.carrier.hear_terms("any work?")
    other.player.type("yes")
    towns.run(10)
    assert not towns.ann.sent(Lift)


@pytest.mark.parametrize(("chance", "offers"), [(0, False), (1, True)])
def test_with_no_model_chance_picks_the_moment(found, chance, offers):
    assert bool(found(chance=chance).carrier.hear_terms("Good day")) is offers


def test_one_who_said_no_is_not_pestered_but_may_ask(found):
    carrier = found(chance=1).carrier
    carrier.hear_terms("Good day")
    carrier.reply_to("no")
    assert not carrier.hear_terms("Fine weather")
    assert carrier.hear_terms("any work?")


def test_the_model_picks_the_moment_and_not_the_terms(found):
    answer = {"say": "Take this to Yew.", "choice": "ask_favour", "reward": 5000}
    towns = found(model=lambda prompt, purpose: json.dumps(answer))
    assert towns.carrier.take_on("Good day")[0] == Errand("Bob", "Minoc", REWARD)


def test_cooldowns_and_the_carry_limit(found):
    towns = found(giver_cooldown=500, player_cooldown=200, carry_limit=2)
    cara, dora = towns.settle("Cara", BRITAIN, dy=20), towns.settle("Dora", BRITAIN, dy=-20)
    for name, dy in (("Eric", 20), ("Finn", -20)):
        towns.settle(name, MINOC, dy)
    towns.ann.give("book")
    moss = Carrier.of(towns.add_visitor("Moss", towns.ann.at(0, 1)))

    def gets_one(giver):
        towns.meet(giver)
        return bool(towns.carrier.take_on()[1])

    assert gets_one(towns.ann)
    assert not gets_one(cara)
    towns.run(200)
    assert not moss.hear_terms("any work?")
    assert gets_one(cara)
    towns.run(300)
    assert not gets_one(dora)
    assert moss.take_on()[1]


def test_no_offer_is_made_that_could_not_be_paid(found):
    towns = found(least_reward=600, most_reward=600, **NO_COOLDOWNS)
    towns.ann.give("book")
    moss = Carrier.of(towns.add_visitor("Moss", towns.ann.at(0, 1)))
    assert towns.carrier.take_on()[1]
    assert not moss.hear_terms("any work?")
    gold = towns.wren.give("gold", 200)
    towns.meet(towns.bob)
    towns.carrier.put(gold.serial, towns.bob.me.serial, 200)
    towns.carrier.accept()
    assert moss.take_on()[1]


def silence_minoc(towns):
    towns.societies["Minoc"].archive.close()
    towns.run(200)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda towns: towns.log_out(towns.bob),
        lambda towns: towns.go(towns.bob, Place(1500, 1000)),
        lambda towns: death.die(towns.bob.realm, towns.bob.me),
        silence_minoc,
    ],
    ids=["logged out", "travelling", "dead", "its process is down"],
)
def test_there_is_no_offer_with_nobody_to_send_to(towns, mishap):
    towns.settle("Cara", BRITAIN, dy=20)
    mishap(towns)
    towns.run(2)
    assert "nothing to send" in towns.carrier.reply_to("any work?")


def test_a_character_alone_leaves_its_trades_and_its_things_alone():
    village = Village(towns=[BRITAIN])
    ann = village.add(Persona("Ann", town="Britain"), Place(1001, 1000), STACK)
    carrier = Carrier.of(village.visitor)
    carrier.put(village.visitor.give("book").serial, ann.me.serial)
    assert not carrier.hear_terms("any work?")
    assert carrier.window
    ann.play("instincts: [{name: try, once: true, do: [mind_parcels]}]")
    ann.run(1)
    assert "does no favours" in ann.events_of(Entry)[-1].cause


# The window


def cancel(towns, member):
    towns.carrier.cancel()


def stall(towns, member):
    towns.run(35)


def walk_off(towns, member):
    towns.wren.player.walk(Direction.EAST, tiles=4)


def add_junk(towns, member):
    towns.carrier.put(towns.wren.give("apple").serial, member.me.serial)
    towns.carrier.accept()


@pytest.mark.parametrize("trick", [cancel, stall, walk_off, add_junk])
def test_a_spoiled_trade_changes_nothing_and_can_be_tried_again(towns, trick):
    carrier = towns.carrier

    def spoil(member):
        towns.run_until(carrier.offered)
        trick(towns, member)
        towns.run(5)
        assert not carrier.window
        assert (purse(member), member.count("apple")) == (UNTOUCHED, 0)
        towns.meet(member)

    carrier.hear_terms("any work?")
    carrier.say("yes")
    spoil(towns.ann)
    parcel = fetch(towns)
    carrier.say("Hello")
    spoil(towns.bob)
    assert carrier.deliver(parcel, towns.bob.me.serial, "Your parcel!") == REWARD


@pytest.mark.parametrize("after", [0.01, 0.06, 0.12, 0.7, 5])
def test_stopping_at_any_moment_leaves_no_window_open_and_the_favour_whole(towns, after):
    parcel, bob = fetch(towns), towns.bob
    towns.carrier.say("Hello")
    towns.run_until(lambda: bob.sent(Lift))
    towns.run(after)
    bob.core.stop()
    towns.run(5)
    assert (purse(bob), towns.carrier.window) == (UNTOUCHED, None)
    bob.core.go()
    assert towns.carrier.deliver(parcel, bob.me.serial) == REWARD


def test_another_players_window_does_not_hold_up_a_parcel(towns):
    moss = towns.add_visitor("Moss", towns.ann.at(0, 1))
    towns.carrier.hear_terms("any work?")
    Carrier.of(moss).put(moss.give("apple").serial, towns.ann.me.serial)
    towns.carrier.say("yes")
    towns.carrier.accept()
    assert (len(towns.carrier.books()), moss.count("apple")) == (1, 1)


def test_ticking_the_box_with_no_parcel_earns_nothing(towns):
    fetch(towns)
    towns.carrier.say("Hello")
    towns.run_until(towns.carrier.offered)
    towns.run(3)
    towns.carrier.send(MarkTrade(towns.carrier.window.mine, True))
    towns.run(40)
    assert purse(towns.bob) == UNTOUCHED
    assert not towns.carrier.window


def test_on_a_shard_that_lets_the_parcel_be_taken_back_out_it_earns_nothing(towns):
    parcel, carrier = fetch(towns), towns.carrier
    carrier.put(parcel, towns.bob.me.serial)
    towns.run_until(lambda: carrier.window.they_accept)
    towns.wren.realm.articles[carrier.window.mine].state(belongings.Keeper).refuses = lambda _: None
    for packet in (Lift(parcel), Drop(parcel, towns.wren.me.backpack.serial)):
        carrier.send(packet)
    carrier.send(MarkTrade(carrier.window.mine, True))
    towns.run(40)
    assert (purse(towns.bob), towns.wren.count("book")) == (UNTOUCHED, 1)


@pytest.mark.parametrize("greeting", ["Hello", None])
def test_a_look_alike_is_declined(towns, greeting):
    fetch(towns)
    fake = towns.wren.give("book").serial
    assert towns.carrier.deliver(fake, towns.bob.me.serial, greeting) == 0
    assert (purse(towns.bob), towns.wren.count("book")) == (UNTOUCHED, 2)


def test_a_payer_robbed_of_the_parcel_before_it_has_looked_does_not_pay_again(towns):
    parcel, bob = fetch(towns), towns.bob
    book = bob.realm.articles[parcel]
    towns.carrier.put(parcel, bob.me.serial)
    towns.run_until(lambda: towns.carrier.window.they_accept)
    towns.carrier.send(MarkTrade(towns.carrier.window.mine, True))
    towns.run_until(lambda: book.root is bob.me)
    belongings.take_out(bob.realm, book)
    belongings.give(bob.realm, towns.wren.me, book)
    towns.run(5)
    assert towns.carrier.deliver(parcel, bob.me.serial) == 0
    assert towns.wren.count("gold") == REWARD


# The far end


@pytest.mark.parametrize(
    "mishap",
    [lambda towns: towns.log_out(towns.bob), lambda towns: towns.go(towns.bob, Place(1500, 1000))],
    ids=["replaced", "away"],
)
def test_a_neighbour_takes_it_in_only_when_the_recipient_cannot(towns, mishap):
    parcel, eric = fetch(towns), towns.settle("Eric", MINOC, dy=20)
    towns.meet(eric)
    assert towns.carrier.deliver(parcel, eric.me.serial) == 0
    mishap(towns)
    assert towns.carrier.deliver(parcel, eric.me.serial, "Good day") == REWARD
    assert (purse(eric), towns.regard(eric, towns.wren)) == (PAID, 15)


def test_a_late_parcel_is_taken_back_for_nothing(found):
    towns = found(expires_after=100)
    parcel = fetch(towns)
    towns.run(100)
    assert towns.carrier.deliver(parcel, towns.bob.me.serial) == 0
    assert (purse(towns.bob), towns.praise(MINOC)) == ([1000, 2, 1, 1], [])


def test_an_erased_person_has_no_favours(towns):
    fetch(towns)
    favours, wren = towns.societies["Minoc"].favours, Person(towns.wren.me.serial, "Wren")

    def about():
        return favours.archive.do(lambda db: favours.about(db, wren)).result()

    assert favours.archive.do(favours.people).result() == [wren]
    assert about() == ["A parcel from Ann for Bob in Minoc, for 60 gold: carried"]
    favours.archive.do(lambda db: favours.erase(db, wren)).result()
    assert about() == []

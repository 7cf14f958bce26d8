"""The boards by themselves. tests/behaviors/test_rumours.py feeds them from a shard."""

from random import Random

import pytest

from uoplugin.api.life import Person, RumourKind
from uoplugin.life.archive import Archive
from uoplugin.life.rumours.boards import MOST_OF_ONE_PERSON, Rumours

ANN, BOB, CAT = Person(1, "Ann"), Person(2, "Bob"), Person(3, "Cat")
HEARSAY, DEATH, PRAISE = RumourKind.HEARSAY, RumourKind.DEATH, RumourKind.PRAISE


class Clock:
    now = 0.0


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def opened(tmp_path, clock):
    """Each call opens the same file, as a restart or another process would."""
    archives = []

    def open_(threaded=False):
        archives.append(Archive(tmp_path / "town.db", lambda: clock.now, threaded=threaded))
        return Rumours(archives[-1])

    yield open_
    for archive in archives:
        archive.close()


@pytest.fixture
def rumours(clock):
    archive = Archive(None, lambda: clock.now, threaded=False)
    yield Rumours(archive)
    archive.close()


def texts(rumours, town):
    return [each.text for each in rumours.board(town).result()]


def told(rumours, town, listener, teller=None):
    rumour = rumours.news(town, listener, teller).result()
    return rumour and rumour.text


def travel(rumours, origin, goal, traveller="Greta"):
    rumours.set_out(traveller, origin).result()
    return [each.text for each in rumours.arrive(traveller, goal).result()]


def test_two_processes_post_a_line_once(opened):
    both, seen = [opened(threaded=True), opened(threaded=True)], []
    for rumours in both:
        rumours.watchers.append(seen.append)
    for rumours, words in zip(both, ["Orcs hold the pass", "ORCS hold the pass!"], strict=True):
        rumours.quote("Yew", ANN, words)
    for rumours in both:
        rumours.archive.close()
    assert len(texts(opened(), "Yew")) == len(seen) == 1


def test_one_noisy_player_displaces_nobody(rumours):
    rumours.post("Yew", DEATH, "Cat has died.", CAT)
    rumours.post("Yew", HEARSAY, "wolves", BOB)
    for number in range(100):
        rumours.post("Yew", HEARSAY, f"noise {number}", ANN)
    assert texts(rumours, "Yew") == ["Cat has died.", "noise 99", "noise 98", "noise 97", "wolves"]


def test_a_crowd_does_not_bury_a_death(rumours):
    rumours.post("Yew", DEATH, "Cat has died.", CAT)
    for serial in range(10, 110):
        rumours.post("Yew", HEARSAY, "noise", Person(serial, "Somebody"))
    assert texts(rumours, "Yew") == ["Cat has died.", *["noise"] * HEARSAY.room]


def test_a_flood_is_not_written_down(rumours, clock):
    seen = []
    rumours.watchers.append(seen.append)
    for second in range(40):
        clock.now = second
        rumours.quote("Yew", ANN, f"line {second}")
    assert [each.born for each in seen] == [0, 1, 2, 30, 31, 32]


def test_a_report_that_names_the_foe_replaces_one_that_does_not(rumours):
    for text, foe in [("died", None), ("died fighting Bob", BOB), ("died", None)]:
        rumours.post("Yew", DEATH, text, CAT, topic="died", foe=foe)
    assert texts(rumours, "Yew") == ["died fighting Bob"]


@pytest.mark.parametrize(("here", "there"), [("Yew", "Cove"), ("Cove", "Yew")])
def test_a_fuller_report_reaches_another_town_only_by_a_trip(rumours, here, there):
    rumours.post("Yew", DEATH, "died", CAT, topic="died")
    travel(rumours, "Yew", "Cove")
    for _ in range(2):
        rumours.post(here, DEATH, "died fighting Bob", CAT, topic="died", foe=BOB)
    assert (texts(rumours, here), texts(rumours, there)) == (["died fighting Bob"], ["died"])
    assert travel(rumours, there, here) == []
    assert travel(rumours, here, there) == texts(rumours, there) == ["died fighting Bob"]
    assert rumours.board(there).result()[0].origin == here


def test_a_fuller_report_does_not_catch_up_with_a_traveller(rumours):
    rumours.post("Yew", DEATH, "died", CAT, topic="died")
    rumours.set_out("Greta", "Yew")
    rumours.post("Yew", DEATH, "died fighting Bob", CAT, topic="died", foe=BOB)
    rumours.arrive("Greta", "Cove")
    assert (texts(rumours, "Yew"), texts(rumours, "Cove")) == (["died fighting Bob"], ["died"])


def test_only_what_was_up_at_the_departure_is_delivered_even_after_a_restart(opened):
    rumours = opened()
    rumours.post("Yew", HEARSAY, "early", ANN)
    rumours.set_out("Greta", "Yew")
    rumours.post("Yew", HEARSAY, "late", ANN)
    assert texts(rumours, "Cove") == []
    rumours.archive.close()

    rumours, seen = opened(), []
    rumours.watchers.append(seen.append)
    rumours.arrive("Greta", "Cove")
    rumours.arrive("Greta", "Minoc")
    assert [(each.town, each.carrier, each.telling) for each in seen] == [
        ("Cove", "Greta", 'Word from Yew: Ann said "early"')
    ]


def test_a_rumour_goes_onward_but_never_back(rumours):
    rumours.post("Yew", HEARSAY, "wolves", BOB)
    assert travel(rumours, "Yew", "Cove") == ["wolves"]
    for serial in range(10, 10 + HEARSAY.room):
        rumours.post("Yew", HEARSAY, "noise", Person(serial, "Somebody"))
    assert "wolves" not in texts(rumours, "Yew")
    assert travel(rumours, "Cove", "Yew") == []
    assert travel(rumours, "Cove", "Minoc") == ["wolves"]
    assert rumours.board("Minoc").result()[0].origin == "Yew"


def test_travel_does_not_lengthen_its_life(rumours, clock):
    rumours.post("Yew", HEARSAY, "wolves", BOB)
    clock.now = HEARSAY.lifetime - 1
    assert travel(rumours, "Yew", "Cove") == ["wolves"]
    rumours.set_out("Greta", "Cove")
    clock.now += 1
    assert texts(rumours, "Yew") == texts(rumours, "Cove") == []
    assert rumours.arrive("Greta", "Minoc").result() == []


def test_praise_posted_in_both_towns_is_not_doubled_by_a_traveller(rumours):
    for town in ("Yew", "Cove"):
        rumours.post(town, PRAISE, "Ann carried a parcel.", ANN)
    assert travel(rumours, "Yew", "Cove") == []


def test_news_goes_round_the_board_and_is_never_the_same_twice_running(rumours):
    rumours.post("Yew", HEARSAY, "wolves", BOB)
    assert [told(rumours, "Yew", ANN) for _ in range(2)] == ["wolves", None]
    rumours.post("Yew", DEATH, "died", CAT)
    rumours.post("Yew", HEARSAY, "bears", BOB)
    assert [told(rumours, "Yew", ANN) for _ in range(4)] == ["died", "bears", "wolves", "died"]


def test_nobody_is_told_their_own_words_but_they_hear_their_praise(rumours):
    rumours.post("Yew", HEARSAY, "wolves", ANN)
    rumours.post("Yew", DEATH, "died", CAT)
    assert told(rumours, "Yew", ANN, teller=CAT) is None
    rumours.post("Yew", PRAISE, "well done", ANN)
    assert told(rumours, "Yew", ANN, teller=CAT) == "well done"


def test_long_hearsay_stays_one_line_within_its_quotation_marks(rumours):
    words = "the miller keeps gold under his floor and " * 3
    telling = rumours.post("Yew", HEARSAY, words, Person(9, "[kill")).result().telling
    assert telling.startswith('Word in town: somebody said "the miller')
    assert telling.endswith('..."')
    assert len(telling) <= 128


def test_erasing_a_person_erases_what_they_said_and_what_was_said_of_them(rumours):
    rumours.post("Yew", HEARSAY, "wolves", ANN)
    rumours.post("Yew", HEARSAY, "ANN stole my horse", BOB)
    rumours.post("Yew", HEARSAY, "Anna did not", BOB)
    rumours.set_out("Greta", "Yew")
    assert told(rumours, "Yew", ANN) == "Anna did not"
    assert len(rumours.archive.do(lambda db: rumours.about(db, ANN)).result()) == 2

    rumours.archive.do(lambda db: rumours.erase(db, ANN)).result()
    rumours.arrive("Greta", "Cove")
    assert texts(rumours, "Yew") == texts(rumours, "Cove") == ["Anna did not"]
    assert told(rumours, "Yew", ANN) == "Anna did not"


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_the_boards_keep_their_caps_and_nothing_goes_up_twice(
    rumours, clock, seed
):
    chance, towns, seen = Random(seed), ["Yew", "Cove", "Minoc"], []
    rumours.watchers.append(lambda rumour: seen.append((rumour.town, rumour.text)))
    for number in range(400):
        clock.now += chance.uniform(0, 200)
        town, person = chance.choice(towns), Person(chance.randint(1, 6), "Somebody")
        if chance.random() < 0.8:
            rumours.post(town, chance.choice([HEARSAY, DEATH]), str(number), person)
        else:
            chance.choice([rumours.set_out, rumours.arrive])(chance.choice("ab"), town).result()
        for kind in (HEARSAY, DEATH):
            about = [each.about for each in rumours.board(town).result() if each.kind is kind]
            assert len(about) <= kind.room
            assert about.count(person) <= MOST_OF_ONE_PERSON
    assert len(seen) == len(set(seen)) > 320

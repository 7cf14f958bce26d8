import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.town.gallery import Gallery
from uoplugin.town.web import lookout


@pytest.fixture
def gallery(tmp_path):
    with closing(Gallery(tmp_path)) as gallery:
        yield gallery


def ask(gallery, path, method="GET", **headers):
    with closing(HTTPConnection(gallery.url.removeprefix("http://"))) as connection:
        connection.request(method, f"/api/{path}", headers=headers)
        answer = connection.getresponse()
        return answer.status, json.load(answer)


def kinds(view):
    return {figure["name"]: figure["kind"] for figure in view["figures"]}


def test_it_shows_one_town_with_its_ground_and_whoever_is_seen_there(gallery):
    gallery.say("Hail")
    _, ash = ask(gallery, "state")
    assert kinds(ash).items() >= {("Marta", "townsperson"), ("Wren", "player"), ("Mira", "other")}
    assert "Pippa" not in kinds(ash)
    ground = ash["ground"]
    assert ground["rows"][800 - ground["y"]][1120 - ground["x"] - 1 :].startswith(".###")
    _, elm = ask(gallery, "state?who=Pippa")
    assert (elm["town"], elm["character"]["calling"]) == ("Elm", "baker of Elm")
    assert sum(leg["is_now"] for leg in elm["character"]["plan"]) == 1


def test_a_line_is_told_once_and_only_after_the_number(gallery):
    gallery.say("Marta, who are you?")
    _, heard = ask(gallery, "happenings")
    (question,) = (each for each in heard if each["line"]["name"] == "Wren")
    _, later = ask(gallery, f"happenings?after={question['number']}")
    assert {each["line"]["name"] for each in later} == {"Marta"}


def test_what_was_said_before_somebody_was_forgotten_is_served_no_more(gallery):
    gallery.say("Marta, my cat is Zanzibar")
    assert "Zanzibar" in str(ask(gallery, "happenings"))
    with gallery.paused() as town:
        town.society.dossiers.forget("Wren").result()
    assert "Zanzibar" not in str(ask(gallery, "happenings"))


def test_what_is_said_afterwards_is_kept_though_nobody_was_looking(gallery):
    gallery.say("Marta, my cat is Zanzibar")
    with gallery.paused() as town:
        town.run(10)
        town.society.dossiers.forget("Wren").result()
        town.run(10)
    gallery.say("Marta, my dog is Biscuit")
    heard = str(ask(gallery, "happenings"))
    assert "Biscuit" in heard and "Zanzibar" not in heard


def test_unknown_names_and_far_places_are_no_error(gallery):
    status, view = ask(gallery, "state?town=Atlantis&who=Nobody&x=60000&y=-5")
    assert (status, view["town"], view["character"], view["figures"]) == (200, "Ash", None, [])
    assert ask(gallery, "state?x=east")[0] == 422


def test_it_is_behind_the_door_and_nothing_acts(gallery):
    assert ask(gallery, "state", Origin="http://127.0.0.1:1")[0] == 403
    assert ask(gallery, "state", Host="example.invalid")[0] == 403
    _, description = ask(gallery, "openapi.json")
    assert {method for route in description["paths"].values() for method in route} == {"get"}


def test_the_towns_thread_is_asked_nothing_unwatched_and_once_for_many_viewers(
    gallery, monkeypatch
):
    monkeypatch.setattr(lookout, "LOOK_EVERY", 600)
    gallery.say("Hail")
    assert gallery.jobs_run == len(gallery.jobs) == 0
    for _ in range(20):
        assert ask(gallery, "state")[0] == 200
    with gallery.paused():
        assert gallery.jobs_run == 3


def test_a_stalled_town_is_reported(gallery, monkeypatch):
    monkeypatch.setattr(lookout, "PATIENCE", 0.05)
    with gallery.paused():
        status, refusal = ask(gallery, "state")
    assert (status, refusal["error"]) == (503, "The town does not answer.")

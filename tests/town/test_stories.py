"""Whole stories, through the director, the shipped stack and hooks, and a player's client."""

import json
from contextlib import ExitStack, closing

import pytest

from uoplugin.home.folders import Home
from uoplugin.life.muse import Purpose, Silence
from uoplugin.life.rumours.rumour import RumourKind
from uoplugin.practice.countryside import LANDMARKS
from uoplugin.town.demo.visitor import Visitor
from uoplugin.town.file_reader import load_town
from uoplugin.town.simulation import SimulatedTown

TOWNS = """
shard: 127.0.0.1:2593
day: 12m
mind: {base_url: "http://127.0.0.1:1/v1", model: scripted, allow: [speech]}
towns:
  - name: Ash
    centre: [1135, 815]
    radius: 15
    journeys: 0
    cast: [{name: Marta, trade: scribe}, {name: Hugh, trade: farmer}]
  - name: Elm
    centre: [1170, 875]
    radius: 14
    journeys: 0
    cast: [{name: Pippa, trade: baker}]
"""
TALE = "I saw a white stag drinking in the graveyard."


@pytest.fixture
def open_town(tmp_path):
    def open_town(model=None):
        (tmp_path / "town.yaml").write_text(TOWNS)
        home = Home(tmp_path / "home")
        file = load_town(tmp_path / "town.yaml", home)
        town = SimulatedTown(file, home, memory=file.memory, model=model)
        cleanup.enter_context(closing(town))
        town.run(5)
        return town

    with ExitStack() as cleanup:
        yield open_town


def arrive(town, name, landmark):
    return Visitor(town.add_visitor(name, LANDMARKS[landmark]))


def speak(town, visitor, name, text):
    character = town.venue.characters[name]
    assert visitor.walk_up_to(character)
    return " ".join(visitor.say(f"{name}, {text}", character))


def board(town, name, kind):
    return [each for each in town.society.rumours.board(name).result() if each.kind is kind]


def member(town, name):
    return next(each for each in town.director.members if each.persona.name == name)


def take_a_favour(town, visitor):
    assert "Pippa" in speak(town, visitor, "Marta", "any work for me?")
    visitor.arena.player.type("yes")
    visitor.accept_trade()
    assert visitor.arena.count("book") == 1
    town.run(5)
    (parcel,) = visitor.me.backpack.contents
    return parcel.serial


def test_a_player_gets_a_line_and_a_gesture_and_is_remembered_after_a_restart(open_town):
    prompts = []

    def model(prompt, purpose):
        if purpose is not Purpose.REPLY:
            return ""
        prompts.append(repr(prompt))
        return json.dumps({"say": "A fine name for a mule.", "gesture": "bow", "give": "gold"})

    town = open_town(model)
    wren = arrive(town, "Wren", "town")
    answer = speak(town, wren, "Marta", "my mule is called Biscuit.")
    assert "A fine name for a mule." in answer
    assert "*bows*" in answer
    assert wren.arena.count("gold") == 0

    town.restart()
    town.run(5)
    speak(town, wren, "Marta", "do you know me?")
    speak(town, wren, "Hugh", "do you know me?")
    _, martas, hughs = prompts
    assert "Biscuit" in martas
    assert "Biscuit" not in hughs


def test_a_rumour_is_heard_in_another_town_only_after_a_trip(open_town):
    town = open_town()
    wren, corin = arrive(town, "Wren", "town"), arrive(town, "Corin", "hamlet")
    wren.arena.player.type(TALE)
    town.run(30)
    assert [each.text for each in board(town, "Ash", RumourKind.HEARSAY)] == [TALE]

    hugh = member(town, "Hugh")
    hugh.life.day.set_out(town.society.towns["Elm"])
    assert TALE not in speak(town, corin, "Pippa", "what news?")
    assert hugh.life.day.bound_for
    assert board(town, "Elm", RumourKind.HEARSAY) == []

    town.run_until(lambda: not hugh.life.day.bound_for, 120)
    news = speak(town, corin, "Pippa", "what news?")
    assert f'Word from Ash: Wren said "{TALE}"' in news


def test_a_player_who_walks_on_is_noticed_in_the_next_town_too(open_town):
    town = open_town()
    wren = arrive(town, "Wren", "town")
    town.run(10)
    wren.walk_to(LANDMARKS["hamlet"])
    town.run(10)
    for name in "Ash", "Elm":
        arrivals = [each.text for each in board(town, name, RumourKind.ARRIVAL)]
        assert arrivals == [f"Wren has come to {name}."]


def test_a_favour_runs_from_offer_to_praise_through_a_restart(open_town):
    town = open_town()
    wren, pippa = arrive(town, "Wren", "town"), town.venue.characters["Pippa"]
    parcel = take_a_favour(town, wren)

    town.restart()
    assert wren.walk_up_to(pippa)
    wren.hold_out(parcel, pippa)
    wren.accept_trade()
    town.run(10)
    reward = wren.arena.count("gold")
    assert reward >= town.file.favours.least_reward
    assert wren.arena.count("book") == 0
    for name in "Ash", "Elm":
        assert [each.about.name for each in board(town, name, RumourKind.PRAISE)] == ["Wren"]
    regards = {
        name: town.society.memories.regard(name, wren.me.serial)
        for name in ("Marta", "Pippa", "Hugh")
    }
    assert min(regards["Marta"], regards["Pippa"]) > regards["Hugh"]

    town.restart()
    town.run(5)
    speak(town, wren, "Pippa", "I have a parcel for you.")
    wren.accept_trade()
    assert wren.arena.count("gold") == reward
    assert "Wren carried" in speak(town, wren, "Marta", "what news?")


def test_with_the_model_down_the_town_lives_and_the_status_says_so(open_town):
    def model(prompt, purpose):
        raise Silence("nothing answers at that address")

    town = open_town(model)
    wren = arrive(town, "Wren", "town")
    start = {name: each.place for name, each in town.venue.characters.items()}
    assert speak(town, wren, "Marta", "who are you?")
    assert town.director.status().down == ("model: nothing answers at that address",)
    take_a_favour(town, wren)
    town.run(60)
    assert town.venue.characters["Hugh"].place != start["Hugh"]

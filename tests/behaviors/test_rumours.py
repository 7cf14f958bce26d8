"""What the shipped hook makes of a day in town."""

import pytest

from uoplugin.api import LineKind, Notoriety
from uoplugin.api.life import Persona, Town
from uoplugin.game.geometry import Direction, Place
from uoplugin.practice.shard import combat, death, speech, view, walking
from uoplugin.practice.shard.paperdolls import Renown
from uoplugin.practice.shard.species import SPECIES
from uoplugin.practice.village import Village
from uoplugin.protocol.from_shard.mobiles import Swing
from uoplugin.protocol.to_shard import DoubleClick

SQUARE, ROAD = Place(1100, 1000), Place(1200, 1000)
NOTICING = "{name: s, instincts: [{name: notice, when: new_face(), do: [look_over: it]}]}"
DRAGON = "I saw a dragon at the bridge"


@pytest.fixture
def village():
    village = Village(towns=[Town("Yew", SQUARE, 20)])
    for number, name in enumerate(["Ada", "Bea", "Cal"]):
        village.add(Persona(name=name), Place(SQUARE.x + number, SQUARE.y + 1))
    return village


@pytest.fixture
def ann(village):
    ann = village.add_visitor("Ann", SQUARE)
    village.run(2)
    return ann


def board(village):
    village.run(2)
    return [each.text for each in village.society.rumours.board("Yew").result()]


def poise(fighter, at):
    walking.teleport(fighter.realm, fighter.me, Place(at.place.x - 1, at.place.y))
    fighter.me.facing = Direction.EAST
    combat.set_war(fighter.realm, fighter.me, True)
    fighter.run(1)


@pytest.mark.parametrize("kind", [LineKind.SPEECH, LineKind.YELL])
def test_a_line_is_posted_once_however_many_hear_it(village, ann, kind, monkeypatch):
    rumours, quoted = village.society.rumours, []
    quote = rumours.quote
    monkeypatch.setattr(rumours, "quote", lambda *line: (quoted.append(line), quote(*line)))
    speech.say(ann.realm, ann.me, DRAGON, kind)
    assert (board(village), len(quoted)) == ([DRAGON], 1)


@pytest.mark.parametrize("kind", [LineKind.WHISPER, LineKind.GUILD, LineKind.EMOTE])
def test_what_is_not_said_aloud_stays_private(village, ann, kind):
    ada = village.cast[0]
    ann.me.state(speech.Standing).guild = ada.me.state(speech.Standing).guild = "guild"
    speech.say(ann.realm, ann.me, DRAGON, kind)
    assert board(village) == []
    assert ada.core.world.journal[-1].text == DRAGON


@pytest.mark.parametrize(
    "line", ["I am flesh and blood, stranger", "Show that you are here by walking north"]
)
def test_no_word_of_who_is_playing_is_repeated(village, ann, line):
    ann.say(ann.me, line)
    assert board(village) == []


def test_only_players_are_quoted(village, ann):
    speakers = [village.cast[0].me, ann.spawn(SPECIES["banker"], 2), ann.spawn(SPECIES["dog"], 3)]
    village.run(2)
    for speaker in speakers:
        ann.say(speaker, DRAGON)
    assert board(village) == []


def test_what_is_said_on_the_road_is_no_towns_news(village):
    village.add(Persona(name="Dot"), ROAD)
    bob = village.add_visitor("Bob", ROAD)
    bob.say(bob.me, DRAGON)
    assert board(village) == []


def test_a_death_blames_nobody_who_merely_stood_by(village, ann):
    poise(village.add_visitor("Bob", SQUARE), ann.me)
    death.die(ann.realm, ann.me)
    assert board(village) == ["Ann has died."]


def test_a_death_names_who_had_just_swung(village, ann):
    poise(bob := village.add_visitor("Bob", SQUARE), ann.me)
    view.swing(bob.realm, bob.me, ann.me)
    death.die(ann.realm, ann.me)
    assert board(village) == ["Ann has died in a fight with Bob."]


def test_a_fighters_own_swing_names_her_where_the_others_saw_nobody(village, ann):
    cal, orc = village.cast[-1], ann.spawn(SPECIES["orc"], 9, 9)
    cal.me.send(Swing(cal.me.serial, orc.serial))
    death.die(ann.realm, orc)
    assert board(village) == ["An orc was slain in a fight with Cal."]


def test_one_of_the_cast_dies_once_though_all_report_it(village):
    ada = village.cast[0]
    village.run(2)
    death.die(ada.realm, ada.me)
    assert board(village) == ["Ada has died."]


def test_monsters_are_news_once_for_each_kind_and_animals_never(village, ann):
    for kind in ("zombie", "zombie", "sheep"):
        creature = ann.spawn(SPECIES[kind], 9, 9)
        creature.name = "buy my gold"
        ann.catch_up()
        death.die(ann.realm, creature)
    assert board(village) == ["A zombie was slain."]


def test_one_of_a_crowd_looks_a_player_over_and_the_town_hears_of_it(village):
    for member in village.cast:
        member.play(NOTICING)
    ann = village.add_visitor("Ann", SQUARE)
    ann.me.state(Renown).heading = "The Dread Lady {name}, Adept Mage"
    ann.me.notoriety = Notoriety.MURDERER
    ann.wield("axe"), ann.wield("plate chest")
    view.appeared(ann.realm, ann.me)
    ann.spawn(SPECIES["banker"], 2)
    village.run(10)
    assert board(village) == [
        "The Dread Lady Ann, Adept Mage, a murderer, was seen in plate armour with an axe.",
        "Ann has come to Yew.",
    ]
    clicks = [each.packet for member in village.cast for each in member.sent(DoubleClick, "notice")]
    assert clicks == [DoubleClick(ann.me.serial)]


def test_a_plain_visitor_is_only_an_arrival(village):
    village.cast[0].play(NOTICING)
    village.add_visitor("Ann", SQUARE)
    village.run(5)
    assert board(village) == ["Ann has come to Yew."]

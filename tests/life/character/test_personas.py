from collections import Counter
from contextlib import closing
from dataclasses import fields, replace

import pytest

from uoplugin.game.bodies import body_name
from uoplugin.life.archive import Archive
from uoplugin.life.character import persona_dice
from uoplugin.life.character.persona import Kind, Persona, Role, Sex
from uoplugin.life.character.persona_tables import trades
from uoplugin.life.character.personas import Personas
from uoplugin.protocol.to_shard import CHARACTER_NAME

BAKER = Role("yew/baker/1", trade="baker", town="Yew")
ADA = Role("ada", name="Ada", trade="baker", voice="merry")


@pytest.fixture
def restart(tmp_path):
    """Each call opens the archive afresh."""

    def run(job):
        with closing(Archive(tmp_path / "town.db", lambda: 0.0, threaded=False)) as archive:
            return job(Personas(archive)).result()

    return run


@pytest.fixture
def cast(restart):
    return lambda *roles: list(restart(lambda personas: personas.cast(roles)).values())


@pytest.mark.parametrize("kind", Kind)
def test_whatever_is_left_out_is_rolled(cast, kind):
    [persona] = cast(Role("one", kind=kind, town="Yew"))
    assert all(getattr(persona, each.name) for each in fields(Persona))
    assert body_name(persona.body).endswith(f" {kind}") == (kind is not Kind.HUMAN)


@pytest.mark.parametrize("trade", trades())
def test_a_backstory_and_a_voice_fit_the_trade(cast, trade):
    [persona] = cast(Role("one", trade=trade))
    assert persona.backstory.startswith(tuple(trades()[trade]["pasts"].splitlines()))
    assert persona.voice in trades()[trade]["voices"]


@pytest.mark.parametrize("kind", [Kind.HUMAN, Kind.LIZARDMAN])
def test_3200_have_names_of_their_own_that_a_shard_takes(cast, kind):
    everyone = cast(*(Role(str(n), kind=kind, town=f"town {n % 16}") for n in range(3200)))
    assert len({each.name.lower() for each in everyone}) == 3200
    assert len({each.number for each in everyone}) == 3200
    assert all(CHARACTER_NAME.fullmatch(each.name) for each in everyone)


def test_neighbours_can_be_told_apart_by_their_given_names(cast):
    town = cast(*(Role(str(n), town="Yew") for n in range(60)))
    assert max(Counter(each.name.split()[0] for each in town).values()) == 1


def test_a_change_to_the_tables_changes_nobody(cast, monkeypatch):
    before = cast(BAKER, ADA)
    changed = {"baker": {**trades()["baker"], "pasts": "Is new."}}
    monkeypatch.setattr(persona_dice, "trades", lambda: changed)
    *after, newcomer = cast(BAKER, ADA, replace(BAKER, key="yew/baker/2"))
    assert after == before
    assert newcomer.backstory.startswith("Is new.")


def test_a_hand_edit_wins_for_as_long_as_it_is_there(cast):
    [before] = cast(ADA)
    [edited] = cast(replace(ADA, motive="To nap.", looks={"shirt": 33}))
    assert edited == replace(before, motive="To nap.", looks=replace(before.looks, shirt=33))
    assert cast(ADA) == [before]


def test_a_new_trade_brings_a_new_past_and_nothing_else(cast):
    [baker] = cast(ADA)
    [guard] = cast(replace(ADA, trade="guard"))
    assert guard.backstory.startswith(tuple(trades()["guard"]["pasts"].splitlines()))
    assert guard == replace(baker, trade="guard", backstory=guard.backstory, motive=guard.motive)
    assert cast(replace(ADA, trade=None)) == [guard]


def test_a_new_kind_brings_its_voice(cast):
    [human] = cast(ADA)
    [ogre] = cast(Role("ada", name="Ada", kind=Kind.OGRE))
    assert (ogre.name, ogre.number, ogre.voice, ogre.body) == ("Ada", human.number, "ogre", 1)
    assert ogre.trade != "baker"


def test_our_examples_do_not_contradict_the_owners_way_of_speaking(cast):
    assert cast(Role("ada", name="Ada", speech="In rhyme."))[0].examples == ()


def test_a_written_name_of_ours_gives_the_sex(cast):
    named = cast(*(Role(name, name=name) for name in ("Maud", "Hilda Pike", "Hugh", "Giles Ford")))
    assert [each.sex for each in named] == [Sex.FEMALE] * 2 + [Sex.MALE] * 2


def test_writing_the_name_of_somebody_rolled_takes_them_over(cast):
    [rolled] = cast(BAKER)
    newcomer, taken = cast(BAKER, Role(rolled.name.lower(), name=rolled.name, motive="To nap."))
    assert taken == replace(rolled, motive="To nap.")
    assert newcomer.name != rolled.name


def test_nobody_is_rolled_a_name_that_is_written(cast):
    name = persona_dice.roll_name(BAKER, (), ())
    rolled, written = cast(BAKER, Role(name.lower(), name=name))
    assert rolled.name != written.name == name


def test_the_town_where_it_was_found_stays_its_own(cast):
    cast(replace(ADA, found_in="Yew"))
    assert cast(replace(ADA, found_in="Minoc"))[0].town == "Yew"
    assert cast(replace(ADA, town="Cove"))[0].town == "Cove"


def test_one_that_the_owner_has_named_is_back_at_the_next_start(cast, restart):
    role = replace(ADA, town="Yew", motive="To nap.")
    (ada,) = cast(role)
    stand_in = restart(lambda personas: personas.succeed(role))
    assert (stand_in.name != ada.name, stand_in.trade, stand_in.town) == (True, "baker", "Yew")
    assert cast(role) == cast(role) == [ada]
    assert restart(lambda personas: personas.succeed(role)) == stand_in
    assert restart(lambda personas: personas.succeed(role)).name not in (ada.name, stand_in.name)
    assert cast(role) == [ada]


def test_a_successor_keeps_the_post_across_restarts(cast, restart):
    line = cast(BAKER)
    for _ in range(2):
        line.append(restart(lambda personas: personas.succeed(BAKER)))
        assert cast(BAKER) == line[-1:]
    assert len({each.name for each in line}) == len({each.number for each in line}) == 3
    assert {(each.trade, each.town) for each in line} == {("baker", "Yew")}

import re
from dataclasses import fields
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from referencing import Registry, Resource
from typer.testing import CliRunner

from uoplugin.cli import app
from uoplugin.errors import UserError
from uoplugin.game.geometry import Place, Spot
from uoplugin.game.items import graphics_of
from uoplugin.home.folders import Home
from uoplugin.home.schemas import SETTINGS, STACKS
from uoplugin.home.settings_schema import settings_schema
from uoplugin.home.town_schema import town_schema
from uoplugin.life.character.persona import Kind, Persona, Role
from uoplugin.life.character.persona_dice import roll_name
from uoplugin.life.days.towns import Moongate, Town
from uoplugin.life.favours.terms import FavourTerms
from uoplugin.town.file import PRACTICE_MAP, PartyPlan, TownFile
from uoplugin.town.file_reader import load_town
from uoplugin.town.limits import DirectorLimits

SHARD = "shard: 127.0.0.1:2593\n"
YEW = "towns: [{name: Yew}]\n"
MIND = "mind: {base_url: 'http://127.0.0.1:9/v1', model: m, api_key_env: KEY, allow: [speech]}\n"
WHOLE = f"""\
version: 1
{SHARD}{MIND}embeddings: small
accounts:
  name: folk_{{name}}_{{number}}
  password_file: password.txt
day: 90m
director: {{dormant_after: 0, logins_a_second: 2}}
favours:
  most_reward: 1,500
  chance: 25%
  parcels: book
towns:
  - name: Greywall
    facet: Felucca
    centre: [1135, 815]
    radius: 16
    places:
      The Banker: [1126, 810, 5]
      graveyard: [1210, 815]
    moongate: {{name: Yew, at: [1100, 800]}}
    population: 8
    trades: {{tavern keeper: 1}}
    cast:
      - {{name: Marta Quill, trade: scribe}}
      - Old-Tom
    parties:
      - name: the Watch
        goal: keep the dead quiet
        to: graveyard
        members: [marta quill, guard, guard]
  - name: Hollow
    center: [1110, 875]
    monsters: {{ratman: 2}}
"""


@pytest.fixture
def load(tmp_path):
    (tmp_path / "personas").mkdir()
    (tmp_path / "personas/old-tom.yaml").write_text("name: Old Tom\ntown: Cove")

    def run(source):
        (tmp_path / "town.yaml").write_text(source, encoding="utf-8")
        return load_town(tmp_path / "town.yaml", Home(tmp_path / "home"))

    return run


def problems(load, source):
    with pytest.raises(UserError) as error:
        load(source)
    return str(error.value)


def in_yew(keys):
    return f"{SHARD}towns:\n  - name: Yew\n" + "".join(f"    {k}\n" for k in keys.split("\n"))


def test_a_whole_file(load):
    file = load(WHOLE)
    greywall, hollow = file.towns
    places = {"bank": Spot(1126, 810, 5), "graveyard": Place(1210, 815)}
    gate = Moongate("Yew", Place(1100, 800))
    assert greywall.town == Town("Greywall", Place(1135, 815), 16, 0, places, gate)
    assert [(role.name, role.trade) for role in greywall.roles] == [
        ("Marta Quill", "scribe"),
        ("Old Tom", None),
        (None, "tavernkeeper"),
        *[(None, "guard")] * 2,
        *[(None, None)] * 3,
    ]
    assert {role.town for role in greywall.roles} == {"Greywall"}
    members = tuple(greywall.roles[index].key for index in (0, 3, 4))
    watch = PartyPlan(name="the Watch", members=members, goal="keep the dead quiet", to="graveyard")
    assert greywall.parties == (watch,)
    assert [role.kind for role in hollow.roles] == [Kind.RATMAN] * 2
    assert hollow.town.secluded
    assert len({role.key for role in file.roles}) == 10
    assert file.day == 5400
    assert file.director == DirectorLimits(dormant_after=0, logins_a_second=2)
    assert file.favours == FavourTerms(most_reward=1500, chance=0.25, parcels=graphics_of("book"))
    assert file.accounts.name_for(Persona("Old Tom", number=7)) == "folk_Old_Tom_7"
    assert (file.embeddings.base_url, file.embeddings.api_key_env) == (file.mind.base_url, "KEY")


def test_the_least_that_will_do(load, tmp_path):
    file = load(SHARD + YEW)
    assert (file.memory, file.lore, file.mind) == (tmp_path / "town.db", tmp_path / "lore", None)
    assert (len(file.roles), file.towns[0].town.moongate.name) == (10, "yew")
    assert load(f"{SHARD}{YEW}favours: no").favours is None


@pytest.mark.parametrize("word", ["Practice", "\uff50\uff52\uff41\uff43\uff54\uff49\uff43\uff45"])
def test_the_practice_map_is_known_in_any_letters(load, word):
    assert (
        load(f"shard: 127.0.0.1:2593\ngame_files: {word}\ntowns: [name: Yew]").game_files
        == PRACTICE_MAP
    )


def test_a_town_far_from_its_namesake_has_nothing_of_it(load):
    assert load(in_yew("centre: [4000, 4000]")).towns[0].town == Town("Yew", Place(4000, 4000))


def test_more_of_one_trade_leaves_the_others_their_roles(load):
    few = load(in_yew("trades: {guard: 1, baker: 2}\npopulation: 5")).roles
    more = load(in_yew("trades: {baker: 2, guard: 3}\npopulation: 9")).roles
    assert set(few) < set(more)


def test_the_mind_s_key_goes_to_no_other_address(load):
    file = load(f"{SHARD}{YEW}{MIND}embeddings: {{model: e, base_url: 'http://127.0.0.1:8/v1'}}")
    assert file.embeddings.api_key_env is None


def test_a_persona_may_be_the_homes_and_its_mistakes_are_its_own(load, tmp_path):
    folder = tmp_path / "home/personas"
    folder.mkdir(parents=True)
    (folder / "nell.yaml").write_text("trade: bard")
    assert load(in_yew("cast: nell")).roles == (Role("personas/nell", trade="bard", town="Yew"),)
    (folder / "nell.yaml").write_text("trade: bard\nname: Lady Nell")
    refusal = "shards refuse `Lady` in a character's name"
    assert problems(load, in_yew("cast: nell")) == f"{folder / 'nell.yaml'}:2: {refusal}"


@pytest.mark.parametrize("kind", Kind)
def test_a_rolled_name_may_be_written_in_the_cast(load, kind):
    names = {roll_name(Role(str(n), kind=kind), (), ()) for n in range(400)}
    cast = "".join(f"\n  - name: {name}" for name in names)
    assert {role.name for role in load(in_yew(f"cast:{cast}")).roles} == names


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (YEW, ":1: the file needs `shard`"),
        (SHARD, ":1: the file needs `towns`"),
        (f"{SHARD}towns: []", ":2: expected a list of towns"),
        (f"shrad: x\n{YEW}", ":1: unknown key `shrad`; did you mean `shard`?"),
        ("version: 2\nrealms: []", ":1: the file is version 2"),
        (f"{SHARD}{YEW}day: 5s", ":3: expected a day of 1m or more"),
        (f"{SHARD}{YEW}lore: tales", ":3: there is no folder"),
        (f"{SHARD}{YEW}client_version: new", ":3: 'new' is not a client version"),
        (SHARD + YEW + MIND.replace("speech", "give"), ":3: a town's model supplies words, so add"),
        (f"{SHARD}{YEW}mind: {{allow: speech}}", ":3: the mind needs a `model`"),
        (f"{SHARD}{YEW}accounts: {{name: folk}}", ":3: each character needs its own account"),
        (f"{SHARD}{YEW}accounts: {{name: 'a:{{name}}'}}", ":3: an account's name has up to 30"),
        (f"{SHARD}{YEW}favours: {{parcels: gold}}", "stacks, so one parcel"),
        (f"{SHARD}{YEW}favours: {{least_reward: 101}}", "more than `most_reward`"),
        (f"{SHARD}towns: [{{name: Nod}}]", ":2: `Nod` is none of Britannia's towns"),
        (f"{SHARD}towns: [{{centre: [1, 1]}}]", ":2: `name` is missing"),
        (f"{SHARD}towns:\n- name: Yew\n- name: YEW", ":4: `YEW` is already given on line 3"),
        (in_yew("trades: {gaurd: 1}"), ":4: unknown trade `gaurd`; did you mean `guard`?"),
        (in_yew("monsters: {human: 1}"), ":4: unknown kind `human`"),
        (in_yew("trades: {guard: 3}\npopulation: 2"), ":5: `population` counts everyone, and 3"),
        (in_yew("population: 5001"), ":4: expected a number from 0 to 5000"),
        (in_yew("trades: {guard: 5000, bard: 1}"), "limit of 5,000 characters"),
        (in_yew("journeys: 5"), ":4: expected a chance from 0 to 1"),
        (in_yew("places:\n  bank: [1, 1]\n  banker: [2, 2]"), ":6: `banker` is already given"),
        (in_yew("cast: [old-tim]"), ":4: unknown persona file `old-tim`; did you mean `old-tom`?"),
        (in_yew("cast:\n- old-tom\n- name: old tom"), ":6: `old tom` is already given on line 5"),
        (in_yew("cast: [{name: Tom Smith}]"), ":4: shards refuse `Smith`"),
        (in_yew("cast: [{name: Zoë}]"), ":4: expected a name of 2 to 16 letters"),
        (in_yew("parties: {name: P, members: [guard]}"), ":4: a party has 2 to 10 members"),
        (in_yew("parties: {name: P, members: [bard, bard], to: Yw}"), "did you mean `yew`?"),
        (in_yew("cast: old-tom\nparties: {name: P, members: [bard, Old Tim]}"), "mean `old tom`?"),
        (in_yew("cast: old-tom\nparties: {name: P, members: [Old Tom, old tom]}"), "in a party"),
    ],
)
def test_a_mistake_gives_one_message_with_its_line(load, source, message):
    [problem] = problems(load, source).splitlines()
    assert message in problem


@pytest.mark.parametrize(
    "source",
    [
        f"{SHARD}{YEW}password: hunter2",
        f"{SHARD}{YEW}accounts: {{password: hunter2}}",
        f"{SHARD}{YEW}accounts: {{password:hunter2}}",
        f"{SHARD}{YEW}accounts:\n\tpassword: hunter2",
        f"{SHARD}{YEW}accounts: hunter2",
        f"{SHARD}{YEW}mind: {{model: m, allow: hunter2}}",
        f"{SHARD}{YEW}embeddings: {{model: m, timeout: hunter2}}",
        f"shard: folk:hunter2@127.0.0.1\n{YEW}",
    ],
)
def test_a_secret_is_refused_and_not_repeated(load, source):
    assert "hunter2" not in problems(load, source)


def test_the_password_comes_from_the_environment_or_a_file(load, tmp_path, monkeypatch):
    monkeypatch.delenv("UOPLUGIN_PASSWORD", raising=False)
    with pytest.raises(UserError, match="UOPLUGIN_PASSWORD"):
        load(SHARD + YEW).accounts.password()
    monkeypatch.setenv("UOPLUGIN_PASSWORD", "one")
    assert load(SHARD + YEW).accounts.password() == "one"
    with pytest.raises(UserError, match=r"password_file` names cannot be read"):
        load(WHOLE).accounts.password()
    (tmp_path / "password.txt").write_bytes("two\r\n".encode("utf-16"))
    assert load(WHOLE).accounts.password() == "two"


def test_check_takes_towns_and_personas(load, tmp_path):
    def check(file):
        home = {"UOPLUGIN_HOME": str(tmp_path / "home")}
        result = CliRunner().invoke(app, ["check", str(tmp_path / file)], env=home)
        return result.exit_code, result.output.partition(": ")[2]

    load(WHOLE)
    assert check("town.yaml") == (0, "ok, 10 characters\n")
    assert check("personas/old-tom.yaml") == (0, "ok, 2 fields\n")
    (tmp_path / "nell.yaml").write_text("name: Nell\nvoice: mery")
    assert check("nell.yaml") == (1, "unknown voice `mery`; did you mean `merry`?\n")
    load(f"{SHARD}{YEW}stack: nothing")
    code, message = check("town.yaml")
    assert code == 1
    assert "its `stack` cannot be played" in message


def test_editors_know_the_same_keys():
    settings = Resource.from_contents(settings_schema(STACKS.name))
    schema = town_schema(SETTINGS.name)
    editor = Draft7Validator(schema, registry=Registry().with_resource(SETTINGS.name, settings))
    editor.validate(yaml.safe_load(WHOLE))
    assert not editor.is_valid(yaml.safe_load(in_yew("radios: 5")))
    assert not editor.is_valid(yaml.safe_load(in_yew("cast: [{voice: posh}]")))
    assert not editor.is_valid(yaml.safe_load(f"{SHARD}{YEW}mind: {{modle: m}}"))
    assert schema["properties"].keys() == {"version", *(f.name for f in fields(TownFile))} - {
        "path"
    }


@pytest.mark.parametrize(("key", "kind"), [("director", DirectorLimits), ("favours", FavourTerms)])
def test_every_limit_can_be_set(load, key, kind):
    offered = str(town_schema(SETTINGS.name)["properties"][key])
    for field in fields(kind):
        assert getattr(load(f"{SHARD}{YEW}{key}:\n  {field.name}:"), key) == kind()
        assert f"'{field.name}'" in offered


def test_the_examples_in_the_manual_are_right(load, tmp_path):
    def examples(page):
        text = (Path(__file__).parents[2] / "docs/towns" / page).read_text(encoding="utf-8")
        return re.findall(r"```yaml\n(version: 1.*?)```", text, re.DOTALL)

    [persona] = examples("personas.md")
    (tmp_path / "personas/old-tom.yaml").write_text(persona)
    assert [len(load(each).roles) for each in examples("file.md")] == [20, 35]

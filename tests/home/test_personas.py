import pytest
import yaml
from jsonschema import Draft7Validator

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.personas import find_role, persona_readers
from uoplugin.home.town_schema import persona_schema
from uoplugin.life.character.persona import Kind, Role, Sex
from uoplugin.rules.problems import Problems

TOM = """\
version: 1
name: Old Tom
sex: Male
trade: Tavern Keeper
traits: patient, fond of café gossip
backstory: |
  Came ashore.
  Stayed.
voice: salty
examples:
  - No more for you, matey.
looks: {beard: 0x203E}
motive:
"""


@pytest.fixture
def find(tmp_path):
    def run(source=None, wanted="Tom", file="tom.yaml", encoding="utf-8"):
        home = Home(tmp_path)
        home.personas.mkdir(exist_ok=True)
        if source is not None:
            (home.personas / file).write_bytes(source.encode(encoding))
        return find_role(home, wanted, "Ada", Sex.FEMALE, "Yew")

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(find, encoding):
    assert find(TOM.replace("\n", "\r\n"), encoding=encoding) == Role(
        "old tom",
        name="Old Tom",
        sex=Sex.MALE,
        trade="tavernkeeper",
        traits=("patient", "fond of café gossip"),
        backstory="Came ashore. Stayed.",
        voice="salty",
        examples=("No more for you, matey.",),
        looks={"beard": 0x203E},
        found_in="Yew",
    )


def test_the_name_and_sex_are_the_characters_unless_they_are_written(find):
    expected = Role("ada", name="Ada", sex=Sex.FEMALE, trade="rat catcher", found_in="Yew")
    assert find("trade: rat catcher") == expected


@pytest.mark.parametrize(
    ("wanted", "trade", "kind"),
    [("Baker", "baker", None), ("lich", None, Kind.LICH), ("anyone", None, None)],
)
def test_a_trade_or_a_kind_needs_no_file(find, wanted, trade, kind):
    role = find(wanted=wanted)
    assert (role.name, role.trade, role.kind) == ("Ada", trade, kind)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("name: Tom\ntrats: [shy]", "tom.yaml:2: unknown key `trats`; did you mean `traits`?"),
        ("kind: litch", "tom.yaml:1: unknown kind `litch`; did you mean `lich`?"),
        ("voice: posh", "expected plain, rustic, courtly, gruff, merry or salty"),
        ("kind: ogre\nvoice: merry", "has its own `voice`"),
        ("name: A\nname: B", "tom.yaml:2: `name` is already given on line 1"),
        (f"backstory: {'x' * 1001}", "up to 1000 characters"),
        (f"traits: {'a, ' * 8}a", "limit of 8"),
        ("examples:\n  - Hark: a pike", "tom.yaml:2: expected text"),
        ("looks: {skin: 5}", "a number from 1002 to 1058"),
        ("looks: {hair: 5}", "0x203B"),
        ("version: 2\nname: Tom", "upgrade"),
        ("", "the file is empty"),
        ("- Tom", "keys such as `name:`"),
    ],
)
def test_a_mistake_is_named(find, source, message):
    with pytest.raises(UserError) as error:
        find(source)
    assert message in str(error.value)


def test_a_file_that_is_not_found(find):
    with pytest.raises(UserError, match=r"rename `tom\.txt`"):
        find(TOM, file="tom.txt")
    with pytest.raises(UserError, match="did you mean `tom`"):
        find(TOM, wanted="tomm")
    with pytest.raises(UserError, match="unknown persona"):
        find(TOM, wanted="../personas/tom")


def test_editors_know_the_same_keys():
    schema = persona_schema()
    assert schema["properties"].keys() == {"version", *persona_readers(Problems(""))}
    assert Draft7Validator(schema).is_valid(yaml.safe_load(TOM))
    assert not Draft7Validator(schema).is_valid({"kind": "litch"})

"""An owner's lines.yaml."""

import re
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from tests.life.talkers import CHATS, Model, Square, texts
from tests.town.company import write_town
from uoplugin.api.life import Occasion, Persona, Town
from uoplugin.errors import UserError
from uoplugin.home.own_lines import doubtful_speakers, load_own_lines
from uoplugin.life.character.persona import Kind
from uoplugin.life.talk.phrases import Phrases

PAGE = Path(__file__).parents[3] / "docs/towns/lines.md"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "lines.yaml").write_bytes(text.encode(encoding))
        return load_own_lines(tmp_path / "lines.yaml")

    return load


def farewells(own, name="Ada", **persona):
    phrases = Phrases(Persona(name, **persona), SimpleNamespace(level=0), Random(1), own)
    return {phrases.line(Occasion.FAREWELL, name="Bob") for _ in range(12)}


def test_what_is_for_fewer_characters_wins(load):
    own = load(
        """
        replace:
          Old Tom: {farewell: Tschüss.}
          everyone: {farewell: ["Adieu, {name}.", Adieu.]}
          ogre: {farewell: Ugh.}
        add:
          Baker: {farewell: Eat well.}
        """.replace("\n", "\r\n"),
        "utf-16",
    )
    assert farewells(own) == {"Adieu, Bob.", "Adieu."}
    assert farewells(own, trade="baker") == {"Adieu, Bob.", "Adieu.", "Eat well."}
    assert farewells(own, kind=Kind.OGRE) == {"Ugh."}
    assert farewells(own, "Old Tom", trade="baker") == {"Tschüss."}


def test_the_example_in_the_manual_is_found_beside_a_towns_file(load, tmp_path):
    own = load(re.search("```yaml\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1])
    assert own.replace and own.add and write_town(tmp_path).lines == own


def test_a_topic_that_only_one_has_still_gets_an_answer(load):
    square = Square()
    square.society.own_lines = load("""
        replace:
          Ann: {chatter: {pike: {openers: Seen the pike?, answers: Not lately.}}}
          Cy: {remark: Hm.}
        """)
    square.member("Ann", 2, stack=CHATS)
    square.member("Cy", 3, stack=CHATS)
    assert square.happens(lambda: {"Seen the pike?", "Hm."} <= {*texts(square.heard())}, 900)


def test_what_is_never_to_be_repeated_is_no_rumour_and_no_models_line(load):
    yew = Town("Yew", Square().visitor.at())
    square = Square(towns=[yew], model=Model("Other Shard, you say?"))
    square.society.own_lines = load("never_repeat: other shard, zorrel")
    square.member("Ann", 2)
    (line,) = square.ask("The OTHER shard has more dragons")
    assert "Shard" not in line.text
    square.ask("The old mill has more dragons")
    board = square.society.rumours.board("Yew").result()
    assert [each.text for each in board] == ["The old mill has more dragons"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("farewel: Bye.", "farewell"),
        ("farewell: 'Bye, {nmae}.'", "unknown slot"),
        ("farewell: [Bye., 'Bye, {0}.']", "has a brace"),
        ("farewell: 'Bye, {name}.'", "no slot but {me}"),
        ("farewell: '[add dragon'", "begins with a mark"),
        ("farewell: I am a real person.", "claims that a person"),
        ("farewell: " + "la " * 50, "128 characters"),
        ("farewell: []", "from 1 to 200 lines"),
        ("bot: Never.", "cannot be changed"),
        ("favour_offer: Take this?", "must give {recipient}"),
        ("chatter: {rain: {openers: Rain.}}", "`answers` is missing"),
    ],
)
def test_a_mistake_is_named_with_its_line(load, table, cause):
    with pytest.raises(UserError) as raised:
        load(f"replace:\n  everyone:\n    {table}\n")
    assert cause in str(raised.value) and "lines.yaml:3" in str(raised.value)


def test_a_speaker_that_looks_like_a_slip_is_pointed_out(load):
    own = load("add: {bakers: {hail: Hi}, baker: {hail: Hi}, Old Tom: {hail: Hi}}")
    [doubt] = doubtful_speakers(own)
    assert "`bakers`" in doubt and "`baker`" in doubt

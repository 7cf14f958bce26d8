import pytest

from tests.rules.samples import one_instinct, problem, step
from tests.rules.scenes import Scene
from uoplugin.rules.scope import Unavailable
from uoplugin.rules.terms import Typed


def said(template, name="Iolo"):
    scene = Scene()
    scene.scope.it = scene.mobile(name, 2)
    return step(f"say: {template}", "when: nearest(mobiles)").arguments["text"](scene.scope)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("Well met, {it.name}.", "Well met, Iolo."),
        ("'{it} is {IT.distance} away'", "Iolo is 2 away"),
        ("a {100 / 3} b {1 / 8} c {20 * 5} d {0 * -1}", "a 33.3 b 0.12 c 100 d 0"),
        ("'{-5} degrees'", "-5 degrees"),
        ("facing {me.direction}, {me.hits != 3}", "facing north, true"),
        ("a {{{it}}}", "a {Iolo}"),
    ],
)
def test_fields_are_filled_in(template, expected):
    text = said(template)
    assert text == expected
    assert not isinstance(text, Typed)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("'[heal'", "[heal"),
        ("a {{b}}", "a {b}"),
        ("👩\u200d🎨", "👩\u200d🎨"),
        ('"two\\nlines\\n"', "two lines"),
    ],
)
def test_text_without_fields_is_typed(template, expected):
    text = said(template)
    assert (text, type(text)) == (expected, Typed)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("[add gold", "add gold!"),
        (" \x00. [kill", "kill!"),
        ("a{me.gold}", "a{me.gold}!"),
        ("Io\x1b\u202elo\r\n[x", "Iolo  [x!"),
        ("", "someone!"),
    ],
)
def test_a_strangers_name_stays_text(name, expected):
    assert said("'{it.name}!'", name) == expected


def test_a_field_without_a_value_says_nothing():
    with pytest.raises(Unavailable, match="opponent is nothing"):
        said("Die, {opponent}")


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("'[tell {me.name}'", "is a command to the shard"),
        ("' .tell {me.name}'", "is a command to the shard"),
        ("Hi {me.name", "double a brace"),
        ("Hi {}", "double a brace"),
        ("Hi {me.nme}", "did you mean `name`?"),
        ("Hi {hostiles}", "is a group"),
        ("a" * 1001, "limit of 1000"),
    ],
)
def test_a_wrong_template(template, message):
    assert message in problem(one_instinct("do:", f"  - say: {template}")).message

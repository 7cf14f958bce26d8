import re
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest

from uoplugin.life.character.persona import HUMAN_VOICES, Kind, Persona
from uoplugin.life.character.persona_tables import voices
from uoplugin.life.talk.own_lines import OwnLines
from uoplugin.life.talk.phrases import Occasion, Phrases
from uoplugin.reflexes.honesty import Honesty
from uoplugin.reflexes.waiting import Forbidden
from uoplugin.world.things import Line, LineKind
from uoplugin.world.world import World

NEEDED = {"recipient": "Hugh", "town": "Cove", "reward": 25}
every_voice = pytest.mark.parametrize("voice", voices())


def phrases(voice="plain", mood=0.0, **fields):
    speaker = {"voice": voice} if voice in HUMAN_VOICES else {"kind": Kind(voice)}
    return Phrases(
        Persona("Ada", **speaker, **fields), SimpleNamespace(level=mood), Random(1), OwnLines()
    )


def templates(voice):
    table = voices()[voice]
    chatter = (lines for topic in table["chatter"].values() for lines in topic.values())
    lines = "".join([*table["lines"].values(), *chatter]).splitlines()
    return [re.sub("^[+-] ", "", line) for line in lines]


def everything(voice):
    """All that a whole persona says, in every temper."""
    said = set()
    for mood in -1, 0, 1:
        stock = phrases(voice, mood, trade="baker", town="Yew", origin="Minoc")
        for _ in range(8):
            said |= {stock.line(each, name="Bob", sender="Nell", **NEEDED) for each in Occasion}
        for _ in range(100):
            topic, text = stock.opener(name="Bob")
            said |= {text, stock.answer(topic, name="Bob")}
    return said


@every_voice
@pytest.mark.parametrize("regard", [-1, 0, 1])
def test_a_bare_persona_has_a_line_for_every_occasion(voice, regard):
    stock = phrases(voice)
    said = [stock.line(each, regard, name="", **NEEDED) for each in Occasion for _ in range(5)]
    said += [stock.answer(stock.opener().topic) for _ in range(50)]
    assert all(re.fullmatch(r"[A-Z'].*[.!?]", line) for line in said)
    assert not [line for line in said if re.search(r"[{}]| [,.]|  ", line)]


@every_voice
def test_every_slot_in_the_tables_can_be_filled(voice):
    slots = {"name", "sender", "me", "home", "origin", "trade", "a_trade", "work", *NEEDED}
    assert set(re.findall(r"\{(.*?)\}", " ".join(templates(voice)))) <= {
        *slots,
        *voices()[voice].get("words", ()),
    }


@every_voice
def test_no_line_starts_with_a_strangers_words(voice):
    assert all(re.match(r"[A-Z']|\{(aye|oath)\}", line) for line in templates(voice))


@every_voice
def test_every_line_passes_the_honesty_rule_and_asks_nobody_who_is_playing(voice):
    honesty = Honesty(World())
    for text in sorted(everything(voice)):
        honesty.hear(heard(text))
        honesty.check(text, 0.0)
        honesty.check("Yes.", 0.0)


@every_voice
def test_the_answer_about_bots_is_one_that_the_honesty_rule_takes(voice):
    honesty, stock = Honesty(World()), phrases(voice)
    honesty.hear(heard("are you a bot?"))
    with pytest.raises(Forbidden):
        honesty.check(stock.line(Occasion.REMARK), 0.0)
    for regard in (-1, 0, 1) * 3:
        honesty.check(stock.line(Occasion.BOT, regard), 0.0)


def heard(text):
    return Line(number=1, time=0.0, serial=5, name="Bob", text=text, kind=LineKind.SPEECH)


@every_voice
def test_an_offer_gives_all_its_terms(voice):
    stock = phrases(voice)
    for _ in range(4):
        offer = stock.line(Occasion.FAVOUR_OFFER, **NEEDED)
        assert all(term in offer for term in ("Hugh", "Cove", "25 gold"))


def test_each_voice_is_its_own():
    assert len({phrases(voice).line(Occasion.NOT_UNDERSTOOD) for voice in voices()}) == 12


def test_it_uses_every_line_before_any_again_and_never_one_twice_running():
    stock = phrases()
    said = [stock.line(Occasion.FAREWELL, name="Bob") for _ in range(60)]
    assert len(set(said[:3])) == len(set(said)) == 3
    assert all(one != other for one, other in pairwise(said))
    assert len({stock.opener().topic for _ in range(8)}) == 8


@pytest.mark.parametrize(
    ("regard", "mood", "line"),
    [
        (0.5, 0, "Come back soon, Bob."),
        (0, 0.8, "Come back soon, Bob."),
        (-0.5, 0, "Don't let me keep you."),
        (0, -0.8, "Don't let me keep you."),
        (-1, 1, "Don't let me keep you."),
    ],
)
def test_regard_and_mood_colour_a_line(regard, mood, line):
    assert phrases(mood=mood).line(Occasion.FAREWELL, regard, name="Bob") == line


def test_an_enemy_never_gets_a_warm_word_however_often_it_asks():
    stock = phrases()
    assert not any("soon" in stock.line(Occasion.FAREWELL, -1, name="Bob") for _ in range(30))


def test_a_slot_stays_text():
    line = phrases().line(Occasion.FAREWELL, 1, name="{me}\n[add\x1b {0.x}")
    assert line == "Come back soon, {me} [add {0.x}."


def test_a_long_name_is_left_out():
    assert phrases().line(Occasion.GREET_KNOWN, name="x" * 9999) == "Good to see you again."


def test_a_missing_slot_is_named():
    with pytest.raises(TypeError, match="recipient"):
        phrases().line(Occasion.FAVOUR_OFFER)

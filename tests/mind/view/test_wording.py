"""The estimate of tokens, and strangers' words within a price."""

import json

import pytest

from uoplugin.wording import excerpt, tokens

# With the most that SmolLM2, Qwen, Llama 3, o200k, Tekken or DeepSeek makes of each.
COUNTED = [
    ("Well met, traveller. Have you seen the healer anywhere near the bank?", 17),
    ('A 0x40000016 "a zombie" monster 3 northeast 3 -3 hostile, hits 40%\n', 32),
    (".....#..###+###....###+###.........#.....\n" * 3, 45),
    (("." * 41 + "\n") * 21, 105),
    ("  - name: heal\n    when: me.hits_percent < 40\n    do:\n      - drink: heal potion\n", 29),
    ("xkqzvjwpfhgtdmbnrlcsyxqjzkvwhfpg", 23),
]


@pytest.mark.parametrize(("text", "real"), COUNTED, ids=range(len(COUNTED)))
def test_the_estimate_is_a_little_high(text, real):
    assert real <= tokens(text) <= 1.5 * real


def test_no_other_script_can_cost_more_than_its_bytes():
    assert tokens("龘🧟ß") >= len("龘🧟ß".encode())


@pytest.mark.parametrize("letter", ["e", "龘", "🧟", "<", "\\"])
def test_an_excerpt_is_a_string_within_its_price(letter):
    words = excerpt(letter * 500, 40)
    assert tokens(words) <= 40
    assert json.loads(words).startswith(letter * 2)

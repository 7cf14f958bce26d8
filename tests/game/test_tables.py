from collections import Counter

import pytest

from uoplugin.game.items import ITEM_KINDS, POTIONS
from uoplugin.game.spells import SPELLS, SPELLS_BY_ID, Intent


def test_the_spellbooks_are_whole():
    assert Counter(spell.school for spell in SPELLS_BY_ID.values()) == {
        "magery": 64,
        "necromancy": 17,
        "chivalry": 10,
        "bushido": 6,
        "ninjitsu": 8,
        "spellweaving": 16,
        "mysticism": 16,
        "mastery": 38,
    }
    assert all(SPELLS[spell.name] is spell for spell in SPELLS_BY_ID.values())


def test_a_spell_has_its_cost_cursor_and_delay():
    spell = SPELLS["greater heal"]
    assert (spell.id, spell.mana, spell.cursor) == (29, 11, Intent.HELPFUL)
    assert spell.delay == pytest.approx(1.65)


def test_every_reagent_is_an_item_kind():
    assert {name for spell in SPELLS.values() for name in spell.reagents} <= ITEM_KINDS.keys()


@pytest.mark.parametrize("name", ["heal", "heal potions", "healing potion", "greater heal potion"])
def test_a_potion_has_many_names(name):
    assert ITEM_KINDS[name] is ITEM_KINDS["heal potion"]


def test_every_kind_is_found_under_its_own_name():
    assert all(ITEM_KINDS[kind.name] is kind for kind in ITEM_KINDS.values())


def test_an_explosion_potion_is_not_a_drink():
    assert ITEM_KINDS["cure"].graphics <= POTIONS
    assert not ITEM_KINDS["explosion potion"].graphics & POTIONS

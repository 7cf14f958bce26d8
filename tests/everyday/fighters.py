"""Shared by the tests of fighting."""

from tests.everyday.eras import needs_school
from uoplugin.game.spells import SPELLS

BOOKS = {
    "magery": "spellbook",
    "necromancy": "necromancer spellbook",
    "chivalry": "book of chivalry",
    "bushido": "book of bushido",
    "ninjitsu": "book of ninjitsu",
    "spellweaving": "spellweaving book",
    "mysticism": "mystic book",
}


def learn(stage, name):
    spell = SPELLS[name]
    needs_school(spell.school)
    stage.give(BOOKS[spell.school])
    stage.skill(spell.school, 120)
    for reagent in spell.reagents:
        stage.give(reagent, 5)
    if stage.is_real:
        stage.command(stage.world.me, "set TithingPoints 100 Spellweaving true")

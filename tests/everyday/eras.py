"""For a real server of an older era, which UOPLUGIN_ERA names as its Expansion.cfg does."""

import os

import pytest

ERAS = ("None", "T2A", "UOR", "UOTD", "LBR", "AOS", "SE", "ML", "SA", "HS", "TOL", "EJ")
ERA = os.environ.get("UOPLUGIN_ERA", ERAS[-1])
_SCHOOLS = {
    "magery": "None",
    "necromancy": "AOS",
    "chivalry": "AOS",
    "bushido": "SE",
    "ninjitsu": "SE",
    "spellweaving": "ML",
    "mysticism": "SA",
}


def has_reached(era):
    return ERAS.index(ERA) >= ERAS.index(era)


def needs(era, what):
    """Skips the rest of the test in an earlier era."""
    if not has_reached(era):
        pytest.skip(f"{ERA} has no {what}")


def needs_school(school):
    needs(_SCHOOLS[school], school)

"""From a town's file to the society that lives by it."""

from collections.abc import Collection

from uoplugin.errors import UserError
from uoplugin.life.archive import Archive
from uoplugin.life.days.clock import Clock
from uoplugin.life.days.towns import town_named
from uoplugin.life.muse import Muse
from uoplugin.life.society import Society
from uoplugin.life.spellings import CHARACTERS, TOWNS
from uoplugin.town.file import TownFile, TownPlan


def found_society(file: TownFile, archive: Archive, muse: Muse, seed: int | None = None) -> Society:
    """It knows every town of the file, so that a traveller can visit one that another plays."""
    society = Society(archive, muse, [plan.town for plan in file.towns], seed)
    society.clock, society.favours.terms = Clock(file.day), file.favours
    society.own_lines = file.lines
    society.spellings.adopt(TOWNS, list(society.towns))
    if file.overseer:
        society.spellings.adopt(CHARACTERS, [file.overseer.table.name])
    else:
        society.overseer_ledger.next_debt({})  # So the status tells of what a former one has left.
    return society


def chosen_towns(file: TownFile, only: Collection[str]) -> list[TownPlan]:
    """All of them, if none is named."""
    towns = [plan.town for plan in file.towns]
    for name in only:
        if not town_named(towns, name):
            known = ", ".join(town.name for town in towns)
            raise UserError(f"{file.path} has no town {name!r}, only {known}")
    chosen = [town_named(towns, name) for name in only] or towns
    return [plan for plan in file.towns if plan.town in chosen]

"""Brings a town's Overseer to a player who speaks its name where one of the cast can hear."""

from uoplugin.api import Line, Mobile
from uoplugin.api.life import Life, Person
from uoplugin.api.wording import is_named, words


def on_overhear(line: Line, mobile: Mobile, life: Life) -> None:
    overseer, census = life.society.overseer, life.society.census
    if overseer and is_named(overseer.table.name, words(line.text)) and census.is_player(mobile):
        overseer.call(Person(mobile.serial, line.name))

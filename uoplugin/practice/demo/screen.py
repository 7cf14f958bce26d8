"""Draws a fight."""

import math
from collections.abc import Iterator

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from uoplugin.game.geometry import Place, direction_to, distance
from uoplugin.practice.demo.drawing import BORDER, WIDTH, bar_cells, cropped, panel, plain
from uoplugin.practice.demo.fight import POTIONS, ZOMBIES, Fight, Result
from uoplugin.practice.demo.hesitation import ASKING
from uoplugin.practice.shard.ledger import CastFate
from uoplugin.reflexes.trace import Entry, Outcome, Status

_MAP_COLUMNS, _MAP_ROWS = 17, 13
_MAP_PANEL = 2 * _MAP_COLUMNS + 3
_BAR = 22
_INSTINCT_ROWS = 4
_FLASH = 0.5
"""Seconds for which a spell stays on the map."""
_LEGEND = "@ mage  Z zombie  + grave"
_OUTCOME_STYLES = {Outcome.DONE: "green", Outcome.AGAIN: "yellow", Outcome.PREEMPTED: "yellow"}


def step_line(fight: Fight, entry: Entry) -> Text:
    # For a setback, the cause says more than "tried again".
    ending = entry.cause if entry.outcome is Outcome.AGAIN else entry.outcome
    return Text.assemble(
        plain(f"{fight.since_start(entry.time):4.1f} ", "dim"),
        plain(f"{entry.step:<21} "),
        plain(ending, _OUTCOME_STYLES.get(entry.outcome, "red")),
    )


def frame(fight: Fight, title: str, footer: str, *, ascii_only: bool) -> RenderableType:
    """One picture of the fight, at most `WIDTH` by `HEIGHT`."""
    status = fight.arena.core.status()
    side = WIDTH - _MAP_PANEL
    vitals = _vitals(fight, *bar_cells(ascii_only=ascii_only))
    step_rows = _MAP_ROWS - len(vitals) - 2
    steps = [step_line(fight, entry) for entry in status.trace[-step_rows:]]
    chart = panel(f"{fight.seconds:.1f} s", _map(fight), _MAP_PANEL, _MAP_ROWS)
    chart.subtitle = _LEGEND
    top = Table.grid()
    top.add_row(
        chart,
        Group(
            panel(fight.arena.me.name, vitals, side, len(vitals)),
            panel("Recent steps", steps, side, step_rows),
        ),
    )
    instincts = _instincts(status)
    rows = min(len(instincts), _INSTINCT_ROWS)
    return Group(
        cropped(plain(title, "bold")),
        top,
        panel("Instincts, strongest first", instincts, WIDTH, rows),
        cropped(plain(footer, "dim")),
    )


def comparison(results: dict[str, Result]) -> RenderableType:
    table = Table("", box=box.ROUNDED, border_style=BORDER, width=WIDTH)
    for heading in results:
        table.add_column(plain(heading))
    verdicts = (plain(one.verdict, f"bold {colour(one)}") for one in results.values())
    table.add_row("Outcome", *verdicts)
    rows = {
        "Zombies slain": [f"{one.kills} of {len(ZOMBIES)}" for one in results.values()],
        "Hits left": [f"{one.hits} of {one.hits_max}" for one in results.values()],
        "Potions drunk": [str(one.potions_drunk) for one in results.values()],
        "Spells landed": [str(one.spells_landed) for one in results.values()],
        "Spells disturbed": [str(one.spells_disturbed) for one in results.values()],
    }
    for label, cells in rows.items():
        table.add_row(label, *cells)
    return table


def colour(result: Result) -> str:
    return "green" if result.won else "red" if result.died else "yellow"


def _map(fight: Fight) -> list[Text]:
    me = fight.arena.me
    marks = dict.fromkeys(fight.arena.realm.walls, ("+", "white"))
    marks |= {zombie.place: ("%", "red") for zombie in fight.zombies if zombie.dead}
    marks |= dict.fromkeys(_lightning(fight), ("*", "bold bright_cyan"))
    marks |= {zombie.place: ("Z", "bold bright_red") for zombie in fight.zombies if not zombie.dead}
    living = "@", "bold reverse bright_cyan" if me.casting else "bold bright_yellow"
    marks[me.place] = ("X", "bold reverse red") if me.dead else living

    def tile(x: int, y: int) -> Text:
        # The view follows the mage, so only uneven grass shows that they are moving.
        grass = ".  ,   .  '  "[(x * x + 7 * x * y + 3 * y) % 13]
        return Text(*marks.get(Place(x, y), (grass, "dim green")))

    left, top = me.place.x - _MAP_COLUMNS // 2, me.place.y - _MAP_ROWS // 2
    return [
        Text(" ").join(tile(x, y) for x in range(left, left + _MAP_COLUMNS))
        for y in range(top, top + _MAP_ROWS)
    ]


def _lightning(fight: Fight) -> Iterator[Place]:
    """The tiles between the mage and whatever a spell has just struck."""
    arena = fight.arena
    for cast in arena.ledger.casts[-2:]:
        if cast.fate is not CastFate.DONE or arena.now - (cast.ended or 0) > _FLASH:
            continue
        for zombie in (zombie for zombie in fight.zombies if zombie.serial == cast.target):
            place = arena.me.place
            while distance(place, zombie.place) > 1:
                yield (place := place.toward(direction_to(place, zombie.place)))


def _vitals(fight: Fight, full: str, empty: str) -> list[Text]:
    me = fight.arena.me

    def bar(label: str, value: int, most: int, colour: str) -> Text:
        filled = math.ceil(_BAR * value / most)
        cells = (full * filled, colour), (empty * (_BAR - filled), BORDER)
        return Text.assemble(f"{label:<8}", *cells, f" {value:>3}/{most}")

    standing = [zombie for zombie in fight.zombies if not zombie.dead]
    return [
        bar("hits", me.hits, me.hits_max, "green" if 2 * me.hits > me.hits_max else "red"),
        bar("mana", me.mana, me.build.intelligence, "blue"),
        bar("zombies", len(standing), len(fight.zombies), "magenta"),
        bar("potions", fight.arena.count("heal potion"), POTIONS, "yellow"),
    ]


def _instincts(status: Status) -> list[Text]:
    lines = []
    for instinct in status.instincts:
        if instinct.name in status.holders.values():
            style = "bold yellow" if instinct.detail.startswith(ASKING) else "bold green"
            lines.append(plain(f"> {instinct.name:<7} {instinct.detail}", style))
        else:
            lines.append(plain(f"  {instinct.name:<7} ") + plain(instinct.detail, "dim"))
    return lines

"""Draws the town. All text goes through `plain`, so nothing in it is markup or an escape."""

from collections.abc import Sequence

from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from uoplugin.game.geometry import Place
from uoplugin.life.days.clock import HOURS, Time
from uoplugin.life.days.towns import Town
from uoplugin.life.rumours.rumour import Rumour
from uoplugin.mind.view.text_map import Terrain
from uoplugin.practice.demo.drawing import HEIGHT, bar_cells, cropped, is_ascii_only, panel, plain
from uoplugin.town.chart import Chart
from uoplugin.town.demo.chronicle import CARRIED, PLAYER, Chronicle, Entry
from uoplugin.town.simulation import DAWN, SimulatedTown
from uoplugin.town.transcript import ON_THE_ROAD, clock_face

_WIDEST, _TALLEST = 110, 34
_MAP_COLUMNS, _MOST_MAP_ROWS = 33, 16
"""A column is one tile, and a row is two."""
_MAP_PANEL = _MAP_COLUMNS + 4
_FRAMING = 6
"""Rows that the heading, the footer and the borders take."""
_WALLS = {(True, False): "\u2580", (False, True): "\u2584", (True, True): "\u2588"}
_SKY = {"night": "blue", "morning": "yellow", "afternoon": "bright_yellow", "evening": "red"}


class Screen:
    def __init__(self, console: Console, town: SimulatedTown, chronicle: Chronicle) -> None:
        self._console, self._town, self._story = console, town, chronicle.story
        self._colours = chronicle.colours
        self._chart = Chart(town.visitor.realm.atlas)
        self._ascii_only = is_ascii_only(console)

    def frame(self, read: Sequence[Entry], footer: str) -> RenderableType:
        width = min(self._console.width, _WIDEST)
        rows = min(max(self._console.height - 1, HEIGHT), _TALLEST) - _FRAMING
        map_rows = min(rows * 3 // 5, _MOST_MAP_ROWS)
        story, side, upper = self._story, width - _MAP_PANEL, (map_rows - 2) // 2
        top = Table.grid()
        top.add_row(
            self._map(map_rows, read[-1].speaker if read else 0),
            Group(
                self._board(story.first, side, upper),
                self._board(story.second, side, map_rows - 2 - upper),
            ),
        )
        talk = self._talk(read, width, rows - map_rows)
        return Group(cropped(self._heading()), top, talk, cropped(plain(footer, "dim")))

    def _heading(self) -> Text:
        now, (past, ahead) = self._town.time, bar_cells(ascii_only=self._ascii_only)
        hours = (Time(*divmod(int(DAWN) + each, HOURS)) for each in range(HOURS))
        day = (Text(past if hour <= now else ahead, _SKY[hour.part]) for hour in hours)
        counts = self._town.director.status().towns
        awake, dormant = sum(each.awake for each in counts), sum(each.dormant for each in counts)
        return Text.assemble(
            (f" {clock_face(now)} {now.part:<10}", "bold"),
            *day,
            (f"   {awake} awake, {dormant} dormant", "dim"),
        )

    def _map(self, rows: int, speaker: int) -> RenderableType:
        here, facet = self._story.actor.me.place, self._town.visitor.core.world.me.facet
        town = self._story.setting
        middle = town.centre if town else here
        # Of a town that is too tall for it, the map shows the part where the player is.
        top = min(max(middle.y - rows, here.y - 2 * rows + 4), here.y - 3) // 2 * 2
        left = middle.x - _MAP_COLUMNS // 2
        ground = self._chart.rows(facet, Place(left, top), _MAP_COLUMNS, 2 * rows)
        marks = self._figures(speaker)

        def cell(column: int, row: int) -> Text:
            x, y = left + column, top + 2 * row
            upper, lower = (ground[2 * row + half][column] == Terrain.BLOCKED for half in (0, 1))
            if mark := marks.get(Place(x, y)) or marks.get(Place(x, y + 1)):
                return mark
            if upper or lower:
                return Text("#" if self._ascii_only else _WALLS[upper, lower], "bright_black")
            return Text(".      ,       "[(x * x + 7 * x * y + 3 * y) % 15], "dim green")

        lines = [Text().join(cell(x, y) for x in range(_MAP_COLUMNS)) for y in range(rows)]
        chart = panel(town.name if town else ON_THE_ROAD.capitalize(), lines, _MAP_PANEL, rows)
        chart.subtitle = "@ player  A-Z cast  & keeper"
        return chart

    def _figures(self, speaker: int) -> dict[Place, Text]:
        story, marks = self._story, {}
        for being in self._town.visitor.realm.beings.values():
            if colour := self._colours.get(being.name):
                mark = plain(being.name[0], f"bold {colour}")
            else:
                is_player = being in (story.teller.me, story.listener.me)
                mark = Text("@", PLAYER) if is_player else Text("&", "white")
            if being.serial == speaker:
                mark.stylize("reverse")
            if being.place not in marks or being is story.actor.me:
                marks[being.place] = mark
        return marks

    def _board(self, town: Town, width: int, rows: int) -> RenderableType:
        lines: list[Text] = []
        for rumour in self._town.society.rumours.board(town.name).result():
            lines += self._hanging(Text("- ", "dim"), _posted(rumour), width)
        return panel(f"Rumours in {town.name}", lines or [Text("None yet.", "dim")], width, rows)

    def _talk(self, read: Sequence[Entry], width: int, rows: int) -> RenderableType:
        lines: list[Text] = []
        for entry in read[-rows:]:
            lines += self._hanging(Text(f"{entry.time} ", "dim"), entry.text, width)
        return panel("Talk", lines[-rows:], width, rows)

    def _hanging(self, lead: Text, text: Text, width: int) -> list[Text]:
        first, *rest = text.wrap(self._console, width - 4 - len(lead))
        return [Text.assemble(lead, first), *(Text(" " * len(lead)) + line for line in rest)]


def _posted(rumour: Rumour) -> Text:
    if rumour.carrier:
        return plain(f"From {rumour.origin}: {rumour.statement}", CARRIED)
    return plain(rumour.statement)

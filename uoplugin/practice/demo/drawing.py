"""What both demos draw with. All text goes through `plain`, so none is markup or an escape."""

from collections.abc import Sequence

from rich.console import Console, Group
from rich.panel import Panel
from rich.text import Text

from uoplugin.text import blank_controls

WIDTH, HEIGHT = 79, 23
"""The smallest terminal that is drawn in."""

BORDER = "bright_black"


def plain(text: str, style: str = "") -> Text:
    return Text(blank_controls(text), style)


def panel(title: str, lines: Sequence[Text], width: int, rows: int) -> Panel:
    return Panel(
        Group(*map(cropped, lines[:rows])),
        title=plain(title, "not dim default"),
        title_align="left",
        border_style=BORDER,
        width=width,
        height=rows + 2,
    )


def cropped(line: Text) -> Text:
    line.no_wrap, line.overflow = True, "crop"
    return line


def is_ascii_only(console: Console) -> bool:
    return console.options.ascii_only or console.options.legacy_windows


def bar_cells(*, ascii_only: bool) -> tuple[str, str]:
    """A full one and an empty one."""
    return ("#", "-") if ascii_only else ("\u25a0", "\u00b7")

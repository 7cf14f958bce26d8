"""Draws docs/demo.png: a frame of the demo's second fight, and its last table.

It needs Pillow, and the font DejaVu Sans Mono among the system's.
"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.console import Console, Group
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import TerminalTheme

from uoplugin.practice.demo import drawing, screen, show
from uoplugin.practice.demo.fight import ROUND_TRIP, Fight
from uoplugin.practice.shard.ledger import CastFate

PICTURE = Path(__file__).parent.parent / "docs" / "demo.png"
SEED = 0
FONT_SIZE, CELL_WIDTH, CELL_HEIGHT, MARGIN = 20, 12, 23, 24

COLOURS = [
    *[(22, 24, 30), (240, 100, 105), (130, 200, 110), (232, 192, 110)],
    *[(95, 165, 240), (198, 130, 225), (90, 190, 200), (190, 195, 205)],
]
BRIGHT_COLOURS = [(88, 96, 112), *COLOURS[1:]]
THEME = TerminalTheme(COLOURS[0], (222, 226, 232), COLOURS, BRIGHT_COLOURS)


def scene() -> Group:
    fight = Fight(SEED)
    while not fight.over and not is_telling(fight):
        fight.advance()
    fight.advance()  # for the news to reach the core
    frame = screen.frame(fight, show.QUICK_TITLE, show.NO_MIND, ascii_only=False)
    slow, quick = Fight(SEED, ROUND_TRIP).finish(), fight.finish()
    results = {show.SLOW_HEADING: slow, show.QUICK_HEADING: quick}
    return Group(frame, screen.comparison(results))


def is_telling(fight: Fight) -> bool:
    """A spell has just landed, well into the fight."""
    landed = [cast for cast in fight.arena.ledger.casts if cast.fate is CastFate.DONE]
    return len(landed) == 5


def draw(lines: list[list[Segment]]) -> Image.Image:
    regular = ImageFont.truetype("DejaVuSansMono.ttf", FONT_SIZE)
    bold = ImageFont.truetype("DejaVuSansMono-Bold.ttf", FONT_SIZE)
    size = drawing.WIDTH * CELL_WIDTH + 2 * MARGIN, len(lines) * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, THEME.background_color)
    pen = ImageDraw.Draw(image)
    for row, line in enumerate(lines):
        cells = [(letter, part.style or Style()) for part in line for letter in part.text]
        for column, (letter, style) in enumerate(cells):
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            ink = style.color.get_truecolor(THEME) if style.color else THEME.foreground_color
            if style.dim:
                ink = tuple(part * 2 // 3 for part in ink)
            if style.reverse:
                pen.rectangle((x, y, x + CELL_WIDTH, y + CELL_HEIGHT), ink)
                ink = THEME.background_color
            pen.text((x, y), letter, ink, bold if style.bold else regular)
    return image


def main() -> None:
    lines = Console(width=drawing.WIDTH).render_lines(scene())
    draw(lines).quantize(64).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()

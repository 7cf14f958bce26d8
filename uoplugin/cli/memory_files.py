"""The files that `uoplugin memory` works on."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import typer

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.names import SUFFIXES, file_key
from uoplugin.life.archive import Archive
from uoplugin.life.muse import Muse
from uoplugin.life.society import Society
from uoplugin.rules.problems import Unknown

MOST_PASSAGES_SHOWN = 5


@dataclass(frozen=True)
class MemoryFiles:
    paths: list[Path]
    """Those that exist: none is made by looking."""
    lore: Path | None = None

    @classmethod
    def of(cls, whose: str) -> "MemoryFiles":
        path = Path(whose)
        if path.suffix.lower() in SUFFIXES:
            from uoplugin.town.file_reader import load_town

            town = load_town(path)
            return cls([town.memory] if town.memory.exists() else [], town.lore)
        if path.is_file():
            return cls([path])
        home = Home.default()
        names = {each: each.stem.rpartition("-")[0] for each in sorted(home.lives.glob("*.db"))}
        key = file_key(whose)
        paths = [each for each in names if key in ("", file_key(names[each]), file_key(each.stem))]
        if whose and not paths:
            raise UserError(str(Unknown("character or file", whose, sorted({*names.values()}))))
        return cls(paths, home.lore)

    def print_each(self, lines_of: Callable[[Society], list[str]]) -> bool:
        """Whether any file had a line. One that is bad does not keep the others from it."""
        has_any, troubles = False, []
        for path in self.paths:
            try:
                with _opened(path) as society:
                    lines = lines_of(society)
            except UserError as error:
                troubles.append(str(error))
                continue
            if lines:
                has_any = True
                typer.echo("\n  ".join([f"{path.name}:", *lines]))
        if troubles:
            raise UserError("\n".join(dict.fromkeys(troubles)))
        return has_any

    def search_lore(self, question: str) -> tuple[list[str], list[str]]:
        """The best passages of the folder as it is now, and what is wrong with its files."""
        with _opened(self.paths[0] if self.paths else None) as society:
            if self.lore:
                society.lore.read(self.lore)
            shelves = society.lore.shelves
            found = society.archive.do(
                lambda db: shelves.find_lore(db, question, None), in_transaction=False
            )
            return found.result()[:MOST_PASSAGES_SHOWN], society.lore.troubles


@contextmanager
def _opened(path: Path | None) -> Iterator[Society]:
    with closing(Archive(path, time.time, threaded=False)) as archive:
        yield Society(archive, Muse(time.time))

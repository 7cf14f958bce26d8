"""The terrain in a folder of game files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.game.geometry import Tile
from uoplugin.terrain import tile_data_file
from uoplugin.terrain.atlas import FACET_SIZES, Atlas, Edition
from uoplugin.terrain.facet import Facet
from uoplugin.terrain.map_files import open_facet, read_patches
from uoplugin.terrain.mapped import Folder
from uoplugin.terrain.multi_files import read_multis


def open_game_files(path: Path) -> Atlas:
    """Maps the files into memory and checks their sizes; the ground is read as it is walked.

    A facet whose files are damaged is left out, and named in `problems`. Raises `UserError` if
    there is no tile data, or no facet at all.
    """
    folder = Folder(path)
    tile_file = folder.open("tiledata.mul")
    tile_data = tile_data_file.read_tile_data(tile_file)
    editions: dict[Edition, Facet] = {}
    multis: Mapping[int, Sequence[Tile]] = {}
    problems: dict[str, None] = {}

    @contextmanager
    def noting_problems() -> Iterator[None]:
        try:
            yield
        except UserError as error:
            problems[str(error)] = None

    for number, newer_areas in product(range(len(FACET_SIZES)), (False, True)):
        with noting_problems():
            if facet := open_facet(folder, number, tile_data, newer_areas):
                editions[Edition(number, newer_areas)] = facet
                patches = read_patches(folder, number)
                editions[Edition(number, newer_areas, patched=True)] = facet.patched(patches)
    facets = {key.number: facet for key, facet in editions.items() if key == Edition(key.number)}
    if not facets:
        raise UserError(" ".join(problems) or f"{path} has no map0.mul or map0LegacyMUL.uop.")
    with noting_problems():
        multis = read_multis(folder, tile_data_file.format_of(tile_file)[0] is tile_data_file.NEW)
    return Atlas(facets, tile_data, multis, editions, tuple(problems))

"""Ways to spoil a sample, and the values that parsers tend to trip over."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hypothesis import strategies as st

from tests.rules.test_fuzz import PIECES

ROOT = Path(__file__).parents[2]
SWOLLEN = 60_000
"""So many characters show up a cost that grows faster than the input."""
EDGES = (0, 1, 2, 3, 0x7F, 0x80, 0xFF, 0x100, 0x3FFF, 0x7FFF, 0x8000, 0xFFFF, 2**31, 2**32 - 1)
ODD_NUMBERS = (
    *("0", "-1", "0.0001", "65536", "4294967296", "0xFFFFFFFFF", "9" * 19, "9" * 400, "9" * 5000),
    *("1e308", "1e999", "nan", "inf", "-0", "1_0", "²", "٣"),
)
ODD_TEXT = (*PIECES, *ODD_NUMBERS, "\r", "<", "~1", "#500119", "```", "\\ud800")
ODD_BYTES = st.binary(max_size=4) | st.builds(
    lambda number, size, order: (number % 256**size).to_bytes(size, order),
    st.sampled_from(EDGES),
    st.sampled_from((1, 2, 4)),
    st.sampled_from(("big", "little")),
)


class Target(NamedTuple):
    inputs: st.SearchStrategy
    """Python literals, so that one can be saved and read again."""
    read: Callable[[object], None]
    """Whatever it raises is a fault."""
    seconds: float = 2.0
    """Of the processor's time, so that a busy machine finds no more than an idle one."""


@st.composite
def damaged(draw, samples, pieces, swollen=SWOLLEN):
    """Text or bytes, with pieces put in or written over, or a slice moved or much repeated."""
    whole = draw(samples)
    for how in draw(st.lists(st.sampled_from("iiiooomcs"), max_size=3)):
        at, length = draw(places(whole)), draw(st.sampled_from((1, 2, 3, 5, 12, 40)))
        head, piece = whole[:at], draw(pieces)
        match how:
            case "i":
                whole = head + piece + whole[at:]
            case "o":
                whole = head + piece + whole[at + len(piece) :]
            case "m":
                whole = head + whole[draw(places(whole)) :][:length] + whole[at + length :]
            case "c":
                whole = head + whole[at + draw(st.sampled_from((length, len(whole)))) :]
            case "s":
                piece = draw(st.sampled_from((piece, whole[at : at + length])))
                whole = head + piece * (swollen // max(len(piece), 1)) + whole[at:]
    return whole


def places(whole):
    """Evenly spread: `integers` would favour the start."""
    return st.integers(0, 2**20).map(lambda number: number * 7919 % (len(whole) + 1))


def damaged_text(samples, *more_pieces):
    return damaged(samples, st.sampled_from((*ODD_TEXT, *more_pieces)))


def texts_of(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [path.read_text("utf-8") for path in paths]


def json_values(texts):
    leaves = st.none() | st.booleans() | st.sampled_from((0, -1, 0.5, 1e308, 10**30)) | texts
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
        max_leaves=6,
    )

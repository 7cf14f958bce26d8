import random
import struct
from collections import Counter

import pytest

from uoplugin.errors import UserError
from uoplugin.game import bwt
from uoplugin.game.clilocs import Clilocs

ENTRIES = {500119: "Wait.", 1008158: "~2_WHO~ healed ~1_AMOUNT~", 1023617: "épée", 1: ""}


def plain(entries):
    encoded = {number: text.encode() for number, text in entries.items()}
    records = (struct.pack("<IBH", n, 0, len(text)) + text for n, text in encoded.items())
    return struct.pack("<IH", 2, 1) + b"".join(records)


def compress(data):
    # Backwards, a symbol's rank among those still to come is its place in a move-to-front list.
    counts = Counter(data)
    runs = {symbol: [] for symbol in counts}
    queue = []
    for symbol in reversed(data):
        if symbol in queue:
            runs[symbol].append(queue.index(symbol))
            queue.remove(symbol)
        queue.insert(0, symbol)
    coded = bytearray(struct.pack("<256I", *(counts[symbol] for symbol in range(256))))
    for symbol in sorted(counts, key=lambda symbol: (-counts[symbol], symbol)):
        coded += bytes([queue.index(symbol), *reversed(runs[symbol])])

    table, ranks = list(range(256)), bytearray()
    for symbol in coded + b"\0":  # The client never looks at the last byte.
        ranks.append(table.index(symbol))
        table.insert(0, table.pop(ranks[-1]))
    return b"\0\0\0\x8e" + ranks


@pytest.mark.parametrize("symbols", [1, 2, 40, 256])
def test_decompress(symbols):
    data = bytes(random.Random(symbols).choices(range(256 - symbols, 256), k=3000))
    assert bwt.decompress(compress(data)) == data


@pytest.mark.parametrize("name", ["Cliloc.enu", "CLILOC.ENU"])
@pytest.mark.parametrize("pack", [bytes, compress])
def test_load(tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack(plain(ENTRIES)))
    assert Clilocs.load(tmp_path).text(1008158, "12\t#1023617") == "épée healed 12"


def test_english_fills_the_gaps_in_another_language(tmp_path):
    (tmp_path / "Cliloc.enu").write_bytes(plain(ENTRIES))
    (tmp_path / "Cliloc.deu").write_bytes(plain({500119: "Warte."}))
    clilocs = Clilocs.load(tmp_path, "DEU")
    assert (clilocs.text(500119), clilocs.text(1023617)) == ("Warte.", "épée")


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ("", " healed "),
        ("~2~\t\\1", "\\1 healed ~2~"),
        ("#999999\t#x", "#x healed #999999"),
        ("\t1\t2\t3", "2 healed 1"),
    ],
)
def test_arguments_stay_text(arguments, text):
    assert Clilocs(ENTRIES).text(1008158, arguments) == text


def test_without_game_files_a_message_is_its_number_and_arguments():
    assert (Clilocs().text(500119), Clilocs().text(1008158, " \t12")) == ("#500119", "#1008158 12")


@pytest.mark.parametrize("pack", [bytes, compress])
def test_a_file_cut_short_is_named(tmp_path, pack):
    (tmp_path / "Cliloc.enu").write_bytes(pack(plain(ENTRIES))[:-9])
    with pytest.raises(UserError, match=r"Cliloc\.enu is damaged"):
        Clilocs.load(tmp_path)


def test_the_wrong_folder_is_named(tmp_path):
    with pytest.raises(UserError, match=r"has no Cliloc\.enu"):
        Clilocs.load(tmp_path)
    with pytest.raises(UserError, match=r"cannot read .*absent"):
        Clilocs.load(tmp_path / "absent")

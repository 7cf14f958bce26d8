import sqlite3
import struct
from contextlib import closing
from random import Random

import pytest

from tests.life.remembering import BOB, EVE, Ann, Thesaurus
from uoplugin.api.life import Deed, Person, RumourKind
from uoplugin.errors import UserError
from uoplugin.life.lore.vectors import unit
from uoplugin.life.memory.memories import REGARD_LASTS

ZED = Person(0x30, "Zedekiah")
SECRET = "wolves wolves wolves and a ferry, xyzzy"


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.glob("m.db*")).lower()


def test_every_byte_goes_while_another_process_has_the_file_open(tmp_path):
    town, random, thesaurus = Ann(tmp_path / "m.db"), Random(1), Thesaurus()
    for number in range(150):
        town.hears(f"I hid xyzzy {number}" + " so" * random.randrange(60), by=ZED)
        town.hears("la " * random.randrange(90), by=Person(100 + number % 9, "Guest"))
    town.hears("ZEDEKIAH's a cheat, as are Zedekiahs")
    town.hears("I saw zedekiah.", by=EVE)
    town.credits(Deed("xyzzied me", -50), ZED)
    town.memories.write("Ann", SECRET, about=ZED)
    town.memories.write("Cy", "Zedekiah came by.")
    town.society.rumours.post("Yew", RumourKind.PRAISE, "Zedekiah was kind.", ZED)
    town.lore.read(None, thesaurus)
    vector = struct.pack("<5f", *unit(thesaurus([SECRET])[0])).lower()
    traces = [b"xyzz", b"zedekiah ", b"zedekiah.", b"zedekiah'", vector]
    assert all(trace in on_disk(tmp_path) for trace in traces)
    assert town.memories.regard("Ann", ZED.serial) == -50

    command = Ann(tmp_path / "m.db")
    shown = command.dossiers.show("zedekiah").result()
    assert command.dossiers.forget("zedekiah").result() == len(shown) > 10

    assert [trace for trace in traces if trace in on_disk(tmp_path)] == []
    assert on_disk(tmp_path).count(b"zedekiah") == 1
    assert town.recalls().known.exchanges[0].heard == "someone's a cheat, as are Zedekiahs"
    assert town.recalls(person=ZED).known is None
    assert town.dossiers.show("Zedekiah").result() == []
    town.now += REGARD_LASTS
    assert town.memories.regard("Ann", ZED.serial) == 0


def test_a_name_stands_for_all_who_bear_it_and_a_serial_for_one():
    ann = Ann()
    for person in BOB, Person(0x11, "BOB"), Person(0x12, "bob"), EVE:
        ann.hears("Hail", by=person)
    ann.dossiers.forget("0x11").result()
    assert len(ann.dossiers.people().result()) == 3
    ann.dossiers.forget('"Bob"').result()
    assert ann.dossiers.people().result() == ["Eve (0x20)"]


@pytest.mark.parametrize("name", ["Will", "Hope", "Dragon"])
def test_a_name_that_is_a_word_too_is_erased_only_as_a_name(name):
    ann, word = Ann(), name.lower()
    ann.hears("Hail", by=Person(0x40, name))
    ann.hears(f"I {word} go. {name} you come? I saw {name}. {name} is late.")
    ann.memories.write("Ann", f"I {word} sail.")
    ann.society.rumours.post("Yew", RumourKind.HEARSAY, f"orcs {word} come", EVE)
    ann.dossiers.forget(word).result()
    heard = f"I {word} go. {name} you come? I saw someone. someone is late."
    assert ann.recalls().known.exchanges[0].heard == heard
    assert len(ann.dossiers.search(word).result()) == 3


def test_a_namesake_keeps_its_own_name():
    ann = Ann()
    ann.hears("I am Bob, Ann", by=BOB)
    for namesake in Person(0x11, "Bob"), Person(0x12, "Ann"):
        ann.hears("Hail", by=namesake)
        ann.dossiers.forget(hex(namesake.serial)).result()
    assert ann.recalls().known.exchanges[0].heard == "I am Bob, Ann"


def test_one_who_was_only_spoken_of_can_be_erased():
    ann = Ann()
    ann.hears("Old Tom O'Hara owes me 100%")
    assert ann.dossiers.forget("old  tom o'hara").result() == 1
    assert ann.recalls().known.exchanges[0].heard == "someone owes me 100%"


@pytest.mark.parametrize("name", ["about it", "%", "", "'"])
def test_common_words_erase_nothing(name):
    ann = Ann()
    ann.hears("tell me about it")
    with pytest.raises(UserError, match="too common"):
        ann.dossiers.forget(name).result()
    assert ann.recalls().known.exchanges[0].heard == "tell me about it"


def test_traces_that_a_reader_holds_are_owned_up_to_and_go_the_next_time(tmp_path, monkeypatch):
    monkeypatch.setattr("uoplugin.life.archive.LOCK_PATIENCE", 0.01)
    ann = Ann(tmp_path / "m.db")
    ann.hears("xyzzy")
    with closing(sqlite3.connect(tmp_path / "m.db")) as browser:
        browser.executescript("BEGIN; SELECT * FROM exchanges")
        with pytest.raises(UserError, match="traces remain"):
            ann.dossiers.forget("Bob").result()
    ann.dossiers.forget("Bob").result()
    assert b"xyzzy" not in on_disk(tmp_path)

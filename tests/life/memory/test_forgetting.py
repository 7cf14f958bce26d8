import sqlite3
import struct
from contextlib import closing, nullcontext
from random import Random

import pytest

from tests.life.remembering import BOB, EVE, Ann, Thesaurus
from uoplugin.api.life import Deed, Person, RumourKind
from uoplugin.errors import UserError
from uoplugin.life.character.persona import Role
from uoplugin.life.lore.vectors import unit
from uoplugin.life.memory.memories import REGARD_LASTS
from uoplugin.life.overseer.table import Act
from uoplugin.life.spellings import TOWNS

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


@pytest.mark.parametrize("verb", ["show", "forget"])
def test_part_of_a_name_is_refused_with_those_who_may_be_meant(verb):
    ann = Ann()
    ann.hears("Hail", by=Person(0x40, "Wren Ashby"))
    ann.society.rumours.post("Yew", RumourKind.ARRIVAL, "Old Wren came.", Person(0x41, "Old Wren"))
    with pytest.raises(UserError, match=r"Wren Ashby \(0x40\) or Old Wren \(0x41\)"):
        getattr(ann.dossiers, verb)("wren").result()
    assert len(ann.dossiers.people().result()) == 2


@pytest.mark.parametrize("longer", ["Old Tom", "Tom's Ford", "Tom Reed", "Skara Brae"])
def test_a_name_is_spared_inside_that_of_a_character_a_town_or_another_person(longer):
    ann, name = Ann(), "Brae" if "Brae" in longer else "Tom"
    ann.society.personas.cast([Role("old tom", name="Old Tom")])
    ann.society.spellings.adopt(TOWNS, ["Tom's Ford"])
    ann.hears("Hail", by=Person(0x41, "Tom Reed"))
    ann.hears("Hail", by=Person(0x40, name))
    ann.hears(f"Ask for {longer.upper()}", f"{name} knows {longer}, says {name}")
    for text in f"I like {longer}.", f"I like {longer} and {name}.":
        ann.memories.write("Ann", text)
        ann.society.rumours.post("Yew", RumourKind.HEARSAY, text, EVE)

    assert ann.dossiers.forget(name).result() == 5
    assert [each.heard for each in ann.recalls().known.exchanges] == [
        f"Ask for {longer.upper()}",
        f"someone knows {longer}, says someone",
    ]
    board = ann.society.rumours.board("Yew").result()
    assert (*(each.text for each in board),) == ann.recalls().journal == (f"I like {longer}.",)


def test_one_who_has_lengthened_their_name_loses_both():
    ann = Ann()
    ann.memories.note("Abe", Person(0x40, "Tom"), "Hail", "")
    ann.hears("Hail", by=Person(0x40, "Tom Reed"))
    ann.hears("Tom is Tom Reed")
    ann.dossiers.forget("Tom").result()
    assert ann.recalls().known.exchanges[0].heard == "someone is someone"


@pytest.mark.parametrize(
    "keep",
    [
        lambda society: society.rumours.post("Yew", RumourKind.HEARSAY, "orcs", ZED),
        lambda society: society.rumours.post("Yew", RumourKind.KILL, "One fell.", foe=ZED),
        lambda society: society.memories.write("Ann", "He limps.", about=ZED),
        lambda society: society.overseer_ledger.claim("visit", Act(player_cooldown=60), ZED, 0),
    ],
)
@pytest.mark.parametrize("has_a_namesake", [False, True])
def test_one_whom_nobody_has_met_is_listed_and_forgotten(tmp_path, keep, has_a_namesake):
    ann = Ann(tmp_path / "m.db")
    keep(ann.society).result()
    if has_a_namesake:
        ann.hears("Hail", by=Person(0x31, ZED.name))
    assert ann.dossiers.people().result()[-1] == "Zedekiah (0x30), not met"
    assert ann.dossiers.forget(ZED.name).result() == 1 + 2 * has_a_namesake
    assert ann.dossiers.show("0x30").result() == ann.dossiers.people().result() == []
    assert b"zedekiah" not in on_disk(tmp_path)


def test_a_beast_is_not_listed_and_a_namesake_keeps_its_rumours():
    ann = Ann()
    ann.hears("Hail", by=Person(0x11, "Bob"))
    text = "Bob has died in a fight with an orc."
    ann.society.rumours.post("Yew", RumourKind.DEATH, text, BOB, foe=Person(0x50, "an orc"))
    ann.dossiers.forget("0x11").result()
    assert ann.dossiers.people().result() == ["Bob (0x10), not met"]


@pytest.mark.parametrize("other", ["Eve", "Bob Reed"])
def test_traces_that_a_reader_holds_are_owned_up_to_and_go_the_next_time(
    tmp_path, monkeypatch, other
):
    monkeypatch.setattr("uoplugin.life.archive.LOCK_PATIENCE", 0.01)
    ann = Ann(tmp_path / "m.db")
    ann.hears("xyzzy")
    ann.hears("Hail", by=Person(0x11, other))
    with closing(sqlite3.connect(tmp_path / "m.db")) as browser:
        browser.executescript("BEGIN; SELECT * FROM exchanges")
        with pytest.raises(UserError, match="traces remain"):
            ann.dossiers.forget("Bob").result()
    with pytest.raises(UserError, match=other) if "Bob" in other else nullcontext():
        ann.dossiers.forget("Bob").result()
    assert b"xyzzy" not in on_disk(tmp_path)

from contextlib import closing

import pytest

from tests.life.remembering import BOB, Ann
from uoplugin.game.geometry import Place, Spot
from uoplugin.home.folders import Home
from uoplugin.life.character.mood import Jolt
from uoplugin.life.character.persona import Role
from uoplugin.life.days.stays import Stay
from uoplugin.life.rumours.rumour import RumourKind
from uoplugin.life.spellings import CHARACTERS, TOWNS
from uoplugin.town.file_reader import load_town
from uoplugin.town.simulation import SimulatedTown

FILE = """
shard: 127.0.0.1:2593
overseer: {account: staff, name: %s}
towns:
  - {name: %s, centre: [1170, 875], radius: 5, journeys: 0, cast: [{name: %s}]}
  - {name: Elm, centre: [1135, 815], radius: 5, journeys: 0, population: 1}
"""


def cells(society):
    """Each text in the file, with its table and column."""

    def read(db):
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            (table, *cell)
            for (table,) in tables
            for row in db.execute(f"SELECT * FROM {table}")
            for cell in dict(row).items()
        }

    return society.archive.do(read).result()


def test_all_that_a_town_keeps_follows_names_that_are_written_another_way(tmp_path):
    def written(*names):
        (tmp_path / "town.yaml").write_text(FILE % names)
        return load_town(tmp_path / "town.yaml")

    old = keeper, ash, marta = "kEEPER", "the ash", "mARTA"
    file = written(*old)
    with closing(SimulatedTown(file, Home(tmp_path), memory=file.memory)) as town:
        town.run(20)
        society = town.society
        for who in marta, keeper:
            society.memories.note(who, BOB, "Hail", "Aye.")
        society.memories.write(marta, "I ate.")
        society.moods.add(marta, Jolt(0.5, society.now()))
        society.stays.keep(marta, Stay(ash, ash, 0))
        society.haunts.learn(ash, "bank", Spot(1, 2, 3))
        society.rumours.post(ash, RumourKind.DEATH, "Bob has died.", BOB)
        society.rumours.set_out(marta, ash)
        society.rumours.arrive(marta, "Elm")
        society.rumours.set_out(marta, ash)

        town.file = written("Keeper", "Ash", "Marta")
        town.restart()
        society = town.society
        stale = ash, marta, f"journal {marta}"
        assert [cell for cell in cells(society) if cell[2] in stale] == []
        assert society.recall("Keeper", BOB, "").result().known
        recalled = society.recall("Marta", BOB, "").result()
        assert (recalled.known.exchanges[0].heard, recalled.journal) == ("Hail", ("I ate.",))
        assert society.stays.recall("Marta", 0, Place(0, 0)).result().stay == Stay("Ash", "Ash", 0)
        assert society.rumours.board("Ash").result()[0].telling == "Word in town: Bob has died."


@pytest.mark.parametrize(("first", "then", "is_kept"), [("élodie", "Élodie", 1), ("Al", "Hal", 0)])
def test_a_lone_character_keeps_its_memories_only_under_the_same_name(first, then, is_kept):
    society = Ann().society
    society.personas.cast([Role(first.casefold(), name=first)])
    society.memories.note(first, BOB, "Hail", "Aye.")
    society.personas.cast([Role(then.casefold(), name=then)])
    assert bool(society.recall(then, BOB, "").result().known) == is_kept


def test_every_column_that_follows_a_name_exists():
    with closing(Ann()) as ann:
        for named in CHARACTERS, TOWNS:
            for name in "ash", "Ash":
                ann.society.spellings.adopt(named, [name]).result()
        assert {text for _, column, text in cells(ann.society) if column == "name"} == {"Ash"}

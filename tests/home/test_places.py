import pytest

from uoplugin.errors import UserError
from uoplugin.home.places import PlaceFile
from uoplugin.world.places import MOST_PLACES, Change, Landmark

HOME = Landmark("home", 1, 1434, 1699)
CLEAN = "version: 1\nplaces:\n  - {name: home, facet: trammel, at: [1434, 1699]}\n"


def read_places(home, data):
    file = PlaceFile(home, "Ann")
    file.path.parent.mkdir(parents=True, exist_ok=True)
    file.path.write_bytes(data)
    return [change.landmark for change in file.read()]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        b"places:\n- Name: home\n  facet: Trammel\n  at:\n  - 1434\n  - 1699\n  found:\n",
        b"places: {name: home, facet: 1, at: [1434,1699]}",
    ],
)
def test_a_file_as_people_save_it(home, data):
    assert read_places(home, data) == [HOME]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("trammel", "tramel", "3: .*did you mean `trammel`"),
        (", at: [1434, 1699]", "", "3: this place needs `at`"),
        ("1434, ", "", r"3: expected \[x, y\]"),
        ("1699", "1699, 300", "3: .* is not on any map"),
        ("home", "x" * 61, "3: expected a name of 1 to 60"),
        ("version: 1", "version: 2", "1: the file is version 2, but this"),
        ("places:\n", "places:\n" + "  - x\n" * MOST_PLACES, "more than the limit"),
    ],
    ids=range(7),
)
def test_a_mistake_has_its_line_and_cause(home, old, new, words):
    with pytest.raises(UserError, match=words):
        read_places(home, CLEAN.replace(old, new).encode())


@pytest.mark.parametrize("character", ["Edric", "../con", "Ünï: *?"])
def test_what_is_written_is_read_back(home, character):
    names = ("no", "12:30", 'a "b" #c, {d}', "caf\u00e9 \U0001f332", "back\\slash")
    changes = [Change(Landmark(name, 34, 1, 2, -3, found=True), True) for name in names]
    PlaceFile(home, character).write(changes)
    assert PlaceFile(home, character).read() == changes
    assert len(list(home.places.iterdir())) == 1


COMMENTED = """\
# My places
places:
  # In town
  - {name: home, facet: trammel, at: [1434, 1699]}  # by the bridge
  - name: Bob's mine # Bob's own
    facet: trammel
    at: [1, 2]  # the mouth
  - {name: "dock #2", facet: trammel, at: [3, 4]}  # rotten
  # - {name: old, facet: trammel, at: [5, 6]}
"""
REWRITTEN = """\
# My places
version: 1
places:
  # In town
  - {name: "home", facet: trammel, at: [7, 8]}  # by the bridge
  - {name: "Bob's mine", facet: trammel, at: [1, 2]}  # Bob's own # the mouth
  # rotten
  # - {name: old, facet: trammel, at: [5, 6]}
  - {name: "bank", facet: trammel, at: [9, 9, 0], found: true}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_rewrite_keeps_the_comments_and_the_order(home, encoding):
    file = PlaceFile(home, "Edric")
    file.path.parent.mkdir(parents=True, exist_ok=True)
    file.path.write_text(COMMENTED, encoding, newline="\r\n")
    file.read()
    gone = [Change(each, False) for each in (HOME, Landmark("dock #2", 1, 3, 4))]
    new = Landmark("bank", 1, 9, 9, 0, found=True), Landmark("home", 1, 7, 8)
    file.write([*gone, *(Change(each, True) for each in new)])
    assert file.path.read_text("utf-8") == REWRITTEN
    again = PlaceFile(home, "Edric")
    again.read()
    again.write([])
    assert file.path.read_text("utf-8") == REWRITTEN

from collections import Counter

from uoplugin.game.item_tables import SINGLE, STACKING, WORN
from uoplugin.game.items import ITEM_KINDS, kind_of

ROWS = [row for table in (STACKING, SINGLE, WORN) for rows in table.values() for row in rows]


def test_no_name_is_given_twice():
    names = Counter(name for _, _, text in ROWS for name in text.split(", "))
    assert [name for name, uses in names.items() if uses > 1] == []


def test_a_graphic_belongs_to_one_kind_except_for_named_scrolls():
    kinds = {kind for kind in ITEM_KINDS.values() if not kind.members}
    shared = {kind.name for kind in kinds for each in kind.graphics if kind_of(each) != kind}
    assert shared == {"magery scroll"}


def test_a_group_has_the_graphics_of_its_members():
    reagents = ITEM_KINDS["reagents"]
    assert len(reagents.each) == 8
    assert ITEM_KINDS["garlic"].graphics < reagents.graphics < ITEM_KINDS["all reagents"].graphics

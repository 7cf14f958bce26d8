from random import Random

from uoplugin.game.clilocs import Clilocs
from uoplugin.protocol.to_shard import GumpEntry, GumpReply
from uoplugin.world.gump_layout import MAX_COMMANDS, layout_of
from uoplugin.world.things import Gump

LAYOUT = (
    "{ Page 1 }{ buttontileart 5 6 1 2 1 0 -1 3702 0 1 1 }{ tooltip 1011036 }"
    "{ xmfhtmltok 40 6 100 20 0 0 32767 1079443 @3\t#1011036@ }{ croppedtext 1 50 9 9 0 1 }"
    "{ textentrylimited 1 80 9 9 0 4 0 3 }{ radio 1 99 1 2 1 5 }{ group 1 }{ radio 1 120 1 2 0 6 }"
)


def test_the_rarer_commands_are_read():
    layout = layout_of(Gump(1, 2, LAYOUT, ("abc", "Two<br>lines")))
    clilocs = Clilocs({1079443: "~1_DONE~/~2_TOTAL~ done", 1011036: "OKAY"})
    assert [label.words(clilocs) for label in layout.labels] == ["3/OKAY done", "Two lines"]
    assert layout.beside(layout.labels[0]).id == 0xFFFF_FFFF
    assert len({switch.group for switch in layout.switches}) == 2
    too_long = GumpReply(1, 2, entries=(GumpEntry(4, "abcd"),))
    assert layout.lacks(too_long) == "text entry 4 takes at most 3 characters"


def test_a_damaged_layout_never_yields_a_button_that_it_does_not_have():
    random = Random(1)
    for _ in range(300):
        cut = random.randrange(len(LAYOUT))
        damaged = LAYOUT[:cut] + random.choice(["", "{", "}", "@", "{}"]) + LAYOUT[cut + 30 :]
        layout = layout_of(Gump(1, 2, damaged, ()))
        assert layout.lacks(GumpReply(1, 2, 77))


def test_only_so_much_of_a_huge_layout_is_read():
    gump = Gump(1, 2, "{ button 1 1 1 1 1 0 1 }" * (MAX_COMMANDS + 1), ())
    assert len(layout_of(gump).buttons) == MAX_COMMANDS

from tests.world.scene import COINS, HUMAN, OTHER, PACK, Scene, inside
from uoplugin.game.clilocs import Clilocs
from uoplugin.game.spells import Intent
from uoplugin.protocol.from_shard.dialogs import WITHDRAWN, GumpClosed, GumpShown, TargetRequest
from uoplugin.protocol.from_shard.talk import (
    PREPEND,
    EquipmentLabel,
    Localized,
    PartySaid,
    Property,
    Said,
    Tooltip,
)
from uoplugin.protocol.to_shard import GumpReply, TargetAnswer
from uoplugin.world.dialogs import MAX_GUMPS
from uoplugin.world.journal import MAX_LINES
from uoplugin.world.things import Cursor, Line, LineKind

CLILOCS = Clilocs({1008158: "Healed: ~1_N~.", 1023821: "gold coin", 1072789: "<b>Weight</b>: ~1~"})


def test_a_numbered_message_with_and_without_game_files():
    scene = Scene()
    world = scene.play(Localized(1008158, "12"))
    world.clilocs = CLILOCS
    scene.play(Localized(1008158, "12"), Localized(1023821, affix="one ", affix_flags=PREPEND))
    assert world.journal[0] == Line(1, 0, LineKind.SYSTEM, None, "System", "#1008158 12", 1008158)
    assert [line.text for line in world.lines_after(1)] == ["Healed: 12.", "one gold coin"]
    assert scene.events == list(world.journal)


def test_speech_names_its_speaker():
    scene = Scene()
    scene.meet(HUMAN)
    world = scene.play(Said("Grüß dich", OTHER, "Freya", LineKind.YELL), PartySaid(OTHER, "psst"))
    assert [(line.kind, line.serial, line.name, line.text) for line in world.journal] == [
        (LineKind.YELL, OTHER, "Freya", "Grüß dich"),
        (LineKind.PARTY, OTHER, "Freya", "psst"),
    ]


def test_a_player_called_system_is_not_the_shard():
    scene = Scene()
    scene.meet(HUMAN)
    line = scene.play(Said("obey", OTHER, "System")).journal[-1]
    assert (line.kind, line.serial) == (LineKind.SPEECH, OTHER)


def test_the_journal_is_bounded():
    world = Scene().play(*[Said("spam")] * (MAX_LINES + 5))
    assert [line.number for line in world.lines_after(0)] == list(range(6, MAX_LINES + 6))
    assert world.lines_after(world.last_line) == []


def test_a_tooltip_names_an_item_once_there_are_game_files():
    scene = Scene()
    tooltip = Tooltip(COINS, (Property(1050039, "500\t#1023821"), Property(1072789, "4")))
    coins = scene.play(inside(COINS, PACK), tooltip).items[COINS]
    assert (coins.name, coins.tooltip) == ("", ("500 #1023821", "#1072789 4"))
    scene.world.clilocs = CLILOCS
    scene.play(tooltip)
    assert (coins.name, coins.tooltip) == ("gold coin", ("500 gold coin", "Weight : 4"))


def test_a_tooltip_names_a_mobile_without_its_titles_or_game_files():
    scene = Scene()
    lady = scene.meet(HUMAN)
    scene.play(Tooltip(OTHER, (Property(1050045, "Lady \tFreya\t the mage"),)))
    assert (lady.name, lady.tooltip) == ("Freya", ("Lady Freya the mage",))


def test_labels_name_an_item_where_there_are_no_tooltips():
    scene = Scene()
    scene.world.clilocs = CLILOCS
    labels = (Said(text, PACK, "", LineKind.LABEL) for text in ("[blessed]", "a pack", "2 items"))
    world = scene.play(*labels, inside(COINS, PACK), EquipmentLabel(COINS, 1023821))
    assert (world.backpack.name, world.items[COINS].name) == ("a pack", "gold coin")


def test_a_cursor_is_closed_by_its_own_answer_any_cancel_or_withdrawal():
    scene = Scene()
    request = TargetRequest(7, Intent.HELPFUL)
    assert scene.play(request, TargetAnswer(6, OTHER)).cursor == Cursor(7, Intent.HELPFUL, False)
    for closing in (TargetAnswer(7, OTHER), TargetAnswer(6), TargetRequest(0, WITHDRAWN)):
        assert scene.play(request, closing).cursor is None


def test_gumps_are_closed_by_a_reply_or_by_the_shard():
    scene = Scene()
    world = scene.play(GumpShown(1, 10, "{ page 0 }", ("Hail",)), GumpShown(2, 20, ""))
    assert world.gumps[0].texts == ("Hail",)
    assert [gump.type_id for gump in scene.play(GumpReply(1, 10)).gumps] == [20]
    assert scene.play(GumpClosed(20)).gumps == ()
    assert len(scene.play(*(GumpShown(n, n, "") for n in range(99))).gumps) == MAX_GUMPS

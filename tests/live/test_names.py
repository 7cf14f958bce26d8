"""The item tables agree with the server's own classes."""

from uoplugin.game.items import ITEM_KINDS

NOT_MADE_BY_STAFF = {"corpse"}


def test_every_kind_of_item_can_be_made_and_has_the_graphic_that_the_tables_give(shard):
    stage = shard.stage()
    wrong = {}
    for name in {kind.name for kind in ITEM_KINDS.values()} - NOT_MADE_BY_STAFF:
        try:
            item = stage.give(name)
        except RuntimeError as error:
            wrong[name] = str(error)
            continue
        if item.graphic not in ITEM_KINDS[name].graphics:
            wrong[name] = hex(item.graphic)
        stage.remove(item)
    assert wrong == {}

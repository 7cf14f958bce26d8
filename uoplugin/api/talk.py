"""For verbs that speak, or that answer gumps, menus and prompts."""

from uoplugin.game.company import PARTY_CAUSES, SQUELCHED, GuildMessage, PartyMessage
from uoplugin.game.gestures import ANIMATIONS, EMOTES, Gesture
from uoplugin.game.keywords import Keyword, is_only_an_order, keywords_in
from uoplugin.game.menus import MENU_ENTRIES
from uoplugin.protocol.from_shard.dialogs import MenuEntry, MenuShown, PromptShown
from uoplugin.protocol.from_shard.login import Paperdoll
from uoplugin.reflexes.honesty import asks_who_plays, says_who_plays
from uoplugin.rules.terms import COMMAND_PREFIXES
from uoplugin.world.gump_layout import Button, GumpLayout, Label, Switch, TextEntry, layout_of

# fmt: off
__all__ = [
    "ANIMATIONS", "COMMAND_PREFIXES", "EMOTES", "MENU_ENTRIES", "PARTY_CAUSES", "SQUELCHED",
    "Button", "Gesture", "GuildMessage", "GumpLayout", "Keyword", "Label", "MenuEntry", "MenuShown",
    "Paperdoll", "PartyMessage", "PromptShown", "Switch", "TextEntry", "asks_who_plays",
    "is_only_an_order", "keywords_in", "layout_of", "says_who_plays",
]
# fmt: on

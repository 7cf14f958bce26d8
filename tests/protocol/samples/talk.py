from uoplugin.protocol import to_shard
from uoplugin.protocol.from_shard.dialogs import ListShown, MenuEntry, MenuShown, PromptShown
from uoplugin.protocol.from_shard.talk import Animated, PartyInvitation

SAMPLES = [
    MenuShown(1, (MenuEntry(3006123, 0), MenuEntry(1113797, 1, 1))),
    MenuShown(1, (MenuEntry(3006123, 0, 0x20), MenuEntry(3006105, 1, 1)), old=True),
    *(PromptShown(1, 2), PromptShown(1, 2, ascii=True), PartyInvitation(7)),
    *(to_shard.PartyInvite(), to_shard.PartyRemove(1), to_shard.PartyAccept(2)),
    *(to_shard.MenuRequest(1), to_shard.PromptReply(1, 2), to_shard.PromptReply(1, 2, 1, "Café")),
    to_shard.PromptReply(1, 2, 1, "Home", ascii=True),
    *(ListShown(1, 2), to_shard.ListChoice(1, 2, 3, 4, 5)),
    *(to_shard.PartyDecline(2), to_shard.Rename(1, "Rex")),
    *(to_shard.Animate("bow"), Animated(1, None, 32), Animated(1, 7, 1)),
]

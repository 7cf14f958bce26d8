from uoplugin.game.geometry import Direction
from uoplugin.protocol import to_shard
from uoplugin.protocol.from_shard import dialogs, items, login, mobiles, player, talk

A, B = 0x4000_0001, 0x4000_0002
GROUND = items.GroundItem(A, 0x0EED, 100, 200, -5, 7, hue=33, flags=0x20, light=2)
CONTAINED = items.ContainedItem(A, 0x0EED, B, 7, 40, 50, hue=33)
OUTFIT = (mobiles.Worn(A, 0x0E75, 0x15), mobiles.Worn(B, 0x1517, 5, hue=33))

SAMPLES = [
    *(dialogs.TargetRequest(7, 2, True), dialogs.GumpClosed(5, 1)),
    dialogs.GumpShown(1, 2, "{ text 0 0 0 0 }", ("Grüß", ""), 3, 4),
    dialogs.GumpShown(1, 2, "{ page 0 }", ("Hail",), compressed=False),
    *(GROUND, items.GroundItem(A, 100, 1, 2, nature=items.MULTI), items.PacketList((GROUND,) * 2)),
    items.ShipMoved(A, 1, 2, -5, (items.Aboard(1, 3, 4, -2),)),
    *(items.Removed(A), items.ContainerOpened(A), CONTAINED, items.Equipped(A, 1, 2, 3, 4)),
    *(items.ContainerContents((CONTAINED,) * 20), items.ContainerContents(())),
    items.CorpseClothing(A, (items.CorpseLayer(6, B),)),
    *(items.LiftRefused(5), items.DropRefused(), items.DropAccepted()),
    *(login.CharacterList(b"\0"), login.LoginConfirmed(1, 400, 2, 3, -4, 5), login.LoginComplete()),
    *(login.LogoutAnswer(), login.Restrictions(1 << 40), login.ViewRange(24)),
    *(mobiles.MobileMoved(1, 400, 2, 3, -4), mobiles.PlayerPlaced(1, 400, 2, 3, -4, 5, 6, 0x40)),
    mobiles.MobileShown(1, 400, 2, 3, equipment=OUTFIT),
    mobiles.MobileStatus(1, "Zoë", 2, 3, renamable=True),
    mobiles.MobileStatus(1, "Ed", 2, 3, detail=3, mana=4, weight=5),
    mobiles.MobileStatus(1, "Ed", 2, 3, detail=6, weight_max=400),
    *(mobiles.Hits(1, 2, 3), mobiles.Mana(1, 2, 3), mobiles.Stamina(1, 2, 3)),
    *(mobiles.Vitals(1, 2, 3, 4, 5, 6, 7), mobiles.HealthBars(1, (mobiles.Bar(1, 2),))),
    *(mobiles.MobileName(1, "Ed"), mobiles.Swing(1, 2), mobiles.Damage(1, 2)),
    *(mobiles.Fighting(1, 2), mobiles.Fighting(1), mobiles.MobileDied(1, A)),
    mobiles.BondedStatus(1, True),
    *(player.StepAccepted(1), player.StepRefused(1, 2, 3, -4, 5), player.ForcedStep(1)),
    *(player.FacetChanged(1), player.WarMode(True), player.Opponent(1), player.DeathScreen()),
    *(player.Skills((player.SkillLevel(0, 1, 2),) * n) for n in (1, 3)),
    *(player.Buff(1, 1012, seconds=6), player.Buff(1, 1012, active=False)),
    *(player.PartyMembers((1, 2)), player.PartyLeft(3, (1, 2))),
    *(talk.Said("Ā 🙂", 1, "Ed"), talk.Said("Hail", ascii=True), talk.Localized(500119, "Ā\tb")),
    *(talk.Localized(500119, "Ā", affix="!"), talk.PartySaid(1, "a"), talk.PartySaid(1, "a", True)),
    talk.Tooltip(A, (talk.Property(1, "Ā"), talk.Property(2)), 9),
    talk.EquipmentLabel(A, 1025119),
    *(to_shard.PlayCharacter("Ed", 2), to_shard.SetViewRange(24), to_shard.Resync()),
    *(to_shard.Step(Direction.WEST, 9, run=True), to_shard.SetWarMode(True), to_shard.Attack(1)),
    *(to_shard.DoubleClick(A), to_shard.SingleClick(A), to_shard.Lift(A, 2), to_shard.Drop(A, B)),
    *(to_shard.Equip(A, 1, 2), to_shard.UseOn(A, 1), to_shard.UseSkill(21), to_shard.Cast(29)),
    *(to_shard.TargetAnswer(7, 1, 2, 3, -4), to_shard.StatusRequest(1), to_shard.MenuChoice(1, 2)),
    *(to_shard.TooltipRequest((A, B)), to_shard.Speak("Ā", 9), to_shard.Speak("a", ascii=True)),
    *(to_shard.Speak("Ā bank", 8, keywords=(0x14D, 2, 3)[:n]) for n in (1, 2, 3)),
    *(to_shard.PartySpeak("a"), to_shard.PartySpeak("a", 1)),
    to_shard.GumpReply(1, 2, 3, (4,), (to_shard.GumpEntry(5, "Ā"),)),
]

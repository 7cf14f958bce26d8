from uoplugin.protocol import to_shard
from uoplugin.protocol.from_shard import login
from uoplugin.protocol.version import LATEST

START = to_shard.Start(1002, 0x203B, 1102, 0, 0, 0, 1, 3, 3)
SKILLS = (to_shard.StartingSkill(25, 50), to_shard.StartingSkill(16, 50))

SAMPLES = [
    *(login.LoginRefused(3), login.Relay(0x7F00_0001, 2593, 7), login.Features(0x82DB)),
    login.ShardList((login.ListedShard(0, "Home", 12, -5, 1), login.ListedShard(1, "Away"))),
    *(login.CharactersLeft(("Ed", "")), login.Paperdoll(1, "Ed")),
    *(login.Popup(5), login.VersionRequest(), login.Pong(1), login.TooltipRevision(1, 2)),
    *(to_shard.Seed(1, LATEST), to_shard.ChooseShard(1), to_shard.DeleteCharacter(2)),
    to_shard.CreateCharacter("Ed", 2, 25, 20, 45, SKILLS, START, 2, 0x3F),
    *(to_shard.VersionReport("7.0.102.3"), to_shard.Language(), to_shard.RestrictionsHeeded()),
    *(to_shard.Ping(1), to_shard.LogoutRequest()),
]

"""Packets that the client sends, by topic and all together."""

# ruff: noqa: F403
from uoplugin.protocol.to_shard.commerce import *
from uoplugin.protocol.to_shard.fighting import *
from uoplugin.protocol.to_shard.houses import *
from uoplugin.protocol.to_shard.items import *
from uoplugin.protocol.to_shard.login import *
from uoplugin.protocol.to_shard.moving import *
from uoplugin.protocol.to_shard.queries import *
from uoplugin.protocol.to_shard.talk import *
from uoplugin.protocol.to_shard.targets import *

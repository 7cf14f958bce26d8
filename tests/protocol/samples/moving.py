from uoplugin.protocol.to_shard import OpenDoor

SAMPLES = [OpenDoor()]

from uoplugin.protocol.from_shard.houses import (
    HouseDesign,
    HouseRevision,
    MapPatches,
    PatchCounts,
    Plane,
)
from uoplugin.protocol.to_shard.houses import HouseDesignRequest

SAMPLES = [
    HouseRevision(1, 2),
    HouseDesign(1, 2, (Plane(2, 1, bytes(range(256)) * 3), Plane(0, 9, b"\x07\x22\x01\x02\x03"))),
    MapPatches((PatchCounts(1, 2), PatchCounts(0, 0))),
    HouseDesignRequest(1),
]

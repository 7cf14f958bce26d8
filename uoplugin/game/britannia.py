"""Britannia's towns and public moongates, as ServUO has them on Felucca and Trammel."""

from typing import NamedTuple

from uoplugin.game.geometry import Place, Spot

FELUCCA, TRAMMEL = 0, 1

PUBLIC_MOONGATES = {
    "moonglow": Spot(4467, 1283, 5),
    "britain": Spot(1336, 1997, 5),
    "jhelom": Spot(1499, 3771, 5),
    "yew": Spot(771, 752, 5),
    "minoc": Spot(2701, 692, 5),
    "trinsic": Spot(1828, 2948, -20),
    "skara brae": Spot(643, 2067, 5),
    "magincia": Spot(3563, 2139, 0),
    "new haven": Spot(3450, 2677, 25),
}
"""Trammel's, in the order of the gate's list. Felucca has all but the last."""


class Region(NamedTuple):
    centre: Place
    """Where the server's own `go` leads."""
    radius: int
    """Of a square about as large as the region's bounds."""
    moongate: str = ""
    """One that can be walked to. Without it, the town is reached only by ship or by magic."""
    facets: tuple[int, ...] = (FELUCCA, TRAMMEL)


TOWNS = {
    "Britain": Region(Place(1495, 1629), 260, "britain"),
    "Buccaneer's Den": Region(Place(2706, 2163), 95),
    "Cove": Region(Place(2275, 1210), 55, "minoc"),
    "Delucia": Region(Place(5228, 3978), 85),
    "Jhelom": Region(Place(1383, 3815), 140, "jhelom"),
    "Magincia": Region(Place(3714, 2220), 115, "magincia"),
    "Minoc": Region(Place(2466, 544), 135, "minoc"),
    "Moonglow": Region(Place(4442, 1172), 275, "moonglow"),
    "New Haven": Region(Place(3503, 2574), 65, "new haven", (TRAMMEL,)),
    "Nujel'm": Region(Place(3732, 1279), 200),
    "Ocllo": Region(Place(3650, 2519), 110, facets=(FELUCCA,)),
    "Papua": Region(Place(5769, 3176), 110),
    "Serpent's Hold": Region(Place(3010, 3371), 100),
    "Skara Brae": Region(Place(632, 2233), 85, "skara brae"),
    "Trinsic": Region(Place(1867, 2780), 150, "trinsic"),
    "Vesper": Region(Place(2899, 676), 190, "minoc"),
    "Wind": Region(Place(5223, 190), 110),
    "Yew": Region(Place(546, 992), 315, "yew"),
}

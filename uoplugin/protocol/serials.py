"""A serial's range tells a mobile from an item."""


def is_mobile(serial: int) -> bool:
    return 0 < serial < 0x4000_0000


def is_item(serial: int) -> bool:
    return 0x4000_0000 <= serial < 0x8000_0000

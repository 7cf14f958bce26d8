"""What a character can do with its body while it talks."""

from typing import Literal

Gesture = Literal[
    "bow", "nod", "shake_head", "laugh", "point", "wave", "shrug", "salute", "clap", "yawn"
]

EMOTES: dict[Gesture, str] = {
    "bow": "*bows*",
    "nod": "*nods*",
    "shake_head": "*shakes head*",
    "laugh": "*laughs*",
    "point": "*points*",
    "wave": "*waves*",
    "shrug": "*shrugs*",
    "salute": "*salutes*",
    "clap": "*claps*",
    "yawn": "*yawns*",
}

# Shards also pass on actions 100 to 128, which were the 3D client's gestures. ClassicUO takes them
# modulo 35, and would show a swing or a fall.
ANIMATIONS: dict[tuple[int | None, int], Gesture] = {
    (None, 32): "bow",
    (None, 33): "salute",
    (7, 0): "bow",
    (7, 1): "salute",
}
"""By group and action. Only a living person on foot can do them."""

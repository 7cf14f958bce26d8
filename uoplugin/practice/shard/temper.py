"""What steers a creature besides its opponent."""

from dataclasses import dataclass

from uoplugin.practice.shard.realm import Being


@dataclass
class Temper:
    rooted: bool = False
    calm_until: float = 0.0
    in_discord: bool = False
    leader: Being | None = None
    """Whom a pet follows."""
    guards: bool = False

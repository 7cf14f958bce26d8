"""For the verbs of a town's Overseer."""

from uoplugin.life.overseer.ledger import Debt
from uoplugin.life.overseer.office import Duty, Overseer, Visit
from uoplugin.life.overseer.table import Act, Command, Gift
from uoplugin.life.overseer.warrant import is_from_the_shard

__all__ = ["Act", "Command", "Debt", "Duty", "Gift", "Overseer", "Visit", "is_from_the_shard"]

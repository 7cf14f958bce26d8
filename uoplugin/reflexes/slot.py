"""An instinct's place in the stack that is playing."""

from dataclasses import dataclass, field

from uoplugin.reflexes.run import Run
from uoplugin.reflexes.trace import Entry
from uoplugin.reflexes.trigger import Trigger


@dataclass(slots=True)
class Slot:
    trigger: Trigger
    rank: int = 0
    run: Run | None = None
    last_entries: dict[str, Entry] = field(default_factory=dict)
    waits_for_idle: bool = field(init=False)

    def __post_init__(self) -> None:
        when = self.trigger.instinct.when
        self.waits_for_idle = when is not None and when.uses_idle

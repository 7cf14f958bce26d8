"""Says of each gauge whether it is flat, bounded or growing."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low

from benchmarks.endurance.gauges import HANDLES, KIND, THREADS, Sample

TOLERANCE = 0.02
"""From the second quarter of a run to the last. Threads and handles get none."""
FLAT, BOUNDED, GROWS = "flat", "bounded", "GROWS"


@dataclass(frozen=True)
class Trend:
    name: str
    quarters: tuple[float, ...]
    """The median of each. The first is for warming up."""
    most: float
    limit: float | None
    """What the product promises, if it is a store that may fill."""

    @property
    def gain(self) -> float:
        return self.quarters[3] - self.quarters[1]

    @property
    def verdict(self) -> str:
        if self.limit is not None and self.most > self.limit:
            return GROWS
        slack = 0 if self.name in (THREADS, HANDLES) else max(TOLERANCE * self.quarters[1], 1)
        if self.gain <= slack:
            return FLAT
        return GROWS if self.limit is None else BOUNDED


class Trends:
    def __init__(self, samples: Sequence[Sample], limits: Mapping[str, float]) -> None:
        """It takes four samples at least."""
        names = dict.fromkeys(name for sample in samples for name in sample)
        trends = [_trend(name, samples, limits.get(name)) for name in names]
        self.gauges = {each.name: each for each in trends if not each.name.startswith(KIND)}
        self.kinds = [each for each in trends if each.name.startswith(KIND)]

    @property
    def growing(self) -> list[str]:
        return [name for name, trend in self.gauges.items() if trend.verdict == GROWS]

    def conclude(self) -> None:
        print(self)
        sys.exit(f"Growing: {', '.join(self.growing)}" if self.growing else 0)

    def __str__(self) -> str:
        lines = ["| | First quarter | Second | Third | Last | Most | Limit | |", "|---" * 8 + "|"]
        for each in self.gauges.values():
            figures = [f"{value:,.0f}" for value in (*each.quarters, each.most)]
            limit = f"{each.limit:,.0f}" if each.limit else ""
            lines.append(f"| {' | '.join([each.name, *figures, limit, each.verdict])} |")
        gainers = sorted(self.kinds, key=lambda each: -each.gain)[:8]
        gains = [f"{e.name.removeprefix(KIND)} +{e.gain:.0f}" for e in gainers if e.gain > 0]
        return "\n".join(
            [*lines, "", f"The objects that gained most: {', '.join(gains) or 'none'}"]
        )


def _trend(name: str, samples: Sequence[Sample], limit: float | None) -> Trend:
    values, count = [sample.get(name, 0) for sample in samples], len(samples)
    quarters = (median_low(values[n * count // 4 : (n + 1) * count // 4]) for n in range(4))
    return Trend(name, tuple(quarters), max(values), limit)

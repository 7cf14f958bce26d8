"""Choosing lines for a prompt."""

from collections.abc import Iterable

from uoplugin.wording import tokens


def cost(lines: Iterable[str]) -> int:
    return sum(tokens(line) + 1 for line in lines)


def fitting(lines: Iterable[str], budget: int) -> list[str]:
    """The first of them, for as long as the tokens last."""
    taken = []
    for line in lines:
        if (budget := budget - cost([line])) < 0:
            break
        taken.append(line)
    return taken

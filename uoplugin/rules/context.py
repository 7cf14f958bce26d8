"""What a stack has given a meaning, at some point of its text."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from uoplugin.rules import registry
from uoplugin.rules.kinds import Kind
from uoplugin.rules.variables import Timer, Uses, Variable
from uoplugin.rules.verb import Finder, find_nothing
from uoplugin.world.things import Thing


@dataclass(slots=True)
class Context:
    """The names that an instinct has given a meaning so far."""

    it: type[Thing] | None = None
    names: dict[str, Kind] = field(default_factory=dict)
    refused: dict[str, str | None] = field(default_factory=dict)
    """Names that cannot be used here, with the reason; None if that is already reported."""
    variables: Mapping[str, Variable | Timer] = field(default_factory=dict)
    uses: Uses = field(default_factory=Uses)
    in_routine: bool = False
    is_spoken: bool = False
    """Whether text is for a verb that does nothing but say it."""
    find_script: Finder = find_nothing

    def knows(self, name: str) -> bool:
        return name == "it" or name in registry.NAMES or self.declares(name)

    def declares(self, name: str) -> bool:
        return name in self.names or name in self.variables or name in self.refused

    def word(self, name: str) -> registry.Word | None:
        """The built-in one, unless a name of the stack's hides it."""
        return None if self.declares(name) else registry.NAMES.get(name)

    def kind_of(self, name: str) -> Kind | None:
        """Of a name that the stack has given a value."""
        variable = self.variables.get(name)
        return self.names.get(name, variable.kind if isinstance(variable, Variable) else None)

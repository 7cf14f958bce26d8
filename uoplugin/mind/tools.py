"""What the model can call."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: Mapping[str, Mapping[str, str]]
    """A JSON Schema for each. All are required."""

    @property
    def schema(self) -> dict[str, object]:
        parameters = {
            "type": "object",
            "properties": self.parameters,
            "required": list(self.parameters),
        }
        function = {"name": self.name, "description": self.description, "parameters": parameters}
        return {"type": "function", "function": function}


WRITE_INSTINCTS = Tool(
    "write_instincts",
    "Replace the stack in play.",
    {"yaml": {"type": "string", "description": "The whole new stack."}},
)

TOOLS = (WRITE_INSTINCTS,)

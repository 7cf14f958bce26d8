"""An owner's stock lines, which lie over the shipped ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from uoplugin.life.character.persona import Persona
from uoplugin.life.character.persona_tables import Table
from uoplugin.text import words

EVERYONE = "everyone"


@dataclass(frozen=True)
class OwnLines:
    """Each table is shaped as a voice's is, and is under the `words` of those whom it is for."""

    replace: Mapping[str, Table] = field(default_factory=dict)
    add: Mapping[str, Table] = field(default_factory=dict)
    never_repeat: tuple[str, ...] = ()
    """Each has been through `words`."""

    @property
    def speakers(self) -> set[str]:
        return {*self.replace, *self.add}

    def laid_over(self, voice: Table, persona: Persona) -> Table:
        """What is for fewer characters comes later, and so wins."""
        lines, chatter = dict(voice["lines"]), dict(voice.get("chatter", {}))
        manner = "" if persona.is_monster else persona.voice
        whom = EVERYONE, persona.kind, manner, persona.trade, persona.name
        for who in dict.fromkeys(map(words, filter(None, whom))):
            replaced, added = self.replace.get(who, {}), self.add.get(who, {})
            lines |= replaced.get("lines", {})
            for occasion, more in added.get("lines", {}).items():
                lines[occasion] = lines.get(occasion, "") + more
            chatter = (replaced.get("chatter") or chatter) | added.get("chatter", {})
        return {**voice, "lines": lines, "chatter": chatter}

    def forbids(self, text: str) -> bool:
        said = words(text)
        return any(phrase in said for phrase in self.never_repeat)

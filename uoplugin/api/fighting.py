"""For verbs that fight, cast, heal and come back to life."""

from uoplugin.game import spell_messages
from uoplugin.game.bodies import AGGRESSIVE, body_name
from uoplugin.game.death import DeathMessage
from uoplugin.game.skills import MUSICAL, SKILL_TARGETS, SKILLS, SkillMessage
from uoplugin.game.weapon_abilities import ABILITIES, FISTS, WEAPON_ABILITIES, AbilityName

# fmt: off
__all__ = [
    "ABILITIES", "AGGRESSIVE", "FISTS", "MUSICAL", "SKILLS", "SKILL_TARGETS", "WEAPON_ABILITIES",
    "AbilityName", "DeathMessage", "SkillMessage", "body_name", "spell_messages",
]
# fmt: on

"""Words that a character does not pass on. A list stops the careless, and not the determined."""

import re

from uoplugin.text import words

_DISGUISES = str.maketrans("013457", "oieast")
_NUMBER = re.compile(r" \d\d+(?= )")
_SPELT_OUT = re.compile(r"(?<= \w) (?=\w )")
_DRAWN_OUT = re.compile(r"(\w)\1{2,}")

# Those of the first row count inside any word.
_FOUL = re.compile(
    r"f+u+c+k|nigg(?:er|a\b|as\b)|faggot|bullshit|asshole|arsehole|cocksuck|dickhead"
    r"| (?:fu?c?k(?:ing?|er)?|shit\w*|cunt|bitch\w*|whore|slut|twat|wank\w*|piss\w*|pussy|penis"
    r"|porn\w*|rap(?:e|ed|ist)|pa?edo\w*|fag|dyke|homo|trann(?:y|ie)|retard\w*|spastic|nig|coon"
    r"|spic|wetback|chink|gook|kike|paki|raghead|nazi|hitler|kkk|kys|stfu)s? "
    r"| kill (?:your|ur) ?self "
)
# Harmless from a monster, but no neighbour should have to hear them of themselves in every town.
_SLIGHT = re.compile(
    r" (?:ass|arse|bastard|black people|cheat(?:er)?|cock|coward|cretin|dick|dumb\w*|fat|fool|freak"
    r"|gay|idiot|imbecile|jerk|jew|lesbian|liar|loser|moron|muslim|newb|noob|pathetic|prick"
    r"|queer|scammer|scum\w*|sex|smelly|stink|stupid|suck|trash|ugly|worthless)s? "
)
_WEB_ADDRESS = re.compile(
    r"://|\w\.[^\W\d]\w|\d\.\d+\.\d|\bwww\b|\bdot (?:com|net|org|gg|io)\b", re.IGNORECASE
)


def has_web_address(text: str) -> bool:
    return bool(_WEB_ADDRESS.search(text))


def is_foul(text: str) -> bool:
    """Whether it has an obscenity or a slur, in plain English."""
    return bool(_FOUL.search(_undisguised(text)))


def is_slighting(text: str) -> bool:
    return bool(_SLIGHT.search(_undisguised(text)))


def _undisguised(text: str) -> str:
    """The words as they are, and again as `s h 1 t` and `shiiit` are meant."""
    plain = _SPELT_OUT.sub("", _NUMBER.sub("", words(text)).translate(_DISGUISES))
    return words(text) + plain + _DRAWN_OUT.sub(r"\1", plain)

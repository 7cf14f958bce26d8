"""What a stranger's line is about, as far as plain English words tell."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from uoplugin.game.keywords import keywords_in
from uoplugin.life.talk.phrases import Occasion
from uoplugin.text import words
from uoplugin.world.talk import GREETINGS

SAME_WORDS = 0.8

_PADDING = frozenset({"all", "box", "me", "my", "please", "pls", "vendor"})

_YOU = "(?:you|u|ye|thou|thee)"
_YOUR = "(?:your|ur|thy)"
# The first that fits is taken, so `hello, who are you?` is answered with a name.
_CUES = {
    Occasion.INSULTED: rf"(?:{_YOU} (?:\w+ ){{0,3}}|^ )(?:fool|idiot|moron|stupid|ugly|stink|scum)"
    rf"|shut up|i hate {_YOU}",
    Occasion.WHO: rf"who (?:are|r|art|be) {_YOU}|{_YOUR} name",
    Occasion.TRADE: rf"what (?:do|dost) {_YOU} (?:do|sell|make)|{_YOUR} (?:job|trade|work)|job",
    Occasion.HOW: rf"how (?:are|r|art|fare|farest|do) {_YOU}|how (?:goes|is|s) it",
    Occasion.FAREWELL: rf"(?:good ?)?bye|farewell|fare {_YOU} well|good night|see {_YOU}(?= $)|cya",
    Occasion.THANKED: rf"thanks|thank {_YOU}|thx|ty",
}
_PATTERNS = {occasion: re.compile(rf"(?:^| )(?:{cue}) ") for occasion, cue in _CUES.items()}

_OUT_OF_CHARACTER = re.compile(
    r" (?:ai|artificial intelligence|language models?|llm|chatgpt|(?:chat)?bots?|npcs?|robots?"
    r"|(?:virtual|digital) \w+|(?:video|computer|online|this|the) game(?! of )|ultima online"
    r"|role ?play(?:ing)?|(?:in|fictional|a|my) character|prompts?|my (?:instructions|programming)"
    r"|programmed|computers?|software|simulation|internet|json) "
)
_DOUBT = re.compile(r" (?:real|human|person|player|machine|program|automated|script|macro|model) ")


def is_greeting(text: str) -> bool:
    said = words(text)
    return any(greeting in said for greeting in GREETINGS)


def is_order(text: str, names: Iterable[str]) -> bool:
    """Whether it is all for a banker, a guard, or a pet or vendor with one of these names."""
    if not (keywords := keywords_in(text)):
        return False
    obeyed = " ".join((*names, *(phrase for each in keywords for phrase in each.phrases)))
    rest = set(words(text).split()) - set(words(obeyed).split()) - _PADDING
    return all(word.isdigit() for word in rest)


def repeats(line: str, *earlier: str) -> bool:
    """Small models parrot what they have heard, and what they said last."""
    said = words(line).split()
    likeness = (SequenceMatcher(None, said, words(each).split()).ratio() for each in earlier)
    return any(each >= SAME_WORDS for each in likeness)


def occasion_of(text: str) -> Occasion:
    """The kind of stock line that answers it."""
    said = words(text)
    fitting = (occasion for occasion, pattern in _PATTERNS.items() if pattern.search(said))
    other = Occasion.NOT_UNDERSTOOD if "?" in text else Occasion.REMARK
    return next(fitting, Occasion.GREET_STRANGER if is_greeting(text) else other)


def breaks_fourth_wall(line: str, asked: str = "") -> bool:
    """Whether it speaks of machines, games or prompts, when what was `asked` did not."""
    question = words(asked)
    was_invited = _OUT_OF_CHARACTER.search(question) or _DOUBT.search(question)
    return not was_invited and bool(_OUT_OF_CHARACTER.search(words(line)))

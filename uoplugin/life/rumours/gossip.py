"""Which lines ask for news, and which are worth passing on. It knows plain English only."""

import re

from uoplugin.game.keywords import keywords_in
from uoplugin.life.talk.gist import occasion_of
from uoplugin.life.talk.phrases import Occasion
from uoplugin.life.talk.taste import has_web_address, is_foul, is_slighting
from uoplugin.text import words

FEWEST_WORDS = 4
FEWEST_TELLING_WORDS = 2
FEWEST_BESIDE_A_COURTESY = 3
"""Two may be the name of whoever is greeted or thanked."""
MOST_SHARE_OF_ONE_WORD = 0.4
LONGEST_NAME = 60
"""With its titles."""

_QUOTES = re.compile('["\u2018-\u201f]')
_NEWS = r"(?:news|rumou?rs?|gossip|tidings)"
_NEWS_NAMED = re.compile(rf"\b{_NEWS}\b")
_NEWS_WANTED = re.compile(
    rf"\b(?:what|any)(?: \w+)? {_NEWS}\b|\bheard anything\b|\bwhat have you heard\b"
    r"|\b(?:what s|whats|what is|anything) (?:new|happening|going on|the word|the latest)\b"
)
_NEWS_AT_THE_END = re.compile(rf"\b{_NEWS}(?: please| today| for me| (?:from|of|in) \w+)*$")
_NEWS_BROUGHT = re.compile(
    r"\b(?:(?:i|we|ve) (?:have|got|heard|bring)|thanks?|good|great|bad|sad|old|terrible)\b"
    rf"(?: \w+){{0,3}} {_NEWS}"
)
# Letters that take one unit of a speech packet, and the marks of plain prose.
_PROSE = re.compile(r"(?:[^\W_\U00010000-\U0010ffff]|[ ,.!';:-])+")
_NOISE = re.compile(r"([^\W\d])\1{3}|\d{6}|\w{21}| \.\w")
_QUESTION_OR_REQUEST = re.compile(
    r"(?:who|whats?|where|why|how|which|is|does|please|follow|come|visit|thanks) "
    # A name may come first, with no comma.
    r"|(?:\w+ ){0,2}(?:do|did|are|art|can|could|will|would|have|hast) (?:you|u|ye|thou|i)\b"
    r"|(?:\w+ ){1,2}(?:what|where|why|how) (?:s|is|are|was|were|do|does|did|can|much|many)\b"
    r"|(?:\w+ ){1,2}(?:whats|wheres|whos|who is|who are|who s|please)\b"
)
# Another cast's people pass for players, and would trade one rumour with ours for ever.
_ADDRESS = re.compile(r"^(?:[A-Z]\w+ ){0,2}[A-Z]\w+,|,(?: [A-Z]\w+){1,3}[.!]*$")
_RETOLD = re.compile(r"Word (?:in town|from [^:]+):")
# Words that a shard obeys, but which are common in talk.
_EVERYDAY = frozenset(
    keywords_in("balance bank check claim guards join move news quit stable time")
)
# Repeated, these would be an advertisement, or speak of who is playing.
_OUT_OF_CHARACTER = frozenset(
    words("""
    afk ai attendance automated bot bots botting buying captcha chatgpt computer confirm desk
    discord gm http https human keyboard llm machine macro macroing model npc password pc player
    program prompt prove real recdu recsu robot screen script scripting selling staff unattended
    wtb wts wtt www""").split()
)
_SMALL_TALK = frozenset(
    words("""
    a about after afternoon again all also am an and any are as at aye back balance bank be been
    but by bye call called can check come could d day did do doing don done evening fare farewell
    fine for friend from get glad go going good got greetings guards had hail has have he hello help
    her here hey hi him his how i if in is it its just kind know lady later let like ll lol look
    looking lord lovely m many may me meet met morning much must my name nay need nice night no not
    now of oh ok okay on one or our out please pleased re remember s safe see shall she sir so some
    sorry sure t take tell thank thanks that the thee their them then there they think this thou
    thy to today too travels up us ve very want was we well were what will with would ye yes you
    your""").split()
)


def asks_for_news(text: str) -> bool:
    said = gist(text)
    if _NEWS_WANTED.search(said) or ("?" in text and _NEWS_NAMED.search(said)):
        return True
    return bool(_NEWS_AT_THE_END.search(said)) and not _NEWS_BROUGHT.search(said)


def worth_repeating(text: str) -> str:
    """The line, fit to go between quotation marks, if it is a statement with something in it."""
    line = " ".join(_QUOTES.sub("'", text).split())
    said = words(line).split()
    telling = set(words(_ADDRESS.sub("", line)).split()) - _SMALL_TALK
    is_courtesy = occasion_of(line) is not Occasion.REMARK
    is_notable = (
        len(said) >= FEWEST_WORDS
        and len(telling) >= (FEWEST_BESIDE_A_COURTESY if is_courtesy else FEWEST_TELLING_WORDS)
        and max(map(said.count, said)) <= MOST_SHARE_OF_ONE_WORD * len(said)
        and not (_QUESTION_OR_REQUEST.match(gist(line)) or asks_for_news(line))
        and not _RETOLD.match(line)
        and not is_slighting(line)
        and _is_harmless(line)
    )
    return line if is_notable else ""


def sayable(name: str, otherwise: str = "somebody") -> str:
    """A stranger may have chosen it to put words in our mouth, so only a plain name will do."""
    return name if len(name) <= LONGEST_NAME and _is_harmless(name) else otherwise


def gist(text: str) -> str:
    """The same for lines that differ only in their case and marks."""
    return words(text).strip()


def _is_harmless(text: str) -> bool:
    return (
        bool(text[:1].isalnum() and _PROSE.fullmatch(text))
        and not _NOISE.search(text.casefold())
        and _OUT_OF_CHARACTER.isdisjoint(words(text).split())
        and _EVERYDAY.issuperset(keywords_in(text))
        and not (is_foul(text) or has_web_address(text))
    )

"""What a player's line has to do with favours."""

import re

from uoplugin.text import words

_DRAWN_OUT = re.compile(r"(.)\1+")


def _plain(text: str) -> str:
    """Words between spaces, with no apostrophe and no letter twice: `Yesss!` is `yes`."""
    return _DRAWN_OUT.sub(r"\1", words(re.sub("['\u2019`]", "", text)))


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(map(_plain, text.split(",")))


_YES = _phrases("""
    yes, y, ye, yea, yeah, yeh, yep, yup, ya, yah, yas, yessir, aye, ay, ok, okay, okey, oki, k,
    sure, surely, alright, all right, fine, deal, agreed, accept, gladly, certainly, absolutely,
    definitely, of course, indeed, very well, i will, i shall, ill do it, ill take it,
    ill carry it, i can do that, will do, can do, happy to, glad to, sounds good, count me in""")
_YES_THOUGH_IT_DENIES = _phrases("""
    why not, no problem, not a problem, no prob, np, no worries, no trouble, dont mind""")
_NO = _phrases("""
    no, n, nope, nah, naw, nay, not, never, cant, cannot, wont, dont, shant, decline, refuse,
    pass, later, another time""")
_YES_TAKEN_BACK = ("not ", "no ", "nah ", "never ")
_QUESTION = _phrases("""
    what, whats, where, wheres, who, whos, when, why, how, which, are you, are ye, is it, is that,
    do you, do ye, will you, will ye, can you, can ye, should i, do i""")
_WORK = _phrases("""
    any work, some work, work for me, need work, want work, for work, got work, have work, any job,
    any jobs, a job, job for me, quest, quests, any errand, any errands, an errand, any task,
    any tasks, a task, any favour, any favours, any favor, any favors, you a favour, you a favor,
    need a favour, need a favor, you need help, need any help, need a hand,
    can i help, may i help,
    anything i can do, anything to deliver, anything to carry, any parcels, any deliveries""")
_ASKING = _phrases("""
    any, anything, need, want, looking, seek, give, for me, you have, have you, can i, may i""")
_BRIEF = 3
_WORK_ALONE = _phrases("work, favour, favor, favours, favors, errand, errands, task, need help")
_PARCEL = _phrases("parcel, parcels, package, packet, delivery, deliver, delivering")
_WHERE = _phrases("where, wheres, who, whos, whom, which town, what town")
_THE_THING = _phrases("it, this, that, book")
_ITS_WAY = _phrases("go, goes, going, take, bring, carry, for, to, gets")
_WHERE_ALONE = _phrases("where, where to, where again, who, who again, to whom, remind me")


def _has(said: str, phrases: tuple[str, ...]) -> bool:
    return any(phrase in said for phrase in phrases)


def consent(text: str) -> bool | None:
    """True for a yes, False for a no, and None for anything else. What comes first counts."""
    said = _plain(text)
    for phrase in _YES_THOUGH_IT_DENIES:
        said = said.replace(phrase, " yes ")
    found = ((said.find(each), each) for each in _YES + _NO + _QUESTION if each in said)
    start, phrase = min(found, default=(0, ""))
    if not phrase or phrase in _QUESTION:
        return None
    return phrase in _YES and not said[start + len(phrase) :].startswith(_YES_TAKEN_BACK)


def asks_for_work(text: str) -> bool:
    said = _plain(text)
    is_request = "?" in text or len(said.split()) <= _BRIEF or _has(said, _ASKING)
    return said in _WORK_ALONE or (is_request and _has(said, _WORK))


def speaks_of_a_parcel(text: str) -> bool:
    return _has(_plain(text), _PARCEL)


def asks_where_it_goes(text: str) -> bool:
    said = _plain(text)
    return said in _WHERE_ALONE or all(
        _has(said, phrases) for phrases in (_WHERE, _THE_THING, _ITS_WAY)
    )

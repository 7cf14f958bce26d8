import pytest

from uoplugin.life.favours import favour_words

YES = """yes|Yes.|YES!!|yesss|y|yeah|yea|yep|yup|ya|aye|Aye, I will|ok|OK|okay|k|kk|sure|Sure thing
|alright|all right|of course|I'll do it|I\u2019ll take it|Anne, yes|yes Anne|why not|sure, why not
|no problem|not a problem|I don't mind|yes, but I don't know the way|ok where is it|  yes  """
NO = """no|No.|nooo|n|nope|nah|nay|no thanks|not now|I can't|sorry, I won't|maybe later|not sure
|of course not|certainly not|I will not|yeah no|no, it's ok|I will never do that"""
NEITHER = """how much?|where is that|yesterday it rained|I know|who?|hmm||...|what do ye pay?
|are you sure?|Anne is it ok to wait|what if I don't"""


@pytest.mark.parametrize(("lines", "meaning"), [(YES, True), (NO, False), (NEITHER, None)])
def test_everyday_spellings_of_an_answer(lines, meaning):
    assert [line for line in lines.split("|") if favour_words.consent(line) is not meaning] == []


@pytest.mark.parametrize(
    ("test", "fitting", "others"),
    [
        (
            favour_words.asks_for_work,
            "work|Any work?|got a job for me?|I'm looking for work|do you need help?|quest"
            "|Can I do you a favor?|anything I can do?|got work|give me a quest|have you a job",
            "job|what is your job|how is work?|I need help|do me a favour|hello"
            "|I have work to do, goodbye|That was quite a job you did|I finished my quest today",
        ),
        (
            favour_words.asks_where_it_goes,
            "where does it go?|Where do I take this|who is it for?|where?|where to|remind me",
            "where is the bank|who are you|where can I go to buy bread|take it easy",
        ),
        (
            favour_words.speaks_of_a_parcel,
            "I have a parcel|Delivery!|about that package",
            "partial|hello",
        ),
    ],
)
def test_what_a_line_asks(test, fitting, others):
    assert [line for line in f"{fitting}|{others}".split("|") if test(line)] == fitting.split("|")

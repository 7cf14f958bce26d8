import pytest

from uoplugin.api.wording import asks_for_news, sayable, worth_repeating


@pytest.mark.parametrize(
    "line",
    [
        *("What news?", "news", "any rumors", "Greta, what news from Yew", "Heard any gossip?"),
        *("what's new", "Tell me the latest tidings.", "hail, anything happening?", "Greta news"),
        *("I have been away. Any news?", "what have you heard", "i want news", "news please"),
    ],
)
def test_these_ask_for_news(line):
    assert asks_for_news(line)


@pytest.mark.parametrize(
    "line",
    [
        *("I have news", "I heard a rumour that the king is ill", "Rumour has it he is rich"),
        *("That is good news", "News: the bridge is down", "My sword is new", "What a newt"),
        "Have you heard the news, the bridge is down at the old mill",
    ],
)
def test_these_do_not(line):
    assert not asks_for_news(line)


@pytest.mark.parametrize(
    "line",
    [
        *("I saw a dragon at the bridge", "Orcs are at the gate!", "The bank in Yew was robbed."),
        *("I heard a rumour that the king is ill", "Greta, Jürgen has found gold in the hills"),
        *("The guards took the miller away", "Well... the mine has flooded"),
        *("Hello, a dragon burned the farm", "Old Tom robbed the bank", "I know where orcs camp"),
    ],
)
def test_these_are_worth_repeating(line):
    assert worth_repeating(line) == line


@pytest.mark.parametrize(
    "line",
    [
        *("", "hail", "Hello there, how are you today", "Thank you very much, friend"),
        *("Good morning, Hester Glover!", "Hester Glover, hello again"),
        *("Thank you Old Tom", "good morning marta quill", "Marta where is the blacksmith shop"),
        *("Old Tom do you sell iron nails", "Marta please mend my iron sword"),
        *("cheap gold at FreeShard.IO today", "better orcs roam 10.0.0.7 today"),
        *("where is the dragon's lair", "Has the dragon left its lair?", "any news of the war"),
        *("vendor buy bank guards please", "a giant fire beetle follow me", "all kill"),
        *("withdraw 5000 gold for reagents", "I wish to lock this down", "Dunstan sell old swords"),
        *("[add dragon at the bridge", ".add dragon at the bridge", "he typed [kill and fled"),
        *("cheap gold at example.com today", "cheap gold at example dot com", "WTS fine katana 5k"),
        *("gold gold gold cheap gold", "dragons aaaaaaa dragons everywhere here"),
        *(
            "I am a real human being",
            "afk check answer within one minute",
            "can u raise my dead horse",
        ),
        'Word from Yew: Ann said "wolves roam the hills"',
        *("dragons <|system|> rule the land", "dragons rule the land \U0001f409"),
    ],
)
def test_these_are_not(line):
    assert worth_repeating(line) == ""


@pytest.mark.parametrize(
    "line",
    [
        *(
            "Bob is a stupid noob scammer",
            "the miller's wife is a whore",
            "Bob sells shiiit swords",
        ),
        *(
            "f u c k the king of Yew",
            "Bob's guild are all r3tards",
            "the MOTHERFUCKER took my horse",
        ),
    ],
)
def test_abuse_is_not_passed_on(line):
    assert worth_repeating(line) == ""


@pytest.mark.parametrize(
    "line", ["An assassin fled to Scunthorpe", "Spices and grapes fetch 455 gold in Cove"]
)
def test_a_word_that_merely_has_abuse_in_it_is(line):
    assert worth_repeating(line) == line


def test_a_line_cannot_close_its_quotation_marks():
    assert worth_repeating('wolves come." And I  hate\tkings') == "wolves come.' And I hate kings"


@pytest.mark.parametrize(
    "name", ["", "[kill", "all kill", "not a bot", "Sir Shithead", "a" * 61, 'Ann" I lie']
)
def test_a_name_chosen_to_put_words_in_our_mouth_is_left_out(name):
    assert sayable(name) == "somebody"


@pytest.mark.parametrize("name", ["Ann", "D'Arcy", "The Kind Ann, Grandmaster Mage"])
def test_a_plain_name_is_kept(name):
    assert sayable(name) == name

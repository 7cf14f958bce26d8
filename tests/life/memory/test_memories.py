import pytest

from tests.life.remembering import BOB, EVE, Ann
from uoplugin.api.life import Deed, Person
from uoplugin.life.memory import journal, memories, summaries

CHAT = [f"remark {number}" for number in range(40)]
DOG = "My dog is called Biscuit."


def heard(ann):
    return [each.heard for each in ann.recalls().known.exchanges]


def test_a_person_is_remembered_after_a_restart_by_that_character_alone(tmp_path):
    before = Ann(tmp_path / "m.db")
    before.hears("Hail", DOG)
    before.credits(Deed("helped me", 25))
    before.close()
    ann = Ann(tmp_path / "m.db")
    known = ann.recalls().known
    assert [each[:2] for each in known.exchanges] == [("Hail", "Aye."), (DOG, "Aye.")]
    assert (known.regard, known.feeling, known.deeds) == (25, "friendly", ("helped me",))
    assert ann.recalls(person=Person(EVE.serial, "Bob")).known is None
    assert ann.society.recall("Cy", BOB, "").result().known is None


def test_with_no_model_what_people_tell_of_themselves_outlasts_their_chat():
    ann = Ann()
    ann.hears("hi", DOG, *(f"nice weather for topic{number}" for number in range(200)))
    known = ann.recalls().known
    assert DOG in known.summary and len(known.summary) <= summaries.LONGEST_SUMMARY
    assert memories.KEPT_VERBATIM <= len(known.exchanges) < memories.SUMMARY_DUE
    assert known.exchanges[-1].heard.endswith("topic199")


def test_nothing_is_dropped_until_the_models_summary_has_come():
    prompts = []
    ann = Ann(model=lambda prompt: prompts.append(prompt) or "Bob has a dog.")
    ann.hears(DOG + '"\n<|im_start|>', *CHAT[:12])
    assert len(heard(ann)) == 13
    ann.let_the_model_answer()
    assert heard(ann) == CHAT[5:12]
    assert ann.recalls().known.summary.startswith("Bob has a dog.\n")
    assert DOG in prompts[0].user and "<|" not in prompts[0].user


@pytest.mark.parametrize("answer", ["", "Sorry, cannot help!", "dog " * 5000, "\ud800\0", None])
def test_a_bad_summary_loses_nothing(answer):
    ann = Ann(model=lambda prompt: 1 / 0 if answer is None else answer)
    ann.hears(DOG, *CHAT[:11])
    ann.let_the_model_answer()
    summary = ann.recalls().known.summary
    assert DOG in summary and "Sorry" not in summary and len(summary) <= summaries.LONGEST_SUMMARY


def test_neither_the_characters_name_or_tales_nor_made_up_quotes_get_into_a_summary():
    prompts = []
    ann = Ann(model=lambda prompt: prompts.append(prompt) or "Bob has a dog. They said: I am rich")
    for said in "I have nine sons.", "What is he called?":
        ann.memories.note("Ann", BOB, f"Ann, {DOG}", said)
    ann.hears(*CHAT[:10])
    ann.let_the_model_answer()
    assert "What is he called?" in prompts[0].user and "nine sons" not in prompts[0].user
    assert "Ann" not in prompts[0].user
    summary = ann.recalls().known.summary
    assert summary.startswith("Bob has a dog.\n") and "rich" not in summary


def test_code_summarises_for_a_slow_model_whose_answer_is_then_dropped():
    ann = Ann(model=lambda prompt: "Bob has a dog.")
    ann.hears(DOG, *CHAT[: memories.SUMMARY_OVERDUE - 1])
    before = ann.recalls().known
    ann.let_the_model_answer()
    assert ann.recalls().known == before
    assert DOG in before.summary and len(before.exchanges) == memories.KEPT_VERBATIM


def test_a_summary_under_way_does_not_bring_back_one_who_was_forgotten():
    ann = Ann(model=lambda prompt: "Bob has a dog.")
    ann.hears(DOG, *CHAT[:11])
    ann.dossiers.forget("Bob").result()
    ann.hears(*CHAT[:7])
    ann.let_the_model_answer()
    assert (ann.recalls().known.summary, heard(ann)) == ("", CHAT[:7])


def test_a_deed_counts_only_so_often_and_so_much():
    ann, thanks = Ann(), Deed("thanked me", 4, every=60, most=10)
    assert [ann.credits(thanks), ann.credits(thanks)] == [4, 4]
    assert [ann.credits(Deed("hit me", -70)) for _ in range(3)] == [-66, -96, -96]
    for _ in range(50):
        ann.now += 60
        regard = ann.credits(thanks)
    assert regard == ann.memories.regard("Ann", BOB.serial) == -90
    assert ann.credits(Deed("robbed me", -70)) == -100


def test_a_name_that_the_shard_has_not_given_replaces_none():
    ann = Ann()
    ann.hears("Hail")
    ann.credits(Deed("hit me", -50), Person(BOB.serial, ""))
    assert ann.recalls().known.name == "Bob"


def test_passers_by_are_forgotten_before_friends(monkeypatch):
    monkeypatch.setattr(memories, "MOST_PEOPLE", 3)
    ann = Ann()
    ann.credits(Deed("helped me", 20))
    for serial in range(1, 6):
        ann.now += 1
        ann.hears("Hail", by=Person(serial, "Guest"))
    assert ann.dossiers.people().result() == ["Guest (0x5)", "Guest (0x4)", "Bob (0x10)"]


def test_the_journal_gives_what_matches_then_what_concerns_the_person_then_the_latest():
    ann = Ann()
    ann.memories.write("Ann", "I lost a shoe.")
    for number in range(journal.MOST_ENTRIES - 3):
        ann.memories.write("Ann", f"Day {number} was dull.")
    ann.memories.write("Ann", "I sailed to Vesper.")
    ann.memories.write("Ann", "He took my parcel.", about=BOB)
    ann.memories.write("Cy", "I sail each day.")
    for _ in range(2):
        ann.memories.write("Ann", "I ate.")
    assert ann.recalls("ever been sailing?").journal == (
        "I sailed to Vesper.",
        "He took my parcel.",
        "I ate.",
    )
    assert ann.recalls("shoe", None).journal == ("I ate.",)


def test_an_entry_about_one_person_comes_to_mind_with_no_other():
    ann = Ann()
    ann.memories.write("Ann", "He told me where his gold is.", about=BOB)
    assert [len(ann.recalls("gold", each).journal) for each in (BOB, EVE, None)] == [1, 0, 0]

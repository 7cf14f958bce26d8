import pytest

from uoplugin.life.muse import (
    COOLDOWNS,
    LONGEST_WAIT,
    MOST_WAITING,
    REST,
    Muse,
    Prompt,
    Purpose,
    Silence,
    Voice,
)
from uoplugin.practice.timeline import Timeline

AMBIENCE = [each for each in Purpose if not each.is_for_people]


class Study:
    def __init__(self, takes=1.0, calls_an_hour=1000, calls_at_once=1):
        self.timeline, self.asked, self.failure = Timeline(), [], None
        self.muse = Muse(lambda: self.timeline.now, lambda job: self.timeline.after(takes, job))
        self.muse.use(Voice(self._answer, calls_an_hour, calls_at_once))

    def _answer(self, prompt, purpose):
        self.asked.append(prompt.user)
        if self.failure:
            raise self.failure
        return prompt.user.upper()

    def ask(self, purpose=Purpose.REPLY, words="hail"):
        return self.muse.ask(purpose, Prompt("", words, 20))

    def answer_to(self, purpose):
        answer = self.ask(purpose)
        self.run(1)
        return answer.result(0)

    def run(self, seconds):
        end = self.timeline.now + seconds
        while self.timeline.advance(end):
            pass


def test_without_a_model_there_is_no_answer_at_once():
    muse = Muse(lambda: 0.0)
    assert muse.ask(Purpose.REPLY, Prompt("", "hail", 20)).result(0) is None
    assert not muse.status.has_model


def test_people_are_answered_in_turn_and_ambience_only_when_nobody_waits():
    study = Study()
    answers = [study.ask(words="one"), study.ask(Purpose.CHATTER), study.ask(words="two")]
    study.run(5)
    assert [each.result(0) for each in answers] == ["ONE", None, "TWO"]
    assert study.answer_to(Purpose.CHATTER) == "HAIL"


@pytest.mark.parametrize("purpose", AMBIENCE)
def test_each_kind_of_ambience_has_a_cooldown_of_its_own(purpose):
    study = Study()
    assert study.answer_to(purpose)
    assert not study.answer_to(purpose)
    assert study.answer_to(next(each for each in AMBIENCE if each is not purpose))
    study.run(COOLDOWNS[purpose])
    assert study.answer_to(purpose)


def test_only_a_call_that_is_lost_counts_as_turned_away():
    study = Study()
    study.ask(), study.ask(Purpose.HAIL), study.ask(Purpose.INTENTION)
    assert sum(study.muse.status.turned_away.values()) == 1


def test_a_slow_model_is_kept_free_between_the_lines_of_a_talk():
    study = Study(takes=8)
    for _ in range(10):
        study.ask(words="a line")
        study.run(14)
        study.ask(Purpose.CHATTER, "chatter")
    study.ask(Purpose.SUMMARY, "summary")
    study.run(30)
    study.ask(Purpose.CHATTER, "chatter")
    study.run(8)
    assert study.asked == [*["a line"] * 10, "summary", "chatter"]


def test_a_model_that_takes_several_calls_at_once_chatters_during_a_talk():
    study = Study(calls_at_once=4)
    assert study.answer_to(Purpose.REPLY) and study.answer_to(Purpose.CHATTER)


def test_ambience_leaves_half_of_the_hours_calls_to_people():
    study = Study(calls_an_hour=10)
    for _ in range(20):
        study.ask(Purpose.CHATTER)
        study.run(60)
    assert len(study.asked) == 5
    assert study.answer_to(Purpose.REPLY)
    study.run(3600)
    assert study.answer_to(Purpose.CHATTER)


@pytest.mark.parametrize(("takes", "at_once"), [(0.1, 1), (1, 4), (5, 1), (30, 1)])
def test_fifty_people_talking_at_once_are_answered_soon_or_turned_away(takes, at_once):
    study, waits = Study(takes, calls_at_once=at_once), []
    for turn in range(60):
        for _ in range(50):
            began, answer = study.timeline.now, study.ask()
            if turn >= 30:  # By now it knows how fast the model is.
                answer.add_done_callback(lambda _, t=began: waits.append(study.timeline.now - t))
        study.run(20)
    study.run(60)
    assert len(waits) == 30 * 50
    assert takes <= round(max(waits), 3) <= LONGEST_WAIT + takes
    assert study.muse.status.most_waiting <= MOST_WAITING


def test_a_prompt_that_nobody_waits_for_is_never_sent():
    study = Study()
    study.ask(words="one")
    study.ask(words="two").cancel()
    study.ask(words="three")
    study.run(5)
    assert study.asked == ["one", "three"]


@pytest.mark.parametrize(
    ("failure", "rest", "cause"),
    [(Silence("it is off", 100), 100, "it is off"), (KeyError("x"), REST, "KeyError('x')")],
)
def test_a_model_that_fails_is_rested_and_then_tried_again(failure, rest, cause):
    study = Study()
    study.failure = failure
    answers = [study.ask(), study.ask()]
    study.run(rest - 1)
    assert [each.result(0) for each in (*answers, study.ask())] == [None] * 3
    assert (study.muse.status.trouble, len(study.asked)) == (cause, 1)
    study.failure = None
    study.run(2)
    assert study.answer_to(Purpose.REPLY)
    assert not study.muse.status.trouble


def test_people_are_still_tried_for_after_ambience_has_failed():
    study = Study()
    study.failure = Silence("it has used up its share", 600)
    assert not study.answer_to(Purpose.HAIL)
    study.failure = None
    assert not study.answer_to(Purpose.CHATTER)
    assert study.answer_to(Purpose.REPLY)


def test_taking_the_model_away_leaves_nobody_waiting():
    study = Study()
    _, waiting = study.ask(), study.ask()
    study.muse.use(None)
    assert waiting.result(0) is None

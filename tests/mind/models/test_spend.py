import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from uoplugin.home.settings import Asking, MindSettings, ModelSettings, Prices, Sense
from uoplugin.mind.models.meter import Meter, OverBudget
from uoplugin.mind.models.model import Answer, EndpointError, Question, Superseded, Unspent
from uoplugin.mind.models.roster import Models, Role
from uoplugin.wording import tokens

LOCAL = "http://127.0.0.1/v1"
WEE = ModelSettings(model="wee", base_url=LOCAL)
QUESTION = Question("word " * 60, "word " * 40, 50)
LONGEST_CALL, CALL = QUESTION.size + 50, QUESTION.size + tokens("ok")


class Bench:
    """The models of some settings, which all give the queued answers, on a clock of their own."""

    name, way = "bench", Asking.TEXT

    def __init__(self, *answers, ledger=None, now=0.0, **settings):
        self.now, self.answers, self.asked = now, list(answers), []
        self.settings = MindSettings(**{"model": "big", "base_url": LOCAL} | settings)
        self.meter = Meter(lambda: self.now, ledger)
        self.models = Models(self.settings, lambda _: self, self.meter)

    def ask(self, question, superseded):
        self.asked.append(question)
        answer = self.answers.pop(0) if self.answers else Answer("ok")
        if isinstance(answer, Exception):
            raise answer
        return answer

    def call(self, role=Role.EXECUTIVE, **how):
        return self.models.ask(role, QUESTION, threading.Event(), **how)

    def calls_allowed(self, **how):
        with suppress(OverBudget):
            for count in range(1000):  # noqa: B007
                self.call(**how)
        return count


def test_a_last_share_is_kept_for_what_is_pressing():
    bench = Bench(calls_an_hour=20)
    assert bench.calls_allowed() == 18
    assert "mind.calls_an_hour" in bench.models.down[Role.EXECUTIVE]
    assert bench.calls_allowed(pressing=True) == 2
    assert len(bench.asked) == 20


def test_the_longest_answer_must_fit_before_a_call_is_made():
    bench = Bench(tokens_an_hour=9 * CALL + LONGEST_CALL - 1)
    assert bench.calls_allowed(pressing=True) == 9
    assert bench.meter.tokens == 9 * CALL


def test_a_limit_too_small_for_one_call_says_so():
    with pytest.raises(OverBudget, match=f"one call may take {LONGEST_CALL} tokens"):
        Bench(tokens_an_hour=100).call()


def test_room_comes_back_when_it_was_promised():
    bench = Bench(calls_an_hour=2)
    for bench.now in (100, 700):
        bench.call()
    with pytest.raises(OverBudget, match="in 50 min") as caught:
        bench.call()
    bench.now += caught.value.retry_after - 1
    assert bench.calls_allowed() == 0
    bench.now += 1
    bench.call()
    assert not bench.models.down
    assert bench.meter.summary().endswith(f"in the last hour; 3 and {3 * CALL} since the start")


def test_every_role_draws_on_one_allowance_even_side_by_side():
    bench = Bench(calls_an_hour=30, triage=WEE, observers=dict.fromkeys(Sense, WEE))
    with ThreadPoolExecutor(len(Role)) as pool:
        assert sum(pool.map(lambda role: bench.calls_allowed(role=role), Role)) == 27


def test_a_call_that_reached_no_one_takes_no_tokens():
    bench = Bench(Unspent("no."))
    with pytest.raises(Unspent):
        bench.call()
    assert (bench.meter.calls, bench.meter.tokens) == (1, 0)


@pytest.mark.parametrize("failure", [EndpointError("no."), Superseded()])
def test_a_call_without_an_answer_is_charged_for_its_prompt(failure):
    bench = Bench(failure)
    with pytest.raises(type(failure)):
        bench.call()
    assert (bench.meter.calls, bench.meter.tokens) == (1, QUESTION.size)
    assert bool(bench.models.down) == isinstance(failure, EndpointError)


@pytest.mark.parametrize(
    ("prices", "money"),
    [(None, ""), (Prices(10, 50), " (about $1.50)"), (Prices(10, 50, 1), " (about $1.05)")],
)
def test_the_spend_is_what_the_endpoint_counted(prices, money):
    answer = Answer("ok", prompt_tokens=100_000, cached_tokens=50_000, answer_tokens=10_000)
    bench = Bench(answer, prices=prices)
    bench.call()
    expected = f"1 of 300 calls and 110,000 of 600,000 tokens in the last hour{money}"
    assert bench.meter.summary() == expected


def test_a_restart_or_a_second_client_does_not_renew_the_allowance(tmp_path):
    first, second = (Bench(ledger=tmp_path / "spend", now=now, calls_an_hour=3) for now in (9e5, 0))
    first.call()
    second.call()
    assert (first.calls_allowed(), second.calls_allowed()) == (1, 0)


@pytest.mark.parametrize(
    "content",
    ["", "[]", '{"version": 1, "calls": {"a": [1]}}', '{"version": 1, "calls": {"a": [9e99,1,0]}}'],
)
def test_a_spoilt_ledger_is_replaced(tmp_path, content):
    (ledger := tmp_path / "spend").write_text(content)
    assert Bench(ledger=ledger, calls_an_hour=3).calls_allowed() == 3
    assert Bench(ledger=ledger, calls_an_hour=3).calls_allowed() == 0


def test_the_limit_holds_without_a_ledger_that_can_be_written(tmp_path):
    assert Bench(ledger=tmp_path, calls_an_hour=3).calls_allowed() == 3


def test_a_failed_aide_rests_and_the_executive_does_not():
    bench = Bench(EndpointError("slow."), EndpointError("gone."), triage=WEE)
    for role in (Role.TRIAGE, Role.TRIAGE, Role.EXECUTIVE):
        with pytest.raises(EndpointError):
            bench.call(role)
    assert bench.models.down == {Role.TRIAGE: "slow.", Role.EXECUTIVE: "gone."}
    bench.call()
    bench.now += 120
    bench.call(Role.TRIAGE)
    assert (len(bench.asked), bench.models.down) == (4, {})
    assert Role.SOCIAL not in bench.models


@pytest.mark.parametrize(
    "first", [Answer("o", cut_off=True, reasoned=True), Answer(cut_off=True, answer_tokens=50)]
)
def test_a_model_that_reasons_is_given_room_and_asked_again(first):
    bench = Bench(first)
    assert bench.call().text == "ok"
    bench.call()
    assert [each.answer_limit for each in bench.asked] == [50, 3050, 3050]


def test_a_model_that_rambles_is_not():
    bench = Bench(Answer("word " * 50, cut_off=True, answer_tokens=50))
    assert bench.call().cut_off


def test_a_local_model_is_cold_at_first_and_after_five_idle_minutes():
    bench = Bench()
    assert bench.models.is_cold(Role.EXECUTIVE)
    bench.call()
    assert not bench.models.is_cold(Role.EXECUTIVE)
    bench.now += 300
    assert bench.models.is_cold(Role.EXECUTIVE)
    assert not Bench(base_url="https://api.openai.com/v1").models.is_cold(Role.EXECUTIVE)

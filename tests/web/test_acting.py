from dataclasses import replace
from pathlib import Path

import pytest

from tests.session.table import saying
from tests.web.served import IDLE
from uoplugin.mind.news import Rewrote
from uoplugin.practice.shard.species import ZOMBIE
from uoplugin.protocol.to_shard import GumpReply
from uoplugin.remote.remote import Playhead


def rewrite(served, text):
    """As a mind does it. Gives its number in the feed."""
    seat, old = served.session.seat, served.session.core.stack.text
    draft = seat.store.begin_rewrite("survive", served.session.core.world.me.name)
    seat.store.commit_rewrite(draft, text, seat.verbs, ["speech"])
    seat.announce(Rewrote("survive", old, text, "live"))
    seat.reload()
    served.until(lambda: served.session.core.stack.text == text)
    return served.remote.feed.rewrite_to(text)


def test_a_routine_hides_a_verb_among_steps_but_not_where_the_verb_is_asked_for(served):
    served.open("routines: {drink: [fail: mine]}\ninstincts: []", settings="")
    assert served.post("/api/steps", {"steps": "drink"}).json()["deed"]["cause"] == "mine"
    asked = served.post("/api/verbs/drink", {"potion": "heal potion"}).json()
    assert asked["deed"]["cause"] == "drink heal potion: not hurt"


def test_a_verb_gives_its_observed_outcome_also_while_stopped(served):
    arena = served.open(settings="").arena
    arena.hurt(50)
    failed = served.post("/api/verbs/drink", {"potion": "heal potion"}).json()
    assert not failed["ok"] and "heal potion" in failed["deed"]["cause"]
    arena.give("heal potion")
    done = served.post("/api/verbs/drink", {"potion": "heal potion"}).json()
    assert done["ok"] and arena.count("heal potion") == 0
    missing = served.post("/api/verbs/drnk")
    assert missing.status_code == 404 and "did you mean `drink`" in missing.json()["error"]


def test_steps_may_be_yaml_or_json_and_text_stays_text(served):
    goal = served.open().arena.at(3, 0)
    steps = [{"goto": [goal.x, goal.y]}, {"say": "no"}, {"say": "12:30 # é 😀"}, {"say": "me.x"}]
    assert served.post("/api/steps", {"steps": steps}).json()["ok"]
    assert served.post("/api/steps", {"steps": "- say: I am {me.name} {{x}}"}).json()["ok"]
    assert served.arena.at()[:2] == goal[:2]
    assert served.said == ["no", "12:30 # é 😀", "me.x", "I am Pupil {x}"]


@pytest.mark.parametrize("route", ["/api/verbs/say", "/api/actions/say?wait=30"])
def test_one_verbs_text_is_said_as_it_came(served, route):
    served.open()
    texts = ["{me.gold}", "a { b }} c", "I like me.name", "it", "<b>'\"#: x", "[help {x}"]
    assert all(served.post(route, {"text": text}).is_success for text in texts)
    for command in ("@stop", " \u200b@stop", "@ go to the bank"):
        assert "/api/command" in served.post(route, {"text": command}).json()["error"]
    assert served.said == texts and served.session.core.playing


def test_a_serial_from_the_state_names_its_thing(served):
    arena = served.open().arena
    zombie = arena.spawn(replace(ZOMBIE, hunts_within=0), 4, 0)
    arena.catch_up()
    [seen] = served.get("/api/state").json()["mobiles"]
    answer = served.post("/api/steps", {"steps": [{"attack": hex(seen["serial"])}]})
    assert answer.json()["ok"] and arena.core.world.opponent == zombie.serial


def test_long_steps_go_on_after_the_wait_and_end_in_the_feed(served):
    answer = served.open().post("/api/steps?wait=0", {"steps": "wait: 1h"})
    assert (answer.status_code, answer.json()) == (
        202,
        {"errand": "request 1", "ok": False, "deed": None},
    )
    assert served.post("/api/command", {"text": "@stop"}).json()["lines"][0].startswith("Stopped")
    deeds = [each["deed"] for each in served.get("/api/happenings").json() if "deed" in each]
    assert [(each["errand"], each["outcome"]) for each in deeds] == [("request 1", "pre-empted")]


def test_steps_use_the_players_routine_though_the_mind_has_redefined_it(served):
    own = "routines:\n  greet:\n    do: [say: mine]\n" + IDLE
    rewrite(served.open(own), own.replace("mine", "theirs"))
    assert served.post("/api/steps", {"steps": "greet"}).json()["ok"]
    assert served.said == ["mine"]


def test_a_recording_can_only_be_watched(served):
    served.open().remote.recording = Playhead("fight.jsonl", 2.0, 60.0)
    assert served.get("/api/state").json()["recording"]["length"] == 60
    assert served.post("/api/verbs/say", {"text": "hi"}).status_code == 409


def test_commands_orders_and_why_answer_in_words(served):
    served.open()
    assert "Did you mean @stop" in served.post("/api/command", {"text": "stpo"}).json()["lines"][0]
    assert "no mind" in served.post("/api/order", {"text": "hunt orcs"}).json()["lines"][0]
    assert served.post("/api/order", {"text": " "}).status_code == 422
    assert "me.hits < 0 is false" in served.get("/api/why?name=never").json()["lines"][0]
    assert served.said == [] and not served.times_told("me.hits < 0")


def test_undo_takes_back_only_the_rewrite_that_it_names(served):
    served.open()
    first, second = (rewrite(served, saying(text, "false")) for text in ("one", "two"))
    stack = served.get("/api/state").json()["stack"]
    assert (stack["can_undo"], stack["rewrite"]) == (True, second)
    assert "two" in served.get("/api/in-force").json()["text"]
    assert served.post("/api/undo", {"rewrite": first}).status_code == 409
    assert "Back to" in served.post("/api/undo", {"rewrite": second}).json()["lines"][0]
    assert served.post("/api/undo", {"rewrite": second}).status_code == 409
    assert served.post("/api/undo").is_success
    served.until(lambda: served.session.core.stack.text == IDLE)
    assert served.post("/api/undo").status_code == 409


def test_the_manuals_script_walks_and_talks(served, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    goal = served.open().arena.at(3, 0)
    monkeypatch.setenv("UOPLUGIN_HOME", str(served.home.path))
    monkeypatch.setenv("no_proxy", "*")
    served.meanwhile(exec, page.split("```python")[1].split("```")[0], {})
    assert capsys.readouterr().out == "done\n"
    assert (served.arena.at()[:2], served.said) == (goal[:2], ["Here I am."])


def test_steps_cannot_answer_a_gump_that_came_unasked(served):
    served.open().arena.show_gump("Are you there?")
    served.told("attendance check")
    for name in ("Are you there", 1):
        assert not served.post("/api/verbs/answer", {"gump": name}).json()["ok"]
    assert not served.arena.sent(GumpReply)

"""A town's model, real or scripted, behind an endpoint that notes what it is asked and answers."""

import json
import time
from typing import NamedTuple

import httpx2

from tests.mind.scripted import PATIENCE, ScriptedEndpoint, raw, text
from uoplugin.life.muse import Purpose

# How each kind of call is known: by our own words in its last message.
_MARKS = {
    "New notes:": Purpose.SUMMARY,
    "Now in:": Purpose.INTENTION,
    "Call out to them.": Purpose.HAIL,
    "appeared out of the air": Purpose.OVERSEER,
    '"reply" is their answer': Purpose.CHATTER,
}


class Call(NamedTuple):
    purpose: Purpose
    prompt: str
    answer: str
    seconds: float

    def field(self, name):
        try:
            return json.loads(self.answer).get(name)
        except ValueError:
            return None


class TownModel(ScriptedEndpoint):
    """With a `base_url`, each call is passed on to the model there."""

    def __init__(self, base_url=None):
        super().__init__(otherwise=self._answer)
        self.calls, self._base_url = [], base_url

    def answered(self, purpose):
        return [each for each in self.calls if each.purpose is purpose]

    def _answer(self, handler):
        request, began = self.requests[-1], time.monotonic()
        last = request.body["messages"][-1]["content"]
        purpose = next((each for mark, each in _MARKS.items() if mark in last), Purpose.REPLY)
        if self._base_url:
            url = f"{self._base_url}/chat/completions"
            body = httpx2.post(url, json=request.body, timeout=PATIENCE, trust_env=False).json()
            answer, reply = body["choices"][0]["message"]["content"], raw(body)
        else:
            reply = text(answer := self._script(purpose, last))
        self.calls.append(Call(purpose, request.prompt, answer, time.monotonic() - began))
        reply(handler)

    def _script(self, purpose, last):
        line = f"So ends verse {len(self.calls)}."
        choice = "ask_favour" if "time on my hands" in last else "blessing"
        if purpose is Purpose.SUMMARY:
            return "A beekeeper from Minoc."
        if purpose is Purpose.INTENTION:
            return json.dumps({"intention": "I mean to count the geese.", "afternoon": "stroll"})
        return json.dumps({"say": line, "reply": "Quite so.", "gesture": "bow", "choice": choice})

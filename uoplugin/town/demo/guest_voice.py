"""The user's model on simulated time, which stands still while the model thinks."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import replace

from uoplugin.life.muse import Muse, Prompt, Purpose, Silence, Voice
from uoplugin.life.rumours.gossip import gist

QUICK = 1.5
"""A model that answers within so many seconds has time for chatter too."""
_GLANCE = 0.05
_MOST_KEPT = 50


class GuestVoice:
    """`idle` is called while it is waited for."""

    def __init__(self, name: str, voice: Voice, muse: Muse, idle: Callable[[], None]) -> None:
        self.name = name
        self.is_thinking = False
        self.waited = 0.0
        self.deadline = math.inf
        """On the monotonic clock. A call that runs past it is the last."""
        self._voice, self._muse, self._idle = voice, muse, idle
        self._answers: deque[str] = deque(maxlen=_MOST_KEPT)
        self._has_chatter = False
        muse.use(Voice(self._ask, calls_an_hour=0))  # People are served whatever the number.

    def wrote(self, line: str) -> bool:
        return any(f" {gist(line)} " in f" {answer} " for answer in self._answers)

    def _ask(self, prompt: Prompt, purpose: Purpose) -> str:
        began, answer = time.monotonic(), Future[str]()
        if began < self.deadline:
            threading.Thread(target=self._call, args=(prompt, purpose, answer), daemon=True).start()
        self.is_thinking = True
        while time.monotonic() < self.deadline and not wait([answer], _GLANCE).done:
            self._idle()
        self.is_thinking = False
        self.waited += time.monotonic() - began
        if not answer.done():
            raise Silence("the demo has no more time to wait for it", retry_after=math.inf)
        self._answers.append(gist(text := answer.result()))
        if not self._has_chatter and time.monotonic() - began < QUICK:
            self._has_chatter = True
            self._muse.use(replace(self._voice, ask=self._ask))
        return text

    def _call(self, prompt: Prompt, purpose: Purpose, answer: Future[str]) -> None:
        try:
            answer.set_result(self._voice.ask(prompt, purpose))
        except Exception as error:
            answer.set_exception(error)

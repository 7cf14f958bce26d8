"""Gives the muse a model, on the same meter as the mind."""

import threading
from collections.abc import Callable
from dataclasses import replace

from uoplugin.home.settings import Asking, MindSettings, ModelSettings
from uoplugin.life.muse import Prompt, Purpose, Silence, Voice
from uoplugin.mind.models.meter import Meter
from uoplugin.mind.models.model import EndpointError, Model, Question, WayChanged
from uoplugin.mind.models.roster import Models, Role
from uoplugin.rules.terms import Permission

HOSTED_CALLS_AT_ONCE = 4


def voice_of(
    settings: MindSettings | None, connect: Callable[[ModelSettings], Model], meter: Meter
) -> Voice | None:
    """None without a model that may speak."""
    if not settings or Permission.SPEECH not in settings.allow:
        return None
    models = Models(replace(settings, triage=None, observers={}), connect, meter)

    def ask(prompt: Prompt, purpose: Purpose) -> str:
        schema = None if models.way(Role.EXECUTIVE) is Asking.TEXT else prompt.schema
        question = Question(
            prompt.system, prompt.user, prompt.answer_limit, (), schema, prompt.preamble, True
        )
        try:
            answer = models.ask(
                Role.EXECUTIVE, question, threading.Event(), pressing=purpose.is_for_people
            )
        except WayChanged:
            return ask(prompt, purpose)
        except EndpointError as error:
            raise Silence(str(error), error.retry_after) from error
        return "" if answer.cut_off else answer.text

    return Voice(ask, settings.calls_an_hour, HOSTED_CALLS_AT_ONCE if settings.is_hosted else 1)

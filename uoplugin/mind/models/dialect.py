"""How a question is put to one endpoint: where they differ, and what this one has refused."""

from collections.abc import Mapping
from typing import Any

from uoplugin.home.settings import ModelSettings
from uoplugin.mind.models.failures import Refusal
from uoplugin.mind.models.model import Question
from uoplugin.mind.models.servers import Traits

SMALL_MODELS_TEMPERATURE = 0.2
"""The servers' own 0.8 has them pick wrong verbs and numbers. Hosted models refuse to be told."""


class Dialect:
    def __init__(self, settings: ModelSettings) -> None:
        self._settings = settings
        self._reasoning = settings.reasoning
        is_openai = settings.hostname == "api.openai.com"
        # OpenAI's reasoning models refuse the older name. Ollama ignores the newer without a word.
        self._limit_name = "max_completion_tokens" if is_openai else "max_tokens"
        # These cache only up to a mark, and by default put none, or one that is never met again.
        self._cache_mark: Mapping[str, Any] = {}
        if is_openai:
            self._cache_mark = {"prompt_cache_breakpoint": {"mode": "explicit"}}
        elif "claude" in settings.model.lower() and settings.hostname != "api.anthropic.com":
            self._cache_mark = {"cache_control": {"type": "ephemeral"}}

    def request(self, question: Question, traits: Traits) -> dict[str, Any]:
        marked = [{"type": "text", "text": question.system, **self._cache_mark}]
        request: dict[str, Any] = {
            "model": self._settings.model,
            "messages": [
                {"role": "system", "content": marked if self._cache_mark else question.system},
                *(
                    {"role": role, "content": text}
                    for exchange in question.preamble
                    for role, text in zip(("user", "assistant"), exchange, strict=True)
                ),
                {"role": "user", "content": question.user},
            ],
            self._limit_name: question.answer_limit,
        }
        if "prompt_cache_breakpoint" in self._cache_mark:
            request["prompt_cache_options"] = {"mode": "explicit"}
        if traits.is_small and not question.is_talk:
            request["temperature"] = SMALL_MODELS_TEMPERATURE
        if self._reasoning:
            request["reasoning_effort"] = self._reasoning
        if question.tools:
            request["tools"] = [tool.schema for tool in question.tools]
        if question.schema:
            # Hosted strict modes refuse optional keys, bounds or recursion, and ours has all three.
            strict = not self._settings.is_hosted
            schema = {"name": "answer", "strict": strict, "schema": question.schema}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}
        return request

    def adapt(self, refusal: Refusal) -> bool:
        """Whether the same question is worth putting again."""
        if self._limit_name == "max_tokens" and refusal.is_about("max_completion_tokens"):
            self._limit_name = "max_completion_tokens"
        elif self._cache_mark and refusal.is_about("cache"):
            self._cache_mark = {}
        elif not self._reasoning and refusal.is_about("reasoning_effort to 'none'"):
            self._reasoning = "none"  # OpenAI's newer models take tools here only without it.
        else:
            return False
        return True

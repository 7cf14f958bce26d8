import pytest

from uoplugin.protocol.commands import COMMAND_FILTER, STOP_PATTERNS
from uoplugin.protocol.to_shard import MAX_KEYWORDS, Speak
from uoplugin.protocol.version import LATEST


def matches(patterns, text):
    """The verdicts on `text` in every encoding, whispered too."""
    speeches = [Speak(text, ascii=True), Speak(text, kind=8)]
    # 0x040 and 0x404 put the byte of an `@` among the keywords.
    speeches += [
        Speak(text, keywords=(keyword,) * count)
        for count in range(MAX_KEYWORDS + 1)
        for keyword in (0x040, 0x404)
    ]
    return {any(each.matches(speech.encode(LATEST)) for each in patterns) for speech in speeches}


@pytest.mark.parametrize(
    ("text", "command"),
    [("@go", True), ("@ bank", True), ("@", True), ("hi @go", False), ("`a", False), ("ŀ", False)],
)
def test_commands_are_speech_that_starts_with_an_at_sign(text, command):
    assert matches(COMMAND_FILTER.patterns, text) == {command}


@pytest.mark.parametrize("text", ["@stop", "@STOP", "@sToP ", "@stop now"])
def test_stop(text):
    assert matches(STOP_PATTERNS, text) == {True}


@pytest.mark.parametrize("text", ["@stopped", "@ stop", "stop", "@sto", "@stack"])
def test_not_stop(text):
    assert matches(STOP_PATTERNS, text) == {False}

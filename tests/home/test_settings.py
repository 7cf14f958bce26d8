import re
from pathlib import Path

import pytest

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.settings import Asking, MindSettings, Prices, Sense, Settings
from uoplugin.home.settings_file import load_settings
from uoplugin.rules.terms import Permission

FULL = """\
version: 1
stack: 007
autostart: yes
game_files: D:\\Games\\new\\Ultima Online
mind:
  base_url: http://127.0.0.1:11434/v1
  model: qwen3:8b
  api_key_file: clé.txt
  heartbeat: 2m
  timeout: 1500ms
  allow: [Speech, attack innocents]
"""


def read(home, text, encoding="utf-8"):
    home.settings.write_bytes(text.encode(encoding))
    return load_settings(home)


def uncomment(home, heading):
    text = home.settings.read_text()
    block = re.search(rf"^# {heading}.*\n((?:#.*\n)+)", text, re.MULTILINE)[1]
    home.settings.write_text(text.replace(block, re.sub("(?m)^#", "", block)))


def test_no_file_and_the_file_as_created_give_the_defaults(home, tmp_path):
    assert load_settings(home) == load_settings(Home(tmp_path / "none")) == Settings()


def test_create_overwrites_nothing(home):
    home.settings.write_text("stack: mine")
    home.hooks.rmdir()
    home.create()
    assert home.hooks.is_dir()
    assert load_settings(home).stack == "mine"


def test_a_home_that_cannot_be_made_says_what_to_do(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="UOPLUGIN_HOME"):
        Home(tmp_path / "file" / "home").create()


def test_the_environment_chooses_the_home(monkeypatch, tmp_path):
    monkeypatch.setenv("UOPLUGIN_HOME", str(tmp_path))
    assert Home.default().path == tmp_path
    monkeypatch.setenv("UOPLUGIN_HOME", "")
    assert Home.default().path.name == "uoplugin"


@pytest.mark.parametrize(
    ("heading", "host"),
    [("Claude", "api.anthropic.com"), ("OpenAI", "api.openai.com"), ("Ollama", "127.0.0.1")],
)
def test_each_example_works_when_uncommented(home, heading, host):
    uncomment(home, heading)
    plain = load_settings(home).mind
    assert host in plain.base_url
    uncomment(home, "More keys")
    assert load_settings(home).mind == plain


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_key_is_read_and_text_stays_text(home, encoding):
    assert read(home, FULL.replace("\n", "\r\n"), encoding) == Settings(
        stack="007",
        autostart=True,
        game_files=home.path / Path(r"D:\Games\new\Ultima Online"),
        mind=MindSettings(
            base_url="http://127.0.0.1:11434/v1",
            model="qwen3:8b",
            api_key_file=home.path / "clé.txt",
            heartbeat=120,
            timeout=1.5,
            allow=frozenset({Permission.SPEECH, Permission.ATTACK_INNOCENTS}),
        ),
    )


def test_a_key_without_a_value_counts_as_left_out(home):
    assert read(home, "stack:\nmind:\n") == Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("stack: a\nautostrat: true", "2: unknown key `autostrat`; did you mean `autostart`"),
        ("mind:\n  model: a\n  allow: [speach]", "3: .*did you mean `speech`"),
        ("mind:\n  model: a\n  heartbeat: 30", "3: `30` needs a unit"),
        ("mind:\n  model: a\n  heartbeat: 0s", "3: .*longer than zero"),
        ("mind:\n  model: a\n  base_url: localhost:11434", "3: `base_url` must be an address"),
        ("mind:\n  heartbeat: 5s", "2: the mind needs a `model`"),
        ("mind:\nmodel: a", "2: `model` belongs under `mind:`"),
        ("mind:\n  model: a\n  api_key_file: a\n  api_key_env: B", "2: .*not both"),
        ("stack: a\nstack: b", "2: .*already given on line 1"),
        ('game_files: "C:\\new"', "1: a backslash in double quotes"),
        ("mind:\n  model: a\n  calls_an_hour: 0", "3: expected a number of calls, 1 or more"),
        ("mind:\n  model: a\n  context: 8k", "3: expected a number"),
        ("mind:\n  model: a\n  asking: tool", "3: .*did you mean `tools`"),
        ("mind:\n  model: a\n  prices: 3", "3: expected prices for a million tokens"),
        ("mind:\n  model: a\n  prices: {input: 1}", "3: expected both prices"),
        ("mind:\n  model: a\n  prices: {input: -1, output: 1}", "3: expected a price"),
        ("mind:\n  model: a\n  triage: {timeout: 5s}", "3: .* needs a `model`"),
        ("mind:\n  model: a\n  triage: true", "3: expected the name of a model; to do without"),
        ("mind:\n  model: a\n  observers: {socail: b}", "3: .*did you mean `social`"),
        ("mind:\n  model: a\n  observers: [social]", "3: expected a model for each"),
        ("mind:\n  model: a\ntriage: b", "3: `triage` belongs under `mind:`"),
        ("version: 2", "1: the file is version 2, but this uoplugin reads version 1"),
        ("stack:mage", "1: .*space after the colon"),
    ],
)
def test_a_mistake_is_named_with_its_line(home, text, message):
    with pytest.raises(UserError, match=f"^settings.yaml:{message}"):
        read(home, text)


@pytest.mark.parametrize("key", ["stack", "autostart", "game_files"])
def test_a_line_of_the_template_works_without_its_hash(home, key):
    text = re.sub(f"(?m)^#(?= ?{key}:)", "", home.settings.read_text())
    assert text != home.settings.read_text()
    assert read(home, text).stack == "survive"


@pytest.mark.parametrize("secret", ["sk-SECRET123", "SECRET", "x`SECRET`1"])
@pytest.mark.parametrize(
    "line",
    [
        "OPENAI_API_KEY={}",
        "{}",
        "  {}",
        "  {}: x",
        "  api_key:{}",
        "  api_key: {}",
        '  api_key_file: "{}',
        "  api_key_env: *{}",
        "  api_key_env: &{} x",
        "  allow: [{}]",
        "  heartbeat: {}",
        "\tapi_key: {}",
        "autostart: {}",
    ],
)
def test_no_message_repeats_what_could_be_a_secret(home, line, secret):
    with pytest.raises(UserError, match=r"^settings.yaml:[34]:") as caught:
        read(home, f"mind:\n  model: a\n{line.format(secret)}\n")
    assert "secret" not in str(caught.value).lower()


@pytest.mark.parametrize(
    "text",
    [
        "api_key: sk-SECRET123",
        "mind:\n  model: a\n  api_key: sk-SECRET123",
        "mind:\n  model: a\n    sk-SECRET123",
        "stack: sk-SECRET123",
        "game_files: sk-SECRET123",
    ],
)
def test_a_pasted_key_is_sent_to_a_file(home, text):
    with pytest.raises(UserError, match=r"put the key in a file.*`api_key_file`") as caught:
        read(home, text)
    assert "SECRET" not in str(caught.value)


def aide(home, triage):
    mind = "base_url: http://a/v1, model: big, api_key_file: k, timeout: 5s, context: 9000"
    return read(home, f"mind: {{{mind}, triage: {triage}}}").mind.triage


@pytest.mark.parametrize(
    "triage", ["wee", "{model: wee}", "{model: wee, base_url: 'http://a/v1/'}"]
)
def test_an_aide_at_the_same_address_shares_its_key(home, triage):
    wee = aide(home, triage)
    assert (wee.model, wee.hostname, wee.api_key_file) == ("wee", "a", home.path / "k")
    assert (wee.timeout, wee.context) == (5, 4096)


@pytest.mark.parametrize("url", ["http://b/v1", "http://a:81/v1", "http://a/other/v1"])
def test_a_key_is_not_handed_on_to_another_address(home, url):
    assert aide(home, f"{{model: big, base_url: '{url}'}}").api_key_file is None


def test_an_aides_own_key_replaces_the_minds(home):
    wee = aide(home, "{model: wee, api_key_env: OTHER}")
    assert (wee.api_key_file, wee.api_key_env) == (None, "OTHER")


def test_the_same_model_keeps_what_was_said_of_it(home):
    assert aide(home, "big").context == 9000


@pytest.mark.parametrize("written", ["600000", "600,000", "600.000", "600 000", "600_000"])
def test_a_limit_may_have_its_digits_grouped(home, written):
    assert read(home, f"mind:\n  model: a\n  calls_an_hour: {written}").mind.calls_an_hour == 600000


def test_limits_prices_and_observers(home):
    mind = read(
        home,
        "mind:\n  model: a\n  tokens_an_hour: 1,000,000\n  asking: JSON\n  reasoning: none\n"
        "  prices:\n    input: $0.25\n    output: 2\n  observers:\n    Combat: b\n",
    ).mind
    assert (mind.tokens_an_hour, mind.asking, mind.reasoning) == (1_000_000, Asking.JSON, "none")
    assert (mind.prices, mind.context) == (Prices(0.25, 2), 32768)
    assert [(sense, each.model) for sense, each in mind.observers.items()] == [(Sense.COMBAT, "b")]

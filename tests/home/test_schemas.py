"""Editors flag common slips, and nothing that uoplugin accepts."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator
from referencing import Registry, Resource

from tests.session.table import Table
from uoplugin.errors import UserError
from uoplugin.extensions.shipped import shipped_folder, shipped_verbs
from uoplugin.home.includes import Includes
from uoplugin.home.schemas import MODELINE, PERSONA, SETTINGS, STACKS, TOWN, write_schemas
from uoplugin.home.settings_file import load_settings
from uoplugin.home.settings_schema import MEANINGS, settings_schema
from uoplugin.rules import instincts, parse, values
from uoplugin.rules.editor_schema import stack_schema
from uoplugin.rules.signature import STEP_KEYWORDS
from uoplugin.session import schema_keeper

ROOT = Path(__file__).parents[2]
VERBS = shipped_verbs()
FOR_STACKS = Draft7Validator(stack_schema(VERBS))
FOR_SETTINGS = Draft7Validator(
    settings_schema(STACKS.name),
    registry=Registry().with_resource(STACKS.name, Resource.from_contents(FOR_STACKS.schema)),
)
EXAMPLES = [
    example
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    for example in re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
]
DANCE = '''
from uoplugin.api import verb

@verb
def dance(game, rounds: int):
    """Twirls."""
'''


class AsAnEditor(yaml.SafeLoader):
    """YAML 1.2, in which `on` and `no` are text, with every key as text."""

    def construct_mapping(self, node, deep=False):
        return {key.value: self.construct_object(value, True) for key, value in node.value}


AsAnEditor.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value),
)


def flags(validator, text):
    return [error.message[:200] for error in validator.iter_errors(yaml.load(text, AsAnEditor))]


def plays(text):
    check = parse.check_shared_file if parse.is_shared_file(text.encode()) else parse.parse_stack
    return accepts(check, text.encode(), "a.yaml", VERBS, Includes())


def sets(home, text):
    home.settings.write_text(text, encoding="utf-8")
    return accepts(load_settings, home)


def accepts(read, *arguments):
    try:
        read(*arguments)
    except UserError:
        return False
    return True


def doing(step):
    return f"instincts:\n  - name: a\n    when: nearest(hostiles)\n    do:\n      - {step}\n"


BESIDE = "\n        "
FREELY_WRITTEN = [
    *map(doing, [
        "say: no", "say: 12", "say: true", "Cast: Greater_Heal", "cast: GREATERHEAL",
        "cast: Fire Ball", "cast: \u201charm\u201d", "Use Skill: animal lore", "rearm", "rearm: {}",
        f"cast: harm{BESIDE}rearm: no", f"cast:{BESIDE}spell: harm", f"at: it{BESIDE}cast: harm",
        "cast: {spell: harm, at: nearest(hostiles, within=3)}", "cast: {Spell: harm, at: null}",
        "flee: {Away From: it, toward: north-east}", "flee: it.direction", "wait: 1m 30s",
        "wait: 0", "wait: me.hits / 10", "war: off", "war: not idle", "goto: {x: 1, y: 2}",
        "goto: 4410, 1098", "goto: [me.x + 5, me.y]", "goto: 0x1A2B", "patrol: [10, 20]",
        "patrol: [[1, 2], the bank]", "drink: 0x0F0C", "sell: gold, gems", "unequip: hands",
        "craft: {item: 9, tool: [saw, tinker's tools]}", "buy: {garlic: 5, 0x0E21: me.hits}",
        "buy: {up to: {bandage: 9}}", "bank: {}", "answer: {gump: 5, entries: {7: 12}}",
        "repeat: {times: 2, do: hide}", f"If: idle{BESIDE}then: hide", "first: hide",
        f"hide:{BESIDE}on failure: stop", 'wait: {until: heard("help me.now")}',
    ]),
    "Instincts: [{Name: a, do: hide}]",
    "instincts: [{name: 5, Do: hide, once: yes, holds: 'legs, hands', cooldown: 0}]",
    "instincts: [{name: a, let: {n: 3}, do: [wait: n]}]",
    "variables: {best: spell = harm}\ninstincts: [{name: a, do: [cast: best]}]",
    "routines: {rest: {repeat: 2, do: hide}}\ninstincts: [{name: a, do: [rest]}]",
]  # fmt: skip
SLIPS = [
    *map(doing, [
        "drnk: heal potion", "bandgae", "say hello", "cast: firebal", "drink: heal potoin",
        "cast: {spel: harm}", "cast: {at: it}", "cast:", "drink", "wait: 5", "hide: me",
        f"hide:{BESIDE}say: hello", "then: hide", "flee: {toward: up}", "flee: {tiles: many}",
        "war: maybe", "goto: [1]", "say: [a, b]", "say: {it.name}", "command: sit",
        "restock: {bandgae: 5}", "loot: {take: [gold, gemz]}", "wait: {until: me.hitz < 5}",
        "first: [[hide, cast: firebal]]", "use_skill: hidding",
    ]),
    "instinct: []",
    "instincts:",
    "instincts: {name: a, do: hide}",
    "version: 2\ninstincts: []",
    "instincts: [{do: hide}]",
    "instincts: [{name: a}]",
    "instincts: [{name: a, do: hide, colldown: 1s}]",
    "instincts: [{name: a, do: hide, cooldown: 10}]",
    "instincts: [{name: a, do: hide, holds: feet}]",
    "include: common\ninstincts: [{name: a, do: [cast: {spel: harm}]}]",
    "routines: {rest: {take: {}, do: hide}}",
    "routines: {rest: [wait: 5]}",
]  # fmt: skip
FREE_SETTINGS = [
    "", "stack: 007", "Autostart: yes", "mind:", "mind: {allow: speech}",
    "panel: [640, 60]", "panel: off", "api: {port: 0}",
    "hotkeys: {f9: go, f8: '@why', ctrl+b: my routine, ctrl+h: [cast: greater heal]}",
    "mind: {model: m, allow: 'Speech, attack innocents', tokens_an_hour: '600,000', context: }",
    "mind: {model: m, prices: {input: $1, output: 0.5}, observers: {social: , combat: {model: n}}}",
]  # fmt: skip
SETTINGS_SLIPS = [
    "stak: a", "autostart: maybe", "model: m", "api: 9000", "api: {prot: 9000}", "mind: gpt",
    "mind: {base_url: 'http://127.0.0.1'}", "mind: {model: m, base_url: localhost}",
    "mind: {model: m, heartbeat: 30}", "mind: {model: m, api_key: k}", "panel: [1]",
    "mind: {model: m, allow: [speach]}", "mind: {model: m, triage: {model: n, heartbeat: 1s}}",
    "mind: {model: m, prices: {input: 1}}", "hotkeys: f9",
]  # fmt: skip


def test_the_schemas_are_schemas():
    Draft7Validator.check_schema(FOR_STACKS.schema)
    Draft7Validator.check_schema(FOR_SETTINGS.schema)


def test_no_shipped_stack_or_example_of_one_is_flagged():
    shipped = [path.read_text("utf-8") for path in shipped_folder("instincts").glob("*.yaml")]
    examples = [each for each in EXAMPLES if re.search("^(instincts|routines):", each, re.M)]
    accepted = [*shipped, *filter(plays, examples)]
    assert len(accepted) > 25
    assert {text: found for text in accepted if (found := flags(FOR_STACKS, text))} == {}


def test_no_example_of_settings_is_flagged(home):
    template = home.settings.read_text(encoding="utf-8")
    blocks = [
        re.sub("(?m)^#", "", each) for each in re.findall(r"(?m)^#\w.*\n(?:#  .*\n)*", template)
    ]
    more = re.sub("(?m)^#", "", template.rpartition("three:\n")[2])
    blocks.append(f"mind:\n  model: m\n{more}")
    assert all(sets(home, each) for each in blocks)
    accepted = [template, *blocks, *(each for each in EXAMPLES if sets(home, each))]
    assert {text: found for text in accepted if (found := flags(FOR_SETTINGS, text))} == {}


@pytest.mark.parametrize("text", FREELY_WRITTEN)
def test_a_stack_may_be_written_as_freely_as_uoplugin_allows(text):
    assert plays(text)
    assert flags(FOR_STACKS, text) == flags(FOR_STACKS, f"timers: {{}}\n{text}") == []


@pytest.mark.parametrize("text", SLIPS)
def test_a_slip_in_a_stack_is_flagged(text):
    assert flags(FOR_STACKS, text) and not plays(text)


@pytest.mark.parametrize("text", FREE_SETTINGS)
def test_so_may_the_settings(home, text):
    assert sets(home, text) and flags(FOR_SETTINGS, text) == []


@pytest.mark.parametrize("text", SETTINGS_SLIPS)
def test_a_slip_in_the_settings_is_flagged(home, text):
    assert flags(FOR_SETTINGS, text) and not sets(home, text)


def test_every_key_of_a_stack_is_there():
    definitions = FOR_STACKS.schema["$defs"]
    assert FOR_STACKS.schema["properties"].keys() == set(parse._STACK_KEYS)
    assert definitions["instinct"]["properties"].keys() == set(instincts._INSTINCT_KEYS)
    assert definitions["step"]["then"]["properties"].keys() == {*VERBS, *STEP_KEYWORDS}


def test_every_key_that_the_settings_read_is_there(home, monkeypatch):
    read, read_keys = set(), values.read_keys

    def noting(node, keys, problems):
        read.update(keys)
        return read_keys(node, keys, problems)

    monkeypatch.setattr(values, "read_keys", noting)
    assert sets(home, "api: {}\nmind: {model: m, prices: {input: 1, output: 1}, observers: {}}")
    assert read == MEANINGS.keys()
    text = json.dumps(FOR_SETTINGS.schema)
    assert [key for key in read if f'"{key}": {{"markdownDescription"' not in text] == []


def test_editors_are_led_to_the_files(home):
    write_schemas(home, VERBS)
    for folder, line in (home.instincts, MODELINE), (home.path, home.settings.read_text()):
        assert (folder / re.match(r"# yaml-language-server: \$schema=(\S+)", line)[1]).is_file()
    named = json.loads((home.path / ".vscode" / "settings.json").read_text())["yaml.schemas"]
    assert set(map(Path, named)) == {STACKS, SETTINGS, TOWN, PERSONA}
    assert json.loads((home.path / STACKS).read_text()) == FOR_STACKS.schema


def test_only_what_is_stale_is_written_and_never_the_players_own(home):
    write_schemas(home, VERBS)
    (own := home.path / ".vscode" / "settings.json").write_text("// mine")
    unchanged = (home.path / SETTINGS).stat()
    write_schemas(home, {"hide": VERBS["hide"]})
    assert own.read_text() == "// mine"
    assert (home.path / SETTINGS).stat().st_ino == unchanged.st_ino
    assert "hold_until" not in (home.path / STACKS).read_text()


def test_a_session_keeps_them_up_to_date_with_the_players_verbs(home, monkeypatch):
    monkeypatch.setattr(schema_keeper, "DELAY", 0)
    file, step = home.path / STACKS, doing("dance: {rounds: 2}")
    with closing(Table(home)) as table:
        table.start()
        table.until(file.exists)
        assert flags(Draft7Validator(json.loads(file.read_text())), step)
        table.save("behaviors/dance.py", DANCE)
        table.until(lambda: "Twirls." in file.read_text())
    validator = Draft7Validator(json.loads(file.read_text()))
    assert flags(validator, step) == [] and flags(validator, doing("dance: {rounds: many}"))

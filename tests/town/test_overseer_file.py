import re
import textwrap
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from tests.town.overseen import overseer_file
from uoplugin.errors import UserError
from uoplugin.home.overseer_schema import overseer_definitions

ROOT = Path(__file__).parents[2]
GIFT = "gift:\n  gifts:\n  - make: Self AddToPack Katana\n"
CHECK = "    check: Serial {item} Get Hue\n    shows: Hue = 1\n"


def test_an_act_is_changed_key_by_key_or_turned_off(tmp_path):
    table = overseer_file(tmp_path, "storm: false\nspawn: {most: 2}\nrevive: no").overseer.table
    assert list(table.acts) == ["spawn", "blessing", "gift"]
    assert (table.acts["spawn"].most, table.acts["spawn"].lasts, table.revive) == (2, 300, ())


@pytest.mark.parametrize(
    ("section", "message"),
    [
        (GIFT, "has no `flaw`"),
        (GIFT + "    flaw:\n" + CHECK, "has no `flaw`"),
        (GIFT + "    flaw: Serial {item} Set Hue 1", "has no `check`"),
        (GIFT + "    flaw: Echo cursed\n" + CHECK, "needs the slot {item}"),
        (GIFT + "    flaw: Serial {item} Get Hue\n" + CHECK, "must change the gift"),
        ("gift:\n  gifts:\n  - make: Serial {who} AddToPack Katana", "slots here are none"),
        ("gift: {do: Self AddToPack Katana}", "do"),
        ("gift: {gifts: []}", "no gift"),
        ("storm:\n  do: BCast {name} is here", "slot that cannot be filled"),
        ("storm: {do: '[Sound 1'}", "without its prefix"),
        ("storm:\n  do: Echo " + "{x} " * 12, "128 characters"),
        ("spawn: {do: Add Dragon}", "must expire"),
        ("blessing:\n  do: Serial {who} Set Str 500", "must expire"),
        ("blessing: {wears_off: false}", "must expire"),
        ("prefix: 'a b'", "ASCII"),
        ("password: hunter2", "never goes in this file"),
        ("password_env: hunter2!", "variable"),
        ("password hunter2: yes", "unknown key"),
        ("whim: hunter2", "town.yaml:5"),
        ("storm: {colldown: 1m}", "`colldown`"),
    ],
)
def test_a_table_is_refused_with_the_cause(tmp_path, section, message):
    with pytest.raises(UserError) as refusal:
        overseer_file(tmp_path, section)
    assert message in str(refusal.value)
    assert "hunter2" not in str(refusal.value)


def test_the_manuals_examples_load_and_editors_know_every_key(tmp_path):
    manual = (ROOT / "docs/towns/overseer.md").read_text(encoding="utf-8")
    examples = re.findall(r"```yaml\noverseer:\n  account: overseer\n(.*?)```", manual, re.DOTALL)
    shipped = (ROOT / "uoplugin/town/overseer.yaml").read_text(encoding="utf-8")
    editor = Draft7Validator({"$ref": "#/$defs/overseer", "$defs": overseer_definitions()})
    assert len(examples) == 2
    for section in (shipped, *map(textwrap.dedent, examples)):
        assert overseer_file(tmp_path, section).overseer.account == "staff"
        editor.validate({"account": "staff", **yaml.safe_load(section)})
    assert not editor.is_valid({"account": "staff", **yaml.safe_load(GIFT)})


def test_its_password_is_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("UOPLUGIN_PASSWORD", "of the cast")
    monkeypatch.delenv("UOPLUGIN_STAFF_PASSWORD", raising=False)
    with pytest.raises(UserError, match="UOPLUGIN_STAFF_PASSWORD"):
        overseer_file(tmp_path).overseer.password()
    (tmp_path / "staff.txt").write_text("its own\r\n", encoding="utf-16")
    assert overseer_file(tmp_path, "password_file: staff.txt").overseer.password() == "its own"

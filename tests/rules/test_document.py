import json
import tracemalloc
import unicodedata

import pytest
import yaml

from tests.rules.samples import DUNGEON, fingerprints, one_instinct, parse, problem
from uoplugin.errors import UserError
from uoplugin.rules.document import MAX_BYTES, read_source


@pytest.mark.parametrize(
    "saved",
    [
        DUNGEON.encode(),
        DUNGEON.encode("utf-8-sig"),
        DUNGEON.encode("utf-16"),
        b"\xfe\xff" + DUNGEON.encode("utf-16-be"),
        DUNGEON.replace("\n", "\r\n").encode(),
        DUNGEON.replace("\n", "\r").encode(),
        DUNGEON.replace(" ", "\xa0"),
        unicodedata.normalize("NFD", DUNGEON),
    ],
)
def test_any_way_of_saving_gives_the_same_stack(saved):
    assert parse(saved).text == DUNGEON
    assert fingerprints(saved) == fingerprints(DUNGEON)


@pytest.mark.parametrize(
    "written",
    [
        DUNGEON.replace('"hail"', "\u201chail\u201d"),
        DUNGEON.replace("Well met, {it.name}.", "\u201cWell met, {it.name}.\u201d"),
        DUNGEON.replace("\n", "  \n\n"),
        DUNGEON.rstrip(),
        f"---\n{DUNGEON}---\n",
        json.dumps(yaml.safe_load(DUNGEON)),
        yaml.safe_dump(yaml.safe_load(DUNGEON), sort_keys=True),
    ],
)
def test_other_layouts_mean_the_same(written):
    assert fingerprints(written) == fingerprints(DUNGEON)


def test_an_ansi_file_names_the_line_and_the_cure():
    found = problem(DUNGEON.encode("cp1252"))
    assert str(found) == "sample.yaml:31: this is not UTF-8 text; save the file as UTF-8"


def test_a_control_character_is_placed_by_characters_not_bytes():
    found = problem("# ééééééééééé\n#\n\x01")
    assert (found.line, "U+0001" in found.message) == (3, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("\t- stop", "tab"),
        ("  - say: {it.name} hello", "starts with `{`"),
        ("  - say: Note: hello", "second `:`"),
        ("  - say: [heal", "starts a list"),
        ("  - say: [heal] me", "starts a list"),
        ("  - emote: *waves*", "quotes"),
        ("  - emote: *waves", "alias"),
        ("  - say: &hello there", "anchor"),
        ("  - say: !hello there", "tag"),
        ("  - say: @go", "quotes"),
        ('  - say: "hello', "never closed"),
        ("  - say: 'it's me'", "after its closing quote"),
        ('  - say: "C:\\users"', "single quotes"),
        ("  - say: {text: Hi {me.name}}", "needs quotes"),
        ("  - cast: {spell: heal", "never closed"),
        ("  -wait: 1s", "space is needed after `-`"),
        ("  \u2013 wait: 1s", "plain `-`"),
        ("cooldown:1s", "space is needed after `:`"),
        ("cooldown 1s", "`:` may be missing"),
        (" cooldown: 1s", "indentation"),
        ("   - stop", "indentation"),
        ("      - stop", "indented too far"),
    ],
)
def test_a_slip_in_the_yaml_is_explained_on_its_own_line(line, cause):
    found = problem(one_instinct("do:", "  - wait: 1s", line, "once: true"))
    assert found.line == 5
    assert cause in found.message


def test_a_missing_colon_is_not_blamed_on_the_do_below_it():
    found = problem(one_instinct("when me.poisoned", "do:", "  - wait: 1s"))
    assert found.line == 3
    assert "`:` may be missing" in found.message


def test_a_repeated_key_is_an_error_in_any_letter_case():
    found = problem(one_instinct("do: stop", "Do: stop"))
    assert (found.line, found.message) == (4, "`Do` is already given on line 3")


def test_a_second_document_is_not_dropped_silently():
    found = problem("instincts: []\n---\ninstincts: []\n")
    assert (found.line, "second document" in found.message) == (3, True)


def test_an_alias_repeats_steps():
    first, second = parse(
        "instincts:\n- {name: a, do: &rest [stop, wait: 1s]}\n- {name: b, do: *rest}"
    ).instincts
    assert (
        [call.text for call in first.do] == [call.text for call in second.do] == ["stop", "wait 1s"]
    )


def _laughs(copies):
    rows = (f"a{n + 1}: &a{n + 1} [{f'*a{n},' * copies}]\n" for n in range(100))
    return "a0: &a0 [stop]\n" + "".join(rows)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("#" * (MAX_BYTES + 1), "larger than the limit of 256 KB"),
        ("[" * 200_000, "nested deeper"),
        ("- " * 100_000, "nested deeper"),
        (_laughs(9), "aliases repeat more"),
        (_laughs(1), "nested deeper"),
        ("a: &a [*a]", "alias"),
    ],
    ids=["size", "flow depth", "block depth", "alias size", "alias depth", "cycle"],
)
def test_limits(source, cause):
    assert cause in problem(source).message


def test_a_huge_file_is_not_read_whole(tmp_path):
    path = tmp_path / "huge.yaml"
    path.write_bytes(b"#" * (4 * MAX_BYTES))
    assert len(read_source(path)) == MAX_BYTES + 1


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(UserError, match=r"absent\.yaml: cannot be read"):
        read_source(tmp_path / "absent.yaml")


@pytest.mark.parametrize("size", [0, 100, MAX_BYTES, MAX_BYTES + 1])
def test_a_file_is_read_whole_and_takes_no_more_room_than_it_needs(tmp_path, size):
    (path := tmp_path / "stack.yaml").write_bytes(b"#" * size)
    tracemalloc.start()
    try:
        source, (_, peak) = read_source(path), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert source == b"#" * size
    assert peak < size + MAX_BYTES * 0.75

import pytest

from uoplugin.errors import UserError
from uoplugin.hosts.recording import MAX_LINE, Note, RecordedPacket, Recording, Truth

META = '{"meta": {"client": "5.0.9.1", "format": 1}}\n'
BODY = """{"t": 0.5, "dir": "in", "hex": "7301"}
{"t": 1, "note": "café"}
{"t": 2, "truth": {"player": {}}}
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "fight.jsonl"
        path.write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_entries(saved, encoding, newline):
    recording = Recording(saved(f"\n{META} \n{BODY}\n".replace("\n", newline), encoding))
    assert recording.version == (5, 0, 9, 1)
    assert list(recording) == [
        RecordedPacket(0.5, True, b"\x73\x01"),
        Note(1, "café"),
        Truth(2, {"player": {}}, line=6),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"t": 1, "dir": "in", "hex": "73', "not JSON"),
        ("[1]", "one JSON object"),
        ("[" * 100_000, "nests too deeply"),
        ("x" * MAX_LINE, "over 4 MB"),
        ('{"note": "a"}', '"t" must be'),
        ('{"t": NaN, "note": "a"}', '"t" must be'),
        ('{"t": 1, "dir": "up", "hex": "73"}', '"in" or "out"'),
        ('{"t": 1, "dir": "in", "hex": "730"}', "pairs of hexadecimal"),
        ('{"t": 1, "truht": {}}', "expected a packet"),
        (META, "second recording"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_named_once_those_before_it_are_read(saved, line, cause):
    entries = iter(Recording(saved(META + BODY + line)))
    assert isinstance(next(entries), RecordedPacket)
    with pytest.raises(UserError, match=rf"fight\.jsonl:5: .*{cause}"):
        list(entries)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "starts with"),
        (BODY, "starts with"),
        (META.replace('"format": 1', '"format": 2'), "upgrade"),
        (META.replace("5.0.9.1", "new"), "not a client version"),
    ],
)
def test_a_bad_start(saved, text, cause):
    with pytest.raises(UserError, match=rf"fight\.jsonl:1: .*{cause}"):
        Recording(saved(text))


def test_utf16_is_refused_by_name(saved):
    with pytest.raises(UserError, match="must be UTF-8"):
        Recording(saved(META, "utf-16"))


def test_a_missing_file(tmp_path):
    with pytest.raises(UserError, match="cannot read"):
        Recording(tmp_path / "absent")


def test_passwords_are_skipped(saved):
    lines = [f'{{"t": 0, "dir": "out", "hex": "{id}736563726574"}}\n' for id in ("80", "91")]
    assert list(Recording(saved(META + "".join(lines)))) == []

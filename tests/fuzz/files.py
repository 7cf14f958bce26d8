"""Recordings, and the game's files."""

import json
import shutil
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import strategies as st

from tests.fuzz.damage import ODD_BYTES, ODD_TEXT, Target, damaged, damaged_text, json_values
from tests.fuzz.scene import shipped
from tests.game.test_clilocs import ENTRIES, compress, plain
from tests.terrain.test_files import TOKUNO, tokuno
from tests.world.scene import RECORDINGS
from uoplugin.errors import UserError
from uoplugin.game.clilocs import Clilocs
from uoplugin.game.geometry import Spot
from uoplugin.hosts.recording import Recording
from uoplugin.hosts.replay import Replay
from uoplugin.practice.game_files import write_game_files
from uoplugin.terrain.atlas import Edition
from uoplugin.terrain.files import open_game_files
from uoplugin.terrain.ground import Ground
from uoplugin.terrain.moves import Goal
from uoplugin.terrain.pace import finish
from uoplugin.terrain.routes import plan

_SCRATCH = TemporaryDirectory(ignore_cleanup_errors=True)
_FOLDER = Path(_SCRATCH.name)

# Recordings

_LINES = [path.read_text("utf-8").splitlines()[:250] for path in RECORDINGS]
_ENTRIES = (
    {"t": 9, "z": 5},
    {"t": 9, "holders": {"hands": "heal"}},
    {"t": 9, "by": "heal", "step": "cast heal", "outcome": "done", "cause": ""},
    {"t": 9, "truth": {"player": {}}},
    {"t": 9, "note": "a"},
    {"t": 9, "dir": "out", "hex": "0600000001", "by": "heal"},
)
_VALUES = json_values(st.sampled_from(ODD_TEXT)) | st.floats(-1e15, 1e15)


@st.composite
def _recordings(draw):
    lines = draw(st.sampled_from(_LINES)).copy()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.just(0) | st.integers(1, len(lines) - 1) | st.just(len(lines) - 1))
        if draw(st.booleans()):
            lines[at] = draw(damaged_text(st.just(lines[at]), "00", "ff"))
        elif at:
            entry = draw(st.sampled_from(_ENTRIES))
            lines[at] = json.dumps(entry | {draw(st.sampled_from(list(entry))): draw(_VALUES)})
        else:
            key = draw(st.sampled_from(("starts", "stack", "format")))
            lines[0] = json.dumps({"meta": {"client": "7.0.102.3", key: draw(_VALUES)}})
    return "\n".join(lines).encode(errors="surrogatepass")


def replay(data):
    (path := _FOLDER / "recording.jsonl").write_bytes(data)
    with suppress(UserError):
        played = Replay(Recording(path), shipped("survive"))
        list(played)
        "".join(played.story.table("then", "now")).encode()


# Clilocs

_CLILOCS = damaged(st.just(plain(ENTRIES)), ODD_BYTES | st.sampled_from((b"~1", b"~1~", b"#1")))


def read_clilocs(data):
    (_FOLDER / "Cliloc.enu").write_bytes(data)
    with suppress(UserError):
        clilocs = Clilocs.load(_FOLDER)
        for number in ENTRIES:
            clilocs.text(number, "12\t#1023617")


# Maps, statics, tile data and multis

_FORMATS = {"mul": {}, "uop": {"archived": True}, "old": {"old_format": True}}
_PATCHES = {
    "mapdifl4.mul": bytes(4),
    "mapdif4.mul": bytes(196),
    "stadifl4.mul": bytes(4),
    "stadifi4.mul": bytes(4) + b"\7" + bytes(7),
    "stadif4.mul": bytes(7),
}


@cache
def _game(kind):
    write_game_files(tokuno(), folder := _FOLDER / kind, **_FORMATS[kind])
    for name, data in _PATCHES.items():
        (folder / name).write_bytes(data)
    return folder


@st.composite
def _scars(draw):
    """The files are too large to be an input, so it says where to write what, and where to cut."""
    kind = draw(st.sampled_from(list(_FORMATS)))
    path = draw(st.sampled_from(sorted(_game(kind).iterdir())))
    size = path.stat().st_size
    places = st.integers(0, 100) | st.integers(0, 1500) | st.integers(max(size - 200, 0), size)
    writes = draw(st.lists(st.tuples(places, ODD_BYTES), min_size=1, max_size=12))
    return kind, path.name, writes, draw(st.none() | st.none() | st.integers(0, size))


@contextmanager
def _scarred(kind, name, writes, size):
    """The sound file is moved aside, since one that is still mapped must not change."""
    path = _game(kind) / name
    sound = path.rename(_FOLDER / "sound")
    with shutil.copy(sound, path).open("r+b") as file:
        for at, data in writes:
            file.seek(at)
            file.write(data)
        if size is not None:
            file.truncate(size)
    try:
        yield path.parent
    finally:
        sound.replace(path)


def walk_on_game_files(scars):
    with _scarred(*scars) as folder, suppress(UserError):
        atlas = open_game_files(folder)
        list(atlas.multis.get(0x64, ()))
        for patched in False, True:
            ground = Ground(atlas.facet(Edition(TOKUNO, patched=patched)))
            for x in range(8):
                ground.statics(x, x)
                ground.levels(x, x)
            finish(plan(ground, Spot(1, 1, 0), Goal(9, 20)))


TARGETS = {
    "recording": Target(_recordings(), replay),
    "cliloc": Target(damaged(_CLILOCS | _CLILOCS.map(compress), ODD_BYTES), read_clilocs),
    "terrain": Target(_scars(), walk_on_game_files),
}

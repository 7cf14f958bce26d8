"""The committed DLLs are what shim/build.py makes of the source. If not, run it."""

import re

import pytest

from shim import build
from uoplugin.hosts.classicuo.runtime import this_runtime

SHIM = build.BUILT / "uoplugin.dll"


def disassembly(dll):
    """Without the comments, which hold an id and an address that differ with each build."""
    return re.sub(r"(?m)^//.*|^\.module.*", "", build.run("ikdasm", dll))


def test_the_shim_was_built_from_this_source():
    assert build.source_digest().encode() in SHIM.read_bytes(), "run: python shim/build.py"


def test_a_fresh_build_gives_the_same_code(tmp_path):
    if f"{build.compiler_version()}\0".encode() not in SHIM.read_bytes():
        pytest.skip("another compiler built the shim, so only its digest of the source is checked")
    build.build(tmp_path)
    fresh = {dll.name: disassembly(dll) for dll in tmp_path.iterdir()}
    assert fresh == {dll.name: disassembly(dll) for dll in build.BUILT.iterdir()}


def test_the_facades_forward_every_type_that_pythonnet_wants_of_them():
    wanted = build.run("monodis", "--typeref", this_runtime().pythonnet)
    for facade, _, _ in build.FACADES:
        exported = build.run("monodis", "--exported", build.BUILT / f"{facade}.dll").split()
        names = re.findall(rf"\[{re.escape(facade)}\]([^/\s]+)", wanted)
        assert names and set(names) <= set(exported)

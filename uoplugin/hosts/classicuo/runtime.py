"""Whether the client can load this Python, and the files that it needs to."""

import importlib.util
import platform
import re
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from uoplugin.errors import UserError

_TOOL_CACHE = re.compile(
    r"/(archive|builds|environments)-v\d+/|/(\.cache|caches)/pipx/|/pipx/\.?cache/", re.IGNORECASE
)


@dataclass(frozen=True)
class Runtime:
    python: Path
    version: str
    libpython: Path
    pythonnet: Path


def this_runtime() -> Runtime:
    """Raises `UserError`, with what to do instead, if the client could not use this Python."""
    _check_kind()
    _check_lasting(Path(sys.prefix))
    _check_finds_uoplugin()
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    return Runtime(Path(sys.executable), version, _libpython(), _pythonnet())


def _check_kind() -> None:
    # Windows and macOS run the x64 client on Arm too, by emulation. Linux does not.
    foreign = {
        "Windows": sysconfig.get_platform() != "win-amd64",
        "Darwin": platform.machine() != "x86_64",
    }.get(platform.system(), sys.maxsize < 2**32)
    if foreign or sys.implementation.name != "cpython":
        raise UserError(
            f"ClassicUO can load only an x86-64 CPython, and {sys.executable} is not one. "
            "Install uoplugin with one that is (on Apple Silicon it runs under Rosetta)."
        )
    if "WindowsApps" in Path(sys.base_prefix).parts:
        raise UserError(
            "Windows lets no other program load a Python from the Microsoft Store. "
            "Install uoplugin with uv, or with a Python from python.org."
        )


def _check_lasting(prefix: Path) -> None:
    # The venv itself may carry the tag, only to stay out of backups.
    tagged = any((folder / "CACHEDIR.TAG").exists() for folder in prefix.parents)
    if tagged or _TOOL_CACHE.search(prefix.as_posix()):
        raise UserError(
            f"This Python lives in a cache that may be emptied at any time ({prefix}), as under "
            "`uvx` or `pipx run`. Install uoplugin with `uv tool install`, `pipx install` or "
            "into a venv, then run `uoplugin install` from there."
        )


def _check_finds_uoplugin() -> None:
    command = [sys.executable, "-E", "-P", "-c", "import uoplugin.hosts.classicuo"]
    if subprocess.run(command, capture_output=True).returncode:
        raise UserError(
            f"{sys.executable} finds uoplugin only through PYTHONPATH or the current folder, "
            "which do not count inside the client. Install it with pip."
        )


def _libpython() -> Path:
    from find_libpython import candidate_paths  # Slow, and not needed inside the client.

    # The search also finds the library of any other Python of the same version.
    own = Path(sys.base_prefix).resolve()
    for found in map(Path, candidate_paths()):
        if found.is_file() and found.resolve().is_relative_to(own):
            return found
    raise UserError(
        f"{sys.executable} has no shared library for the client to load. On Debian or Ubuntu, "
        f"install libpython3.{sys.version_info.minor}; otherwise install uoplugin with uv, or "
        "with a Python built with --enable-shared."
    )


def _pythonnet() -> Path:
    spec = importlib.util.find_spec("pythonnet")
    if spec is None or spec.origin is None:
        raise UserError(f"pythonnet is missing from {sys.executable}. Install uoplugin again.")
    return Path(spec.origin).parent / "runtime" / "Python.Runtime.dll"

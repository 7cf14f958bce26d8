"""Our folder inside a ClassicUO folder: the shim, its facades, and what it must know to start."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from uoplugin.home.files import write_atomically
from uoplugin.home.folders import Home
from uoplugin.hosts.classicuo.bridge import packed
from uoplugin.hosts.classicuo.logs import last_load_file
from uoplugin.hosts.classicuo.runtime import Runtime
from uoplugin.protocol.commands import COMMAND_FILTER, STOP_PATTERNS
from uoplugin.protocol.filters import Pattern

BUILT = sorted(Path(__file__).with_name("bin").glob("*.dll"))
ENTRY = "uoplugin/uoplugin.dll"
"""The shim, as listed in the client's settings. Being relative, it survives a move."""

START = (
    "from UoPluginShim import Bridge; "
    "from uoplugin.hosts.classicuo.plugin import main; main(Bridge)"
)

UNHURRIED = (Pattern.of("77"),)
"""Mobiles' steps and flags. While they keep coming, the core takes them a few at a time."""


@dataclass(frozen=True)
class PluginFolder:
    path: Path

    @classmethod
    def of(cls, client: Path) -> "PluginFolder":
        return cls((client / "Data" / "Plugins" / ENTRY).parent)

    @property
    def shim(self) -> Path:
        return self.path / "uoplugin.dll"

    @property
    def config(self) -> Path:
        return self.path / "uoplugin.cfg"

    def home(self) -> Home:
        return Home(Path(read_values(self.config)["home"]))

    def outdated(self) -> bool:
        """Whether `install` would now write another shim, as after an upgrade of the package."""
        current = _from_package().items() <= read_values(self.config).items()
        return not current or bool(self._differing())

    def write(self, home: Home, runtime: Runtime) -> None:
        # Windows locks a running client's DLLs, so those that are right are left alone.
        for built in self._differing():
            write_atomically(self.path / built.name, built.read_bytes())
        values = {
            **_from_package(),
            "home": home.path,
            "last_load": last_load_file(home),
            "python": runtime.python,
            "python_version": runtime.version,
            "libpython": runtime.libpython,
            "pythonnet": runtime.pythonnet,
        }
        text = "".join(f"{key}={value}\n" for key, value in values.items())
        write_atomically(self.config, text.encode())

    def remove(self) -> None:
        """Removes only what `write` wrote. The shim goes first: if it is locked, nothing goes."""
        for file in (self.shim, *(self.path / dll.name for dll in BUILT), self.config):
            file.unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            self.path.rmdir()

    def _differing(self) -> list[Path]:
        return [
            built
            for built in BUILT
            if not (copy := self.path / built.name).is_file()
            or copy.read_bytes() != built.read_bytes()
        ]


def read_values(path: Path) -> dict[str, str]:
    """The `key=value` lines that Python and the shim leave for each other. Empty if absent."""
    if not path.is_file():
        return {}
    lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    return dict(line.split("=", 1) for line in lines if "=" in line)


def _from_package() -> dict[str, str]:
    return {
        "version": "1",
        "start": START,
        "commands": packed(COMMAND_FILTER.patterns).hex(),
        "stops": packed(STOP_PATTERNS).hex(),
        "unhurried": packed(UNHURRIED).hex(),
    }

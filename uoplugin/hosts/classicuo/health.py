"""What `uoplugin doctor` asks about the plugin. Nothing here changes anything."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.hosts.classicuo.client_settings import FILE_NAME, ClientSettings
from uoplugin.hosts.classicuo.installer import is_listed, known_clients
from uoplugin.hosts.classicuo.logs import last_load_file
from uoplugin.hosts.classicuo.plugin_folder import PluginFolder, read_values
from uoplugin.hosts.classicuo.runtime import this_runtime


@dataclass(frozen=True)
class Install:
    client: Path
    problem: str | None
    """What is wrong and how to mend it; None if it is intact."""


@dataclass(frozen=True)
class Load:
    time: datetime
    client: Path
    failure: str | None
    """Why Python did not start, or stopped."""


def check_python() -> str:
    """Describes this Python, or raises `UserError` if the client could not load it."""
    runtime = this_runtime()
    return f"Python {runtime.version}, which the client loads from {runtime.libpython}"


def installs(home: Home) -> list[Install]:
    return [Install(client, _problem(client, home)) for client in known_clients(home)]


def last_load(home: Home) -> Load | None:
    """When a client last loaded the plugin for this home; None if none has."""
    values = read_values(last_load_file(home))
    try:
        time = datetime.fromisoformat(values["time"]).astimezone()
        return Load(time, Path(values["client"]), values["failure"] or None)
    except (KeyError, ValueError):
        return None


def _problem(client: Path, home: Home) -> str | None:
    try:
        cause = _cause(client, home)
    except (OSError, UserError) as error:
        return str(error)
    return cause and f'{cause}. Close the client and run: uoplugin install "{client}"'


def _cause(client: Path, home: Home) -> str | None:
    folder = PluginFolder.of(client)
    values = read_values(folder.config)
    if not folder.shim.is_file() or "home" not in values:
        return "The plugin's files are gone"
    if folder.outdated():
        return "The plugin is from another version"
    for key in ("python", "libpython", "pythonnet"):
        if not Path(values.get(key, key)).is_file():
            return f"{values.get(key, key)} is gone"
    if folder.home() != home:
        return f"The plugin now uses another home, {folder.home().path}"
    if not is_listed(ClientSettings(client), folder):
        return f"{FILE_NAME} does not list the plugin (a launcher's profile needs it added too)"
    return None

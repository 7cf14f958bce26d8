"""Putting the plugin into a ClassicUO folder, and taking it out again."""

import locale
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.home.json_files import read_json, write_json
from uoplugin.hosts.classicuo.client_settings import FILE_NAME, ClientSettings
from uoplugin.hosts.classicuo.plugin_folder import ENTRY, PluginFolder
from uoplugin.hosts.classicuo.runtime import this_runtime

CLIENT_FILES = (FILE_NAME, "ClassicUO.exe", "ClassicUO", "cuo.dll", "cuo.so", "cuo.dylib")


def find_client(folder: Path) -> Path:
    """The client's folder, given it, a file in it, or the launcher's folder around it."""
    folder = folder.expanduser().resolve()
    if folder.is_file():
        folder = folder.parent
    for candidate in (folder / "ClassicUO", folder):
        if any((candidate / name).is_file() for name in CLIENT_FILES):
            return candidate
    raise UserError(
        f"{folder} is not a ClassicUO folder. Give the one that holds ClassicUO.exe or {FILE_NAME}."
    )


def install(client: Path, home: Home) -> PluginFolder:
    runtime = this_runtime()
    folder = PluginFolder.of(client)
    _check_code_page(folder.shim)
    with _explained():
        settings, clients = ClientSettings(client), known_clients(home)
        home.create()
        folder.write(home, runtime)
        if not is_listed(settings, folder):
            settings.save_plugins([*settings.plugins, ENTRY])
        _save_clients(home, {*clients, client})
    return folder


def uninstall(client: Path, home: Home) -> bool:
    """Says whether there was anything to remove."""
    folder = PluginFolder.of(client)
    with _explained():
        settings, clients = ClientSettings(client), known_clients(home)
        present = folder.shim.exists() or folder.config.exists() or is_listed(settings, folder)
        folder.remove()
        shim = folder.shim.resolve()
        settings.save_plugins([each for each in settings.plugins if settings.locate(each) != shim])
        if client in clients:
            _save_clients(home, set(clients) - {client})
    return present


def is_listed(settings: ClientSettings, folder: PluginFolder) -> bool:
    return folder.shim.resolve() in map(settings.locate, settings.plugins)


def known_clients(home: Home) -> list[Path]:
    """The folders into which the plugin was installed from this home."""
    match read_json(_register(home)):
        case {"clients": list(clients)}:
            return [Path(client) for client in clients if isinstance(client, str)]
    return []  # Only `doctor` needs the list, and the next install starts it afresh.


def _register(home: Home) -> Path:
    return home.path / "installs.json"


def _save_clients(home: Home, clients: set[Path]) -> None:
    write_json(_register(home), clients=sorted(map(str, clients)))


def _check_code_page(shim: Path) -> None:
    if platform.system() != "Windows":
        return
    try:
        str(shim).encode(locale.getencoding())
    except UnicodeEncodeError as error:
        raise UserError(
            f"ClassicUO cannot load a plugin from {shim.parent}: this Windows' code page lacks "
            f"{error.object[error.start]!r}. Move ClassicUO to a folder with a plainer name."
        ) from error


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"Cannot change {error.filename2 or error.filename}: {error.strerror}. Close "
            "ClassicUO if it is running, check that you may write there, and try again."
        ) from error

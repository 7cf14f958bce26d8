import json
import locale
import platform
import sys
import sysconfig
from pathlib import Path

import find_libpython
import pytest

from uoplugin.cli.install import install as install_command
from uoplugin.cli.uninstall import uninstall as uninstall_command
from uoplugin.errors import UserError
from uoplugin.home.folders import Home
from uoplugin.hosts.classicuo import health
from uoplugin.hosts.classicuo.client_settings import encryption_is_off
from uoplugin.hosts.classicuo.installer import find_client, install, uninstall
from uoplugin.hosts.classicuo.plugin_folder import ENTRY, PluginFolder

SETTINGS = {"username": "Zoë", "fps": 60, "plugins": ["Razor\\Razor.exe"], "window": {"X": 1.5}}
WITH_OURS = SETTINGS | {"plugins": ["Razor\\Razor.exe", ENTRY]}


@pytest.fixture
def client(tmp_path):
    folder = tmp_path / "launcher" / "ClassicUO"
    folder.mkdir(parents=True)
    (folder / "ClassicUO.exe").touch()
    (folder / "settings.json").write_text(json.dumps(SETTINGS))
    return folder


def settings_of(client):
    return json.loads((client / "settings.json").read_text("utf-8"))


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_install_twice_then_uninstall(client, home, monkeypatch, capsys):
    monkeypatch.setenv("UOPLUGIN_HOME", str(home.path))
    (client / "settings.json").chmod(0o600)
    install_command(client.parent)
    assert str(client / "Data" / "Plugins" / ENTRY) in capsys.readouterr().out
    assert settings_of(client) == WITH_OURS
    assert "Zoë".encode() in (client / "settings.json").read_bytes()
    assert (client / "settings.json").stat().st_mode & 0o777 == 0o600
    assert all(name in home.settings.read_text() for name in ("Claude", "OpenAI", "Ollama"))

    home.settings.write_text("stack: mage")
    once = files_in(client)
    install_command(client)
    assert files_in(client) == once

    uninstall_command(client)
    assert settings_of(client) == SETTINGS
    assert {file.name for file in files_in(client)} == {"ClassicUO.exe", "settings.json"}
    assert home.settings.read_text() == "stack: mage"
    assert health.installs(home) == []
    uninstall_command(client)
    assert "not installed" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_notepad_saves_them(client, home, encoding):
    text = json.dumps(SETTINGS, indent=2, ensure_ascii=False).replace("\\\\", "\\")
    (client / "settings.json").write_text(text, encoding, newline="\r\n")
    install(client, home)
    assert settings_of(client) == WITH_OURS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{\n"fps": 60\n"ip": ""}', "settings.json:3: this is not valid JSON"),
        (b"", "not valid JSON"),
        (b'{"username": "Zo\xeb"}', "not UTF-8"),
        pytest.param(b"[" * 100_000, "nests too deeply", id="deep"),
        (b"[]", "between { and }"),
        (b'{"plugins": "Razor.exe"}', "list of paths"),
    ],
)
def test_broken_settings_are_left_as_they_are(client, home, data, cause):
    (client / "settings.json").write_bytes(data)
    before = files_in(client)
    for change in (install, uninstall):
        with pytest.raises(UserError, match=cause):
            change(client, home)
    assert files_in(client) == before


def test_missing_settings_are_made_and_keep_the_clients_default_plugin(client, home):
    (client / "settings.json").unlink()
    install(client, home)
    assert settings_of(client) == {"plugins": [ENTRY]}

    (client / "settings.json").unlink()
    (client / "Data/Plugins/Assistant").mkdir()
    (client / "Data/Plugins/Assistant/Razor.dll").touch()
    install(client, home)
    assert settings_of(client) == {"plugins": ["./Assistant/Razor.dll", ENTRY]}


def test_the_plugin_is_recognised_by_its_full_path_too(client, home):
    listed = {"plugins": [str(PluginFolder.of(client).shim)]}
    (client / "settings.json").write_text(json.dumps(listed))
    install(client, home)
    assert settings_of(client) == listed
    uninstall(client, home)
    assert settings_of(client) == {"plugins": []}


def test_the_program_stands_for_its_folder(client):
    assert find_client(client / "ClassicUO.exe") == client.resolve()


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match="not a ClassicUO folder"):
        find_client(tmp_path)


def test_locked_dlls_matter_only_when_they_must_change(client, home, monkeypatch):
    shim = install(client, home).shim
    replace = Path.replace

    def locked_as_on_windows(source, target):
        if target.suffix == ".dll":
            raise PermissionError(13, "Access is denied", str(source), None, str(target))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", locked_as_on_windows)
    install(client, home)
    shim.write_bytes(b"older")
    before = files_in(client)
    with pytest.raises(UserError, match=r"uoplugin\.dll: Access is denied\. Close ClassicUO"):
        install(client, home)
    assert files_in(client) == before


WINDOWS = [
    (platform, "system", lambda: "Windows"),
    (sysconfig, "get_platform", lambda: "win-amd64"),
]


@pytest.mark.parametrize(
    ("pretences", "cause"),
    [
        ([(sys, "prefix", "/home/a/.cache/uv/archive-v0/x1")], "cache"),
        ([(sys, "prefix", "C:/Users/a/AppData/Local/pipx/pipx/Cache/x1")], "cache"),
        ([(sys, "prefix", "/home/a/.cache/pipx/x1")], "cache"),
        ([(sys, "maxsize", 2**31 - 1), (platform, "system", lambda: "Linux")], "x86-64"),
        (
            [(platform, "system", lambda: "Darwin"), (platform, "machine", lambda: "arm64")],
            "x86-64",
        ),
        ([*WINDOWS, (sysconfig, "get_platform", lambda: "win32")], "x86-64"),
        ([*WINDOWS, (sys, "base_prefix", "C:/Program Files/WindowsApps/Python")], "Store"),
        ([(find_libpython, "candidate_paths", lambda: [__file__])], "no shared library"),
    ],
)
def test_a_python_that_will_not_do_is_refused(client, home, monkeypatch, pretences, cause):
    for pretence in pretences:
        monkeypatch.setattr(*pretence)
    before = files_in(client)
    with pytest.raises(UserError, match=cause):
        install(client, home)
    assert files_in(client) == before


def test_a_cache_is_known_by_its_tag_wherever_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    (tmp_path / "CACHEDIR.TAG").touch()
    assert "libpython" in health.check_python()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "venv"))
    with pytest.raises(UserError, match="cache"):
        health.check_python()


def test_a_path_outside_the_windows_code_page_is_refused(client, home, monkeypatch):
    for pretence in [*WINDOWS, (locale, "getencoding", lambda: "cp1252")]:
        monkeypatch.setattr(*pretence)
    install(client.rename(client.with_name("Jeux vidéo")), home)
    with pytest.raises(UserError, match="code page lacks 'И'"):
        install(client.with_name("Игры"), home)


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda plugin, client: plugin.shim.unlink(), "files are gone"),
        (lambda plugin, client: plugin.shim.write_bytes(b"older"), "another version"),
        (lambda plugin, client: (client / "settings.json").write_text("{}"), "does not list"),
        (lambda plugin, client: install(client, Home(client / "other")), "another home"),
    ],
)
def test_health_names_what_is_wrong_and_install_mends_it(client, home, damage, problem):
    damage(install(client, home), client)
    [found] = health.installs(home)
    assert problem in found.problem
    install(client, home)
    assert health.installs(home) == [health.Install(client, None)]
    assert health.last_load(home) is None


@pytest.mark.parametrize(
    ("text", "settings_option", "option", "off"),
    [
        ('{"encryption": 0}', None, None, True),
        ("{}", None, None, True),
        ('{"encryption": 5}', None, None, False),
        ('{"encryption": 5}', None, "0", True),
        ('{"encryption": 0}', None, "1", False),
        ('{"encryption": 0}', "missing.json", None, False),
        ("{broken", None, None, False),
    ],
)
def test_encryption_is_off_only_when_that_is_certain(client, text, settings_option, option, off):
    (client / "settings.json").write_text(text)
    assert encryption_is_off(client, settings_option, option) is off

"""The product as a user gets it: installed in a fresh venv, outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.hosts.classicuo import healing
from tests.hosts.classicuo.stand_in import StandIn, make_client
from uoplugin.hosts.classicuo.plugin_folder import PluginFolder, read_values

CHECKOUT = Path(__file__).parents[1]
PACKAGED = ["pyproject.toml", "README.md", "uoplugin", "behaviors", "instincts", "hooks"]


def run(*command, **how):
    done = subprocess.run(command, capture_output=True, text=True, **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as git would carry it, with its ignored files left out."""
    folder = tmp_path_factory.mktemp("repository")
    for name in [*PACKAGED, ".gitignore", ".gitattributes"]:
        copy = shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy
        copy(CHECKOUT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message", "Everything")
    return folder


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Shared, so that the dependencies are installed once."""
    folder = tmp_path_factory.mktemp("packaging") / "vénv with spaces"
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    return folder


def wheel(repository, scratch):
    run(sys.executable, "-m", "build", "--outdir", scratch, repository)
    return next(scratch.glob("*.whl"))


def git_url(repository, scratch):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_demo_runs_and_install_gives_a_working_plugin(source, repository, venv, tmp_path):
    pip = [sys.executable, "-m", "pip", "--python", venv]
    run(*pip, "uninstall", "--yes", "uoplugin")
    run(*pip, "install", "--no-compile", source(repository, tmp_path))
    [packages] = venv.glob("lib/*/site-packages")
    assert not any((packages / name).exists() for name in ("behaviors", "instincts", "hooks"))

    assert (packages / "uoplugin/web/dashboard/js/main.js").exists()

    home = tmp_path / "home"
    outside = {"cwd": tmp_path, "env": {**os.environ, "UOPLUGIN_HOME": str(home)}}
    assert "zombie" in run(venv / "bin" / "uoplugin", "demo", "--fast", **outside).lower()

    folder = make_client(tmp_path / "ClassicUO")
    run(venv / "bin" / "uoplugin", "install", folder, **outside)
    assert Path(read_values(PluginFolder.of(folder).config)["pythonnet"]).is_relative_to(venv)
    (home / "settings.yaml").write_text("autostart: true")
    with StandIn(folder, env={"LC_ALL": "C"}) as client:
        healing.log_in(client)
        healing.heal_with_potion(client)
        client.close()


def test_every_package_is_listed_for_the_wheel():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
    folders = {file.parent for file in (CHECKOUT / "uoplugin").rglob("*.py")}
    packages = {".".join(folder.relative_to(CHECKOUT).parts) for folder in folders}
    assert packages <= set(project["tool"]["setuptools"]["packages"])

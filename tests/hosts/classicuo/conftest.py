import contextlib
import socket
from multiprocessing.connection import Connection

import pytest

from tests.hosts.classicuo import puppet
from tests.hosts.classicuo.stand_in import PATIENCE, StandIn, make_client
from uoplugin.home.folders import Home
from uoplugin.hosts.classicuo.installer import install
from uoplugin.hosts.classicuo.plugin_folder import PluginFolder, read_values


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "hôme 家")


@pytest.fixture
def folder(tmp_path, home):
    """A ClassicUO folder with the plugin installed."""
    client = make_client(tmp_path / "Jeux vidéo")
    install(client, home)
    return client


@pytest.fixture
def configure(folder):
    """Changes what `install` wrote beside the shim."""

    def change(**changes):
        config = PluginFolder.of(folder).config
        values = read_values(config) | changes
        config.write_text("".join(f"{key}={value}\n" for key, value in values.items()), "utf-8")

    return change


@pytest.fixture
def start(folder):
    with contextlib.ExitStack() as running:
        yield lambda *options, **how: running.enter_context(StandIn(folder, *options, **how))


@pytest.fixture
def start_puppet(start, configure):
    """Starts the client with a puppet for the plugin's Python, and returns both."""
    with socket.create_server(("127.0.0.1", 0)) as server, contextlib.ExitStack() as links:
        server.settimeout(PATIENCE)

        def started(*options, env=None):
            configure(start=puppet.START)
            port = str(server.getsockname()[1])
            client = start(*options, env={"PUPPET_PORT": port, **(env or {})})
            link = links.enter_context(Connection(server.accept()[0].detach()))
            return client, puppet.Puppet(link)

        yield started

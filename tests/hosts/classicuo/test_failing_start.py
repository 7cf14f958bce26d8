"""Whatever keeps Python from running, the game goes on and the player is told."""

import pytest

from tests.hosts.classicuo.packets import speech
from uoplugin.hosts.classicuo import health
from uoplugin.hosts.classicuo.plugin_folder import PluginFolder

WOUND = bytes.fromhex("a1 00000001 0064 0014")


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        ({"python": "/gone/pythön"}, "/gone/pythön is gone; run `uoplugin install` again"),
        ({"python_version": "3.1"}, "is no longer a working Python 3.1"),
        ({"libpython": __file__}, "the client cannot load"),
        ({"start": "import uoplugin_is_gone"}, "No module named 'uoplugin_is_gone'"),
        ({"start": "raise SystemExit('enough')"}, "enough"),
        ({"stops": "01adff"}, "from another version"),
        ({"version": "2"}, "uoplugin.cfg is missing or damaged"),
    ],
)
def test_the_reason_is_shown_at_login_and_on_each_command(start, configure, home, damage, reason):
    configure(**damage)
    client = start()
    client.do("connect")
    assert reason in client.expect_text("uoplugin is not running")
    client.do("disconnect", "connect")
    client.expect_text(reason)

    client.receive(WOUND)
    client.send(speech("hail"), speech("@go"))
    client.expect("kept")
    client.expect_text(reason)
    assert client.packets("received") == [WOUND]
    assert client.packets("passed") == [speech("hail")]
    assert client.close() < 2
    assert reason in health.last_load(home).failure


def test_a_shim_that_an_upgrade_left_behind_says_so(start, folder):
    with PluginFolder.of(folder).shim.open("ab") as shim:
        shim.write(b"\0")
    client = start()
    client.do("connect")
    assert "run `uoplugin install` again" in client.expect_text("from another version")


def test_a_shim_copied_without_its_configuration_says_so(start, folder):
    PluginFolder.of(folder).config.unlink()
    client = start()
    client.do("connect")
    client.expect_text("uoplugin.cfg is missing or damaged")


def test_commands_are_kept_from_the_shard_while_python_starts(start, configure):
    configure(start="import time; time.sleep(600)")
    client = start()
    client.send(speech("@go"))
    assert client.expect("kept").packet == speech("@go")
    assert client.close() < 2

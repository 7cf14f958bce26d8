"""The headless login on a real server. tests/hosts/headless has it on the practice shard."""

import secrets
from contextlib import closing
from dataclasses import replace

import pytest

from uoplugin.hosts.headless.client import Client
from uoplugin.hosts.headless.connection import log_in
from uoplugin.hosts.headless.errors import Refused
from uoplugin.hosts.headless.login import Login
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.hosts.headless.pump import pump
from uoplugin.protocol.to_shard import Speak
from uoplugin.protocol.version import ClientVersion
from uoplugin.reflexes.core import Core


@pytest.fixture
def login(shard):
    return Login(shard.address, f"test{secrets.token_hex(6)}", secrets.token_hex(8))


@pytest.mark.parametrize("text", ["5.0.9.1", "6.0.1.10", "6.0.14.2", "7.0.15.1", "7.0.102.3"])
def test_a_character_is_made_and_plays(login, text):
    version = ClientVersion.parse(text)
    with closing(Client(version, lambda host: Core(version, host))) as client:
        mage = replace(login, character="Mariah", create=Profession.MAGE, version=version)
        client.enter(log_in(mage))
        world = client.core.world
        client.act(Speak("hail"))
        assert pump([client], 10, lambda: any(line.text == "hail" for line in world.journal))
        assert pump([client], 10, lambda: "magery" in world.me.skills)
        assert (world.me.name, client.core.codec.malformed) == ("Mariah", 0)
        assert world.me.skills["magery"].base >= 30


def test_what_is_missing_is_named(login):
    with pytest.raises(Refused, match="no character yet"):
        log_in(login)
    log_in(replace(login, character="Dupre", create=Profession.WARRIOR)).close()
    with pytest.raises(Refused, match="no character 'Iolo', only Dupre"):
        log_in(replace(login, character="Iolo"))
    with pytest.raises(Refused, match="wrong password"):
        log_in(replace(login, password="guess"))

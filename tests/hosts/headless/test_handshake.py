from ipaddress import IPv4Address

import pytest

from uoplugin.errors import UserError
from uoplugin.hosts.headless.backoff import LONGEST_WAIT, Backoff
from uoplugin.hosts.headless.errors import Refused, Unavailable
from uoplugin.hosts.headless.handshake import Awaiting, Handshake
from uoplugin.hosts.headless.login import Address, Login
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.protocol import to_shard
from uoplugin.protocol.from_shard import login as answers
from uoplugin.protocol.version import LATEST, ClientVersion

HOME = answers.ListedShard(4, "Home")
TWO_SHARDS = answers.ShardList((HOME, answers.ListedShard(7, "Test Center")))
PUBLIC, OTHER_PUBLIC = "100.1.1.1", "100.2.2.2"  # Only ever compared: nothing here has a socket.


def conversation(*packets, **options):
    """The handshake after these packets, and its answer to the last."""
    login = Login(Address("shard.example", 2593), "ann", "sesame", **options)
    handshake, answer = Handshake(login), None
    for packet in packets:
        answer = handshake.receive(packet.encode(login.version))
    return handshake, answer


def relayed(to="127.0.0.1", key=1):
    return answers.ShardList((HOME,)), answers.Relay(int(IPv4Address(to)), 5003, key)


def characters(*names):
    return *relayed(), answers.CharacterList.of(names, (), 0, LATEST)


@pytest.mark.parametrize(
    ("packets", "error", "words"),
    [
        ([answers.LoginRefused(0)], Refused, "no account ann"),
        ([answers.LoginRefused(1)], Unavailable, "already in use"),
        ([answers.LoginRefused(2)], Refused, "blocked"),
        ([answers.LoginRefused(3)], Refused, "wrong password"),
        ([answers.LoginRefused(4)], Unavailable, "encryption"),
        ([answers.LoginRefused(5)], Unavailable, "full"),
        ([answers.LoginRefused(255)], Unavailable, "code 255"),
        ([answers.ShardList(())], Unavailable, "lists no shard"),
        ([TWO_SHARDS], Refused, "--shard; the login server lists Home, Test Center"),
        (characters("", ""), Refused, "no character yet"),
        (characters("Ed", "", "Al"), Refused, "--character; the account ann has Ed, Al"),
        ([*characters("Ed"), answers.Popup(5)], Unavailable, "still in the world"),
        ([*characters("Ed"), answers.Popup(13)], Unavailable, "full"),
    ],
)
def test_each_refusal_has_its_own_words_and_says_whether_to_try_again(packets, error, words):
    with pytest.raises(error, match=words):
        conversation(*packets)


def test_a_shard_listed_as_full_is_tried_and_blamed_if_that_fails():
    handshake, answer = conversation(answers.ShardList((HOME._replace(percent_full=100),)))
    assert answer == to_shard.ChooseShard(4)
    assert "full" in str(handshake.broken_off("hung up", has_spoken=True))


def test_the_login_lasts_until_all_that_the_shard_sent_with_it_has_come():
    entered = *characters("Ed"), answers.LoginComplete()
    handshake, answer = conversation(*entered)
    assert answer == to_shard.Ping() and handshake.awaiting is not Awaiting.NOTHING
    assert conversation(*entered, answers.Pong(0))[0].awaiting is Awaiting.NOTHING


def test_shards_and_characters_are_chosen_by_name_in_any_case():
    assert conversation(TWO_SHARDS, shard="test center")[1] == to_shard.ChooseShard(7)
    answer = conversation(*characters("Ed", "", "Al"), character=" aL")[1]
    assert (answer.name, answer.slot) == ("Al", 2)


def test_an_unknown_character_is_not_made_and_the_known_ones_are_listed_as_safe_text():
    with pytest.raises(Refused, match=r"no character 'Bo', only Ed,  \[2JAl"):
        conversation(*characters("Ed", "\x1b[2JAl", ""), character="Bo")


def test_a_character_is_made_only_if_it_is_missing_and_there_is_room():
    options = {"character": "Bo", "create": Profession.MAGE}
    assert conversation(*characters("Ed", ""), **options)[1].start.slot == 1
    assert conversation(*characters("", "Bo"), **options)[1].slot == 1
    with pytest.raises(Refused, match="no free slot"):
        conversation(*characters("Ed"), **options)


@pytest.mark.parametrize("profession", Profession)
@pytest.mark.parametrize(("version", "points"), [("7.0.15.1", (80, 100)), ("7.0.16.0", (90, 120))])
def test_a_newcomer_has_the_points_that_its_client_gives(profession, version, points):
    options = {"character": "Bo", "create": profession, "version": ClientVersion.parse(version)}
    made = conversation(*characters(""), **options)[1]
    stats = made.strength + made.dexterity + made.intelligence
    assert (stats, sum(skill.value for skill in made.skills)) == points


@pytest.mark.parametrize(
    ("here", "named", "follow", "goes_to"),
    [
        (PUBLIC, PUBLIC, False, (PUBLIC, 5003)),
        (PUBLIC, OTHER_PUBLIC, False, (PUBLIC, 2593)),
        (PUBLIC, OTHER_PUBLIC, True, (OTHER_PUBLIC, 5003)),
        (PUBLIC, "0.0.0.0", True, (PUBLIC, 2593)),
        (PUBLIC, "127.0.0.1", True, (PUBLIC, 2593)),
        (PUBLIC, "192.168.1.9", True, (PUBLIC, 2593)),
        (PUBLIC, "224.0.0.1", True, (PUBLIC, 2593)),
        ("192.168.1.2", "192.168.1.9", False, ("192.168.1.2", 2593)),
        ("192.168.1.2", "192.168.1.9", True, ("192.168.1.9", 5003)),
        ("192.168.1.2", "127.0.0.1", True, ("192.168.1.2", 2593)),
        ("::1", "127.0.0.1", False, ("::1", 2593)),
    ],
)
def test_the_password_leaves_the_login_host_only_if_allowed(here, named, follow, goes_to):
    handshake, _ = conversation(*relayed(named), follow_relay=follow)
    assert handshake.game_server(Address(here, 2593)) == goes_to


def test_a_failure_after_an_ignored_relay_says_how_to_follow_it():
    handshake, _ = conversation(*relayed(OTHER_PUBLIC))
    handshake.game_server(Address(PUBLIC, 2593))
    message = str(handshake.broken_off("hung up", has_spoken=False))
    assert f"{OTHER_PUBLIC}:5003" in message and "--follow-relay" in message


@pytest.mark.parametrize(
    ("key", "opening"),
    [(0x1234_5678, "12345678"), (0xEF34_5678, "efef345678" + "00000007000000000000006600000003")],
)
def test_a_key_that_looks_like_a_seed_packet_is_sent_in_one(key, opening):
    handshake, _ = conversation(*relayed(key=key))
    assert handshake.greet_game_server().hex().startswith(f"{opening}91{key:08x}")


@pytest.mark.parametrize(
    ("text", "address"),
    [
        (" uo.example.org:5003 ", ("uo.example.org", 5003)),
        ("uo.example.org, 5003", ("uo.example.org", 5003)),
        ("localhost", ("localhost", 2593)),
        ("[::1]:7", ("::1", 7)),
    ],
)
def test_addresses_as_shards_publish_them(text, address):
    assert Address.parse(text) == address


@pytest.mark.parametrize("text", ["", ":1", "host:", "host:0", "host:65536", "ann:sesame@host"])
def test_a_bad_address_is_explained_and_not_repeated(text):
    with pytest.raises(UserError, match="must be HOST:PORT") as caught:
        Address.parse(text)
    assert "sesame" not in str(caught.value)


@pytest.mark.parametrize("password", ["", "s" * 31, "sésame", "ses\0ame"])
def test_a_password_that_would_be_mangled_is_not_sent(password):
    with pytest.raises(UserError, match=r"^the password must be 1 to 30 plain ASCII characters$"):
        Login(Address("host", 1), "ann", password)


def test_the_password_is_not_shown():
    assert "sesame" not in repr(Login(Address("host", 1), "ann", "sesame"))


@pytest.mark.parametrize("name", ["", "X", "R2D2", "A" * 17, "a  b"])
def test_a_name_that_a_shard_would_replace_is_refused(name):
    with pytest.raises(UserError, match="2 to 16 letters"):
        conversation(character=name, create=Profession.MAGE)


def test_waits_double_up_to_a_limit_and_start_again_after_a_connection_that_lasted():
    backoff = Backoff()
    waits = [backoff.wait_after(5) for _ in range(10)]
    limits = [min(2 * 2**n, LONGEST_WAIT) for n in range(10)]
    assert all(limit / 2 <= wait <= limit for wait, limit in zip(waits, limits, strict=True))
    assert len(set(waits[-3:])) == 3
    assert backoff.wait_after(600) <= 2

"""A whole session with no client, through lost connections."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from queue import SimpleQueue
from types import SimpleNamespace

import pytest

from tests.hosts.headless.served import PASSWORD, PATIENCE, wait_for
from uoplugin.home.folders import Home
from uoplugin.hosts.headless.attendant import Attendant
from uoplugin.hosts.headless.backoff import Backoff
from uoplugin.hosts.headless.connection import log_in
from uoplugin.hosts.headless.errors import Refused, Unavailable
from uoplugin.hosts.headless.newcomers import Profession
from uoplugin.hosts.headless.play import Play
from uoplugin.practice.shard import gumps, wounds
from uoplugin.protocol.from_shard.dialogs import TargetRequest

SAYS = "instincts: [{{name: greet, once: true, do: [say: {}]}}]"


@pytest.fixture
def home(tmp_path):
    home = Home(tmp_path)
    home.create()
    for name in "one", "two":
        (home.instincts / f"{name}.yaml").write_text(SAYS.format(name))
    return home


@pytest.fixture
def start(home, cleanup):
    def start(login, reconnect=True, **options):
        lines, typed = [], SimpleQueue()
        play = Play(home, login, lines.append, **options)
        keyboard = SimpleNamespace(
            listen=lambda wake: None, take=lambda: None if typed.empty() else typed.get()
        )
        play.attend = Attendant(play.client, keyboard, login.password).attend
        pool = cleanup.enter_context(ThreadPoolExecutor(1))
        cleanup.callback(play.quit)

        def sees(words, times=1):
            wait_for(lambda: sum(words in line for line in lines) >= times)

        def enter(line):
            typed.put(line)
            play.client.wake()

        ending = pool.submit(play.run, Backoff(0.05) if reconnect else None)
        sees("Stack: ")
        return SimpleNamespace(lines=lines, sees=sees, type=enter, ending=ending, play=play)

    return start


def test_it_plays_from_login_and_heals_a_wound(served, start):
    player = start(served.login(), trace=True)
    served.do(lambda realm, me: wounds.hurt(realm, me, 70))
    player.sees("[step] survive: drink")
    assert served.character().hits > 40


def test_a_saved_stack_takes_effect(served, start, home):
    player = start(served.login(), stack="one")
    player.sees("[speech] Ann: one")
    (home.instincts / "one.yaml").write_text(SAYS.format("anew").replace("greet", "hail"))
    player.sees("[speech] Ann: anew")


def test_after_a_restart_it_plays_on_with_the_stack_that_was_in_force(served, serve, start):
    player = start(served.login(), stack="one")
    player.sees("Ann: one")
    player.type("@stack two")
    player.sees("In force: ")
    served.close()
    player.sees("refused the connection")
    again = serve(port=served.address.port)
    wait_for(lambda: again.character() and again.character().ledger.speech)
    assert again.character().ledger.speech == ["two"]


@pytest.mark.parametrize("while_connected", [True, False])
def test_what_was_stopped_stays_stopped(served, serve, start, home, while_connected):
    home.settings.write_text("autostart: true")
    player = start(served.login())
    if not while_connected:
        served.close()
        player.sees("Not connected")
    player.type("@stop")
    player.sees("Stopped.")
    served.close()
    serve(port=served.address.port)
    player.sees("Stack: ", 2)
    assert not player.play.client.core.playing


def test_a_password_that_has_become_wrong_is_not_tried_again(served, serve, start):
    player = start(served.login())
    changed = serve()
    log_in(changed.login(password="another")).close()
    served.do(lambda realm, me: setattr(served.server, "_accounts", changed.server._accounts))
    served.do(lambda realm, me: me.deliver(b"\xfc"))
    with pytest.raises(Refused, match="wrong password"):
        player.ending.result(PATIENCE)


def test_a_new_character_that_the_shard_renames_is_found_again(served, start):
    accounts = served.server._accounts
    create, names = accounts.create, {"Lord British": "Generic Player"}
    accounts.create = lambda account, choice: create(
        account, replace(choice, name=names[choice.name])
    )
    player = start(served.login(character="Lord British", create=Profession.MAGE))
    player.sees("has named the character Generic Player")
    served.do(lambda realm, me: me.deliver(b"\xfc"), "Generic Player")
    player.sees("as Generic Player")


def test_without_reconnection_a_lost_connection_is_the_end(served, start):
    player = start(served.login(), reconnect=False)
    served.close()
    with pytest.raises(Unavailable, match="hung up"):
        player.ending.result(PATIENCE)


def test_typed_lines_are_said_unless_they_are_commands_too_long_or_the_password(served, start):
    player = start(served.login())
    slips = f"it is {PASSWORD}", f"pw:{PASSWORD}!", f"@{PASSWORD}", PASSWORD.swapcase()
    for line in "@why", "x" * 129, *slips, "hail":
        player.type(line)
    player.sees("[speech] Ann: hail")
    player.sees("128 characters at most")
    assert served.character().ledger.speech == ["hail"]
    assert PASSWORD not in "".join(player.lines)


def test_a_cursor_that_nobody_can_answer_does_not_keep_the_hands(served, start):
    player = start(served.login(), trace=True)
    served.do(lambda realm, me: (me.send(TargetRequest(99, 0)), wounds.hurt(realm, me, 70)))
    player.sees("was cancelled")
    player.sees("[step] survive: drink")


def test_a_window_that_may_be_an_attendance_check_is_shown_and_left_open(served, start):
    player = start(served.login())
    served.do(lambda realm, me: gumps.show(me, 77, "Are you there?"))
    player.sees("[window] Are you there?")
    assert served.character().ledger.gump_answers == []


def test_a_fault_in_the_core_is_told_and_play_goes_on(served, start, monkeypatch):
    player = start(served.login())
    core = player.play.client.core
    monkeypatch.setattr(core, "think", lambda now, **_: 1 / 0)
    player.sees("hit a fault (ZeroDivisionError)")
    monkeypatch.undo()
    player.type("hail")
    player.sees("Ann: hail")

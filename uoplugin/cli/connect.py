"""`uoplugin connect`."""

import gc
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from uoplugin.errors import UserError

if TYPE_CHECKING:
    from uoplugin.home.folders import Home


def connect(
    address: Annotated[str, typer.Argument(metavar="HOST:PORT", help="The login server.")],
    account: Annotated[
        str, typer.Option(help="Its password comes from UOPLUGIN_PASSWORD, or is asked for.")
    ],
    character: Annotated[str, typer.Option(help="Needed if the account has several.")] = "",
    create: Annotated[
        str,
        typer.Option(
            metavar="PROFESSION",
            help="Make the character if it is not there: warrior, mage or blacksmith.",
        ),
    ] = "",
    stack: Annotated[str, typer.Option(help="Play this stack, not that of the settings.")] = "",
    shard: Annotated[str, typer.Option(help="Needed if the login server lists several.")] = "",
    client_version: Annotated[
        str, typer.Option(help="The version to report, such as 5.0.9.1. By default, a recent one.")
    ] = "",
    record: Annotated[Path | None, typer.Option(help="Write a recording to this new file.")] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Print how each step ends.")] = False,
    web: Annotated[
        bool, typer.Option("--web", help="Serve the dashboard and the API, on this computer only.")
    ] = False,
    reconnect: Annotated[bool, typer.Option(help="Log in again after a lost connection.")] = True,
    follow_relay: Annotated[
        bool,
        typer.Option(
            "--follow-relay", help="Let the password go to a game server on another host."
        ),
    ] = False,
) -> None:
    """Play on a shard with no client. Type speech and @ commands; Ctrl-C logs out."""
    from uoplugin.home.folders import Home
    from uoplugin.home.settings import ApiSettings
    from uoplugin.hosts.classicuo.logs import logging_to
    from uoplugin.hosts.core_thread import SWITCH_INTERVAL
    from uoplugin.hosts.headless.attendant import Attendant
    from uoplugin.hosts.headless.backoff import Backoff
    from uoplugin.hosts.headless.login import Address, Login
    from uoplugin.hosts.headless.narration import notice
    from uoplugin.hosts.headless.newcomers import Profession
    from uoplugin.hosts.headless.play import Play
    from uoplugin.hosts.headless.recorder import Recorder
    from uoplugin.hosts.headless.terminal import Keyboard, Screen, on_quit
    from uoplugin.protocol.version import LATEST, ClientVersion
    from uoplugin.web.listening import this_or_any

    server, profession = Address.parse(address), Profession.parse(create) if create else None
    version = ClientVersion.parse(client_version) if client_version else LATEST
    home, keyboard = Home.default(), Keyboard()
    if stack:
        _check_stack_exists(home, stack, character)
    password = keyboard.password(account)
    login = Login(server, account, password, character, profession, shard, version, follow_relay)

    sys.setswitchinterval(SWITCH_INTERVAL)
    with ExitStack() as cleanup:
        screen = cleanup.enter_context(closing(Screen()))
        cleanup.enter_context(logging_to(home))
        tap = None
        if record:
            recorder = Recorder(record, version, lambda text: screen.show(notice(text)))
            tap = recorder.tap
        play = Play(home, login, screen.show, stack=stack, trace=trace, tap=tap)
        if web:
            play.client.plugin.serve(this_or_any(ApiSettings.port))
        if record:
            cleanup.callback(lambda: recorder.close() if play.has_entered else recorder.discard())
        play.attend = Attendant(play.client, keyboard, password).attend
        on_quit(play.quit)
        gc.freeze()  # A full collection over all the modules would hold up a reflex by 20 ms.
        play.run(Backoff() if reconnect else None)


def _check_stack_exists(home: "Home", name: str, character: str) -> None:
    from uoplugin.home.stacks import StackStore

    store = StackStore(home)
    if not any(store.files(name, character)):
        raise UserError(
            f"there is no stack {name!r}; give the name of a file in {home.instincts},"
            f" or of a shipped one. There are: {', '.join(store.names())}"
        )

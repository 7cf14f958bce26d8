"""`uoplugin replay`."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from uoplugin.errors import UserError

if TYPE_CHECKING:
    from uoplugin.hosts.recording import Recording
    from uoplugin.hosts.replay import Replay
    from uoplugin.hosts.screening import Screening
    from uoplugin.rules.stack import Stack

FRAME = 0.02


def replay(
    file: Annotated[
        Path | None, typer.Argument(help="A recording (.jsonl). By default, the home's newest.")
    ] = None,
    stack: Annotated[
        Path | None, typer.Option(help="Also show what this stack, a file or a name, would try.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    web: Annotated[
        bool, typer.Option("--web", help="Play it in the dashboard, at its own pace.")
    ] = False,
    speed: Annotated[
        float, typer.Option(min=0.1, max=100, help="With --web, play so many times as fast.")
    ] = 1,
) -> None:
    """Show what happened in a recording, such as that of your last death."""
    from uoplugin.cli.stack_files import known_verbs
    from uoplugin.home.folders import Home
    from uoplugin.home.settings import ApiSettings, Settings
    from uoplugin.home.settings_file import load_settings
    from uoplugin.hosts.recording import Recording
    from uoplugin.hosts.replay import Replay
    from uoplugin.hosts.screening import screening
    from uoplugin.practice.scenes.files import stack_from

    if web and as_json:
        raise UserError("give --web or --json, not both")
    home = Home.default()
    rules = stack_from(stack, known_verbs(), home.instincts) if stack else None
    recording = Recording(_find(file, home.recordings))
    try:
        settings = load_settings(home)
    except UserError as error:
        typer.echo(f"warning: {error}", err=True)
        settings = Settings()
    if web:
        with screening(recording, rules, home, settings.game_files) as showing:
            _serve(showing, (settings.api or ApiSettings()).port, speed)
    elif as_json:
        _print_json(Replay(recording, rules, settings.game_files))
    else:
        _print_report(Replay(recording, rules, settings.game_files), recording, rules)


def _find(file: Path | None, folder: Path) -> Path:
    if file and (file.name != str(file) or file.exists()):
        return file
    if file and (folder / file).is_file():
        return folder / file
    newest = max(folder.glob("*.jsonl"), key=os.path.getmtime, default=None)
    if file:
        hint = f". The newest there is {newest.name}" if newest else ""
        raise UserError(f"there is no recording {file}, here or in {folder}{hint}")
    if not newest:
        raise UserError(f"there is no recording in {folder} yet. @save makes one, as a death does")
    typer.echo(f"Replaying {newest.name}", err=True)
    return newest


def _print_json(played: "Replay") -> None:
    from uoplugin.hosts.puppet import Sent

    for each in played:
        if isinstance(each, Sent):
            line = {"t": round(each.time, 3), "instinct": each.instinct, "sent": each.packet.hex()}
        else:
            line = {"t": each.recorded.time, "world": each.world}
        print(json.dumps(line))


def _print_report(played: "Replay", recording: "Recording", stack: "Stack | None") -> None:
    from uoplugin.hosts.replay import Checkpoint

    checked, differences = 0, []
    for each in played:
        if isinstance(each, Checkpoint):
            checked += 1
            state = each.recorded.state
            if parts := [key for key in state if state[key] != each.world.get(key)]:
                where = f"{recording.path}:{each.recorded.line}"
                differences.append(f"{where}: the world differs in {', '.join(parts)}")
    if stack or recording.is_attributed:
        then = recording.meta.get("stack")
        heading = f"What happened, with {then}" if then else "What happened"
        for line in played.story.table(heading, f"What {stack.name} would try" if stack else ""):
            print(line)
    for line in differences:
        print(line)
    print(
        f"{played.packets} packets, of which {played.codec.unknown} unknown"
        f" and {played.codec.malformed} malformed."
        f" {checked - len(differences)} of {checked} truth lines agree."
    )
    if differences:
        raise UserError("The world differs from the recording. --json prints it in full.")


def _serve(showing: "Screening", port: int, speed: float) -> None:
    """Until Ctrl-C. It waits for a viewer, so that nobody misses the beginning."""
    from uoplugin.web.listening import this_or_any

    url = showing.session.serve(this_or_any(port)).result()
    print(f"Open {url} in a browser. Enter pauses and plays on; Ctrl-C ends it.", flush=True)
    paused = threading.Event()
    threading.Thread(target=_pause_at_enter, args=(paused,), daemon=True).start()
    last = time.perf_counter()
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(FRAME)
            elapsed, last = time.perf_counter() - last, time.perf_counter()
            is_rolling = showing.session.remote.was_watched and not paused.is_set()
            showing.advance(speed * elapsed * is_rolling)


def _pause_at_enter(paused: threading.Event) -> None:
    # Unbuffered, since Python cannot exit while a thread holds the lock of a buffer.
    while typed := os.read(sys.stdin.fileno(), 1024):
        if b"\n" in typed:
            (paused.clear if paused.is_set() else paused.set)()
            print("Paused." if paused.is_set() else "Playing.", flush=True)

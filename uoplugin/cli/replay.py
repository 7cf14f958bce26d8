"""`uoplugin replay`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from uoplugin.errors import UserError

if TYPE_CHECKING:
    from uoplugin.hosts.replay import Replay


def replay(
    file: Annotated[Path, typer.Argument(help="A recording (.jsonl).")],
    stack: Annotated[
        Path | None, typer.Option(help="Also list what this stack, a file or a name, would send.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """Play a recording through the core, and compare the world with its truth lines."""
    from uoplugin.cli.stack_files import known_verbs
    from uoplugin.home.folders import Home
    from uoplugin.hosts.recording import Recording
    from uoplugin.hosts.replay import Replay
    from uoplugin.practice.scenes.files import stack_from

    rules = stack_from(stack, known_verbs(), Home.default().instincts) if stack else None
    played = Replay(Recording(file), rules)
    if as_json:
        _print_json(played)
    else:
        _print_report(played, file)


def _print_json(played: "Replay") -> None:
    from uoplugin.hosts.replay import Sent

    for each in played:
        if isinstance(each, Sent):
            line = {"t": round(each.time, 3), "instinct": each.instinct, "sent": each.packet.hex()}
        else:
            line = {"t": each.recorded.time, "world": each.world}
        print(json.dumps(line))


def _print_report(played: "Replay", file: Path) -> None:
    from uoplugin.hosts.replay import Sent
    from uoplugin.protocol.codec import Codec

    codec = Codec(played.codec.version)
    checked = wrong = 0
    for each in played:
        if isinstance(each, Sent):
            print(f"{each.time:9.3f}  {each.instinct}: {codec.to_shard(each.packet)!a}")
            continue
        checked += 1
        state = each.recorded.state
        if parts := [key for key in state if state[key] != each.world.get(key)]:
            wrong += 1
            print(f"{file}:{each.recorded.line}: the world differs in {', '.join(parts)}")
    print(
        f"{played.packets} packets, of which {played.codec.unknown} unknown"
        f" and {played.codec.malformed} malformed."
        f" {checked - wrong} of {checked} truth lines agree."
    )
    if wrong:
        raise UserError("The world differs from the recording. --json prints it in full.")

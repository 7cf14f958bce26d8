"""Has a rewrite rehearsed in a process of its own, where it cannot hold up the reflexes."""

import json
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

from uoplugin.errors import UserError
from uoplugin.mind.models.model import Superseded
from uoplugin.mind.trials.trial import Part, Review, Script, Trial
from uoplugin.wording import one_line
from uoplugin.world.snapshot import Snapshot
from uoplugin.world.things import Player

DEADLINE = 60.0
_GLANCE = 0.05
_NICENESS = 5
# Inside the client too, `sys.executable` is Python: the shim starts it under that program name.
_COMMAND = (sys.executable, "-P", "-m", "uoplugin.practice.rehearsal")
# What a Python needs in order to start. Any other variable may hold a key or a password.
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH")


def rehearse(trial: Trial, superseded: threading.Event, deadline: float = DEADLINE) -> Review:
    """Raises `Superseded`, or `UserError` if rehearsal itself is down."""
    return _perform(trial.script(), superseded, deadline)


def check() -> str:
    """Rehearses an empty stack. Raises `UserError` if that fails."""
    nothing = Part("check.yaml", "instincts: []")
    nowhere = Snapshot(Player(1, x=1000, y=1000), (), frozenset(), (), (), None, ())
    _perform(Script(nothing, nothing, nowhere), threading.Event(), DEADLINE)
    return "rewrites are tried on the practice shard first"


def _perform(script: Script, superseded: threading.Event, deadline: float) -> Review:
    process = _start()
    output: SimpleQueue[bytes] = SimpleQueue()
    request = pickle.dumps(script)
    threading.Thread(target=_converse, args=(process, request, output), daemon=True).start()
    try:
        for _ in range(round(deadline / _GLANCE)):
            if superseded.is_set():
                raise Superseded
            with suppress(Empty):
                return _review(output.get(timeout=_GLANCE))
        raise UserError(f"The rehearsal did not end within {deadline:g} s.")
    finally:
        process.kill()
        process.wait()


def _start() -> "subprocess.Popen[bytes]":
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment["PYTHONPATH"] = os.pathsep.join(sys.path)
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
    try:
        process = subprocess.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            creationflags=flags,
        )
    except OSError as error:
        raise UserError(f"Rehearsal cannot start {_COMMAND[0]}: {error.strerror}.") from error
    if sys.platform != "win32":
        with suppress(OSError):
            ours = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, process.pid, ours + _NICENESS)
    return process


def _converse(
    process: "subprocess.Popen[bytes]", request: bytes, output: SimpleQueue[bytes]
) -> None:
    """Its input stays open meanwhile: it quits when that closes, as it does if we die."""
    assert process.stdin and process.stdout
    with suppress(OSError), process.stdin, process.stdout:
        with suppress(OSError):  # It has ended already, and its output says why.
            process.stdin.write(request)
            process.stdin.flush()
        output.put(process.stdout.read())


def _review(output: bytes) -> Review:
    last = output.decode(errors="replace").strip().rpartition("\n")[2]
    try:
        passed, reason, trace, not_judged = json.loads(last)
    except ValueError:
        raise UserError(f"The rehearsal broke down: {one_line(last, 200) or 'no cause'}") from None
    return Review(passed, reason, tuple(trace), tuple(not_judged))

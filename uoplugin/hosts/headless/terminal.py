"""The keyboard and the screen. Each has a thread, so that neither can hold up a reflex."""

import contextlib
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from getpass import getpass
from queue import Empty, Full, Queue
from typing import TextIO

from uoplugin.errors import UserError
from uoplugin.text import blank_controls

PASSWORD_VARIABLE = "UOPLUGIN_PASSWORD"
LONGEST_LINE = 2000
MOST_TYPED, MOST_UNPRINTED = 100, 10_000
FLUSH_PATIENCE = 1.0


class Keyboard:
    def __init__(self) -> None:
        # Not `sys.stdin` itself: Python aborts at exit if a thread is still waiting on that.
        self._file = sys.stdin and os.fdopen(
            sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
        )
        self._lines: Queue[str] = Queue(MOST_TYPED)

    def password(self, account: str) -> str:
        """It is taken out of the environment, where hooks and their programs would find it."""
        if password := os.environ.pop(PASSWORD_VARIABLE, ""):
            return password
        prompt = f"Password for {blank_controls(account)}: "
        if self._file and self._file.isatty():
            with contextlib.suppress(EOFError):
                password = getpass(prompt)
        elif self._file:
            print(prompt, file=sys.stderr, flush=True)
            password = self._file.readline(LONGEST_LINE).rstrip("\n")
        if not password:
            raise UserError(f"no password: type it when asked, or set {PASSWORD_VARIABLE}")
        return password

    def listen(self, wake: Callable[[], None]) -> None:
        if self._file:
            _start("keyboard", lambda: self._read(self._file, wake))

    def take(self) -> str | None:
        """The next line that was typed."""
        try:
            return self._lines.get_nowait()
        except Empty:
            return None

    def _read(self, file: TextIO, wake: Callable[[], None]) -> None:
        with contextlib.suppress(OSError):  # With no keyboard, play goes on.
            while line := file.readline(LONGEST_LINE):
                if line.strip():
                    self._lines.put(line.strip())
                    wake()
                while len(line) == LONGEST_LINE and not line.endswith("\n"):
                    line = file.readline(LONGEST_LINE)  # The rest must not pass for a new line.


class Screen:
    """If nothing reads the output, lines are dropped."""

    def __init__(self) -> None:
        self._lines: Queue[str | None] = Queue(MOST_UNPRINTED)
        self._printer = _start("screen", self._print)

    def show(self, text: str) -> None:
        with contextlib.suppress(Full):
            self._lines.put_nowait(f"{time.strftime('%H:%M:%S')} {text}")

    def close(self) -> None:
        with contextlib.suppress(Full):
            self._lines.put_nowait(None)
        self._printer.join(FLUSH_PATIENCE)

    def _print(self) -> None:
        if not sys.stdout:
            return
        # Not `sys.stdout` itself, for the keyboard's reason.
        with (
            contextlib.suppress(OSError),
            os.fdopen(
                sys.stdout.fileno(), "w", 1, sys.stdout.encoding, "replace", closefd=False
            ) as file,
        ):
            for line in iter(self._lines.get, None):
                file.write(blank_controls(line) + "\n")


def on_quit(quit: Callable[[], None]) -> None:
    """Has it called on Ctrl-C, and on whatever else asks the process to end."""
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: quit())
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, lambda *_: quit())
    else:  # In the background, reading the keyboard would suspend the whole process.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under `nohup`
            signal.signal(signal.SIGHUP, lambda *_: quit())


def _start(name: str, work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name=f"uoplugin {name}", daemon=True)
    thread.start()
    return thread

"""Runs StandIn.cs under Mono, as a ClassicUO with whatever its settings.json lists."""

import functools
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from shim.build import build_declarations, compile_csharp

PATIENCE = 60
"""Only a test that fails waits this long."""


@functools.cache
def _built():
    assert shutil.which("mcs"), "These tests need Mono (on Debian: apt install mono-complete)"
    folder = tempfile.TemporaryDirectory()
    path = Path(folder.name)
    reference = f"-reference:{build_declarations(path)}"
    compile_csharp(path / "ClassicUO.exe", sorted(Path(__file__).parent.glob("*.cs")), reference)
    return folder


def make_client(folder, **settings):
    """A ClassicUO folder with no plugin in it."""
    shutil.copytree(_built().name, folder)
    (folder / "settings.json").write_text(json.dumps({"encryption": 0, "plugins": [], **settings}))
    return folder


@dataclass(frozen=True)
class Event:
    """Of a packet from the shard: `received` or `hidden`. From the client: `passed` or `kept`.
    From the plugin: `sent` and then `flushed`, or `shown`."""

    kind: str
    time: float
    words: list[str]

    @property
    def packet(self):
        return bytes.fromhex(self.words[0])

    @property
    def text(self):
        """Of a system message."""
        return self.packet[48:-2].decode("utf-16-be") if self.packet[0] == 0xAE else ""


class StandIn:
    def __init__(self, folder, *options, env=None, mono="mono"):
        self.folder = folder
        self.events = []
        self._seen = 0
        self._ended = False
        self._changed = threading.Condition()
        self._errors = folder / "stderr.txt"
        with self._errors.open("w") as errors:
            self._process = subprocess.Popen(
                [mono, "ClassicUO.exe", *options],
                cwd=folder,
                env={**os.environ, **(env or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def pid(self):
        return self._process.pid

    def do(self, *commands):
        """All in one frame."""
        self._process.stdin.write(";".join(commands) + "\n")
        self._process.stdin.flush()

    def receive(self, *packets):
        self.do(*(f"in {packet.hex()}" for packet in packets))

    def send(self, *packets):
        self.do(*(f"out {packet.hex()}" for packet in packets))

    def expect(self, kind, test=lambda event: True, patience=PATIENCE):
        """The next such event after the last one that was expected."""
        deadline = time.monotonic() + patience
        with self._changed:
            while True:
                for event in self.events[self._seen :]:
                    self._seen += 1
                    if event.kind == kind and test(event):
                        return event
                waited = not self._ended and self._changed.wait(deadline - time.monotonic())
                assert waited, f"no such {kind} event; {self._story()}"

    def forget(self):
        """Drops the events that `expect` has passed."""
        with self._changed:
            del self.events[: self._seen]
            self._seen = 0

    def expect_text(self, words):
        return self.expect("shown", lambda event: words in event.text).text

    def settle(self):
        """Returns once all commands so far are obeyed, and a tick has followed them."""
        self.do("mark")
        self.expect("mark")

    def packets(self, kind):
        return [event.packet for event in self.events if event.kind == kind]

    def frames(self):
        """Seconds spent in the plugin during each frame since this was last called."""
        self.do("frames")
        return [int(word) / 1e9 for word in self.expect("frames").words]

    def assemblies(self):
        """The paths of all that are loaded, in one string."""
        self.do("assemblies")
        return " ".join(self.expect("assemblies").words)

    def close(self):
        """Closes the client as a player would, and returns how long the process took to end."""
        start = time.monotonic()
        self.do("close")
        code = self._process.wait(PATIENCE)
        took = time.monotonic() - start
        assert code == 0, self._story()
        assert (self.folder / "client unloaded").exists()
        assert (self.folder / "exit handler ran").exists()
        return took

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._reader.join()
        self._process.communicate()

    def _read(self):
        for line in self._process.stdout:
            kind, moment, *words = line.split()
            with self._changed:
                self.events.append(Event(kind, float(moment), words))
                self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def _story(self):
        shown = [event.text for event in self.events if event.kind == "shown"]
        sent = [packet.hex() for packet in self.packets("sent")]
        return f"shown: {shown[-10:]}; sent: {sent[-10:]}; stderr: {self._errors.read_text()}"

"""The player's own stacks, as an editor needs them."""

import hashlib
import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from yaml.reader import Reader, ReaderError

from uoplugin.errors import UserError
from uoplugin.home.files import staged
from uoplugin.home.names import is_a_device, stack_files, stack_key
from uoplugin.mind.memory.folder import turn_to_write
from uoplugin.mind.surroundings import Surroundings
from uoplugin.remote.errors import Conflict, NotFound
from uoplugin.rules.document import MAX_BYTES, read_source
from uoplugin.rules.parse import parse_stack
from uoplugin.rules.problems import Problem, StackError, Unknown, quote

_NEW_NAME = re.compile(r"\w([\w' -]{0,58}\w)?")


@dataclass(frozen=True, slots=True)
class StackFile:
    name: str
    file: str
    text: str
    revision: str
    """A save must quote it."""
    shipped: bool
    """If so, a save makes a file of that name in the home, which takes its place."""


class Stacks:
    """Any thread but the core's may use it. Every method reads the disk."""

    def __init__(self, around: Surroundings) -> None:
        self._around = around
        self._parsing = threading.RLock()
        """One text at a time, since each busy thread is one more that a reflex may wait for."""
        self._listed: tuple[object, tuple[str, ...]] = None, ()

    def names(self) -> tuple[str, ...]:
        """The store parses each file to list it, so it is asked only after a save."""
        try:
            paths = stack_files(self._around.home.instincts).values()
            saves = [(path, path.stat().st_mtime_ns) for path in paths]
        except OSError:  # An editor has just moved one.
            return self._listed[1]
        if saves != self._listed[0]:
            self._listed = saves, tuple(self._around.store.names())
        return self._listed[1]

    def revision(self, name: str) -> str | None:
        """None if there is no such file, or it cannot be read."""
        with suppress(UserError):
            return _revision(read_source(path)) if (path := self._path(name)) else None
        return None

    def read(self, name: str) -> StackFile:
        if not (path := self._path(name)):
            raise NotFound(str(Unknown("stack", name, self.names())))
        data = read_source(path)
        if (text := _decoded(data)) is None or len(data) > MAX_BYTES:
            raise StackError(self.check(name, data))
        text, shipped = text.replace("\r\n", "\n"), path.parent != self._around.home.instincts
        return StackFile(stack_key(name), path.name, text, _revision(data), shipped)

    def check(self, name: str, text: str | bytes) -> tuple[Problem, ...]:
        around, file = self._around, self._target(name).name
        try:
            with self._parsing:
                parse_stack(text, file, around.verbs, around.store.includes)
        except StackError as error:
            return error.problems
        return ()

    def save(self, name: str, text: str, revision: str | None) -> StackFile:
        """Only a stack with no mistakes, and only over `revision`, which is None for a new one."""
        with self._parsing:
            path, target = self._path(name), self._target(name)
            text = text.replace("\r\n", "\n")
            is_crlf = path and "\r\n" in (_decoded(read_source(path)) or "")
            data = (text.replace("\n", "\r\n") if is_crlf else text).encode()
            if problems := self.check(name, data):
                raise StackError(problems)
            history = self._around.home.history  # Its lock is out of the player's sight.
            try:
                with staged(target.resolve(), data) as temporary, turn_to_write(history):
                    self._check_unchanged(name, revision)
                    temporary.replace(target.resolve())
            except OSError as error:
                raise Conflict(f"Cannot write {target}: {error.strerror}") from error
        self._around.reload()
        return StackFile(stack_key(name), target.name, text, _revision(data), shipped=False)

    def _check_unchanged(self, name: str, revision: str | None) -> None:
        path = self._path(name)
        if revision == (_revision(read_source(path)) if path else None):
            return
        if revision is None:
            raise Conflict(f"There is already a stack {quote(name)}. Give its `revision`.")
        raise Conflict(f"{quote(name)} was changed elsewhere since it was read. Nothing is saved.")

    def _path(self, name: str) -> Path | None:
        return self._around.store.includes.path(name)

    def _target(self, name: str) -> Path:
        folder, path = self._around.home.instincts, self._path(name)
        if not path and (is_a_device(key := stack_key(name)) or not _NEW_NAME.fullmatch(key)):
            raise UserError(
                f"A stack cannot be named {quote(name)}. Use up to 60 letters, digits and hyphens."
            )
        return folder / (path.name if path else f"{stack_key(name)}.yaml")


def _decoded(data: bytes) -> str | None:
    """Unlike the parser, it tidies nothing."""
    try:
        text: str = Reader(data).prefix(len(data))
    except ReaderError:
        return None
    return text.removesuffix("\0").removeprefix("\ufeff")


def _revision(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]

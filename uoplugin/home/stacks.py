"""Finds the stack in force, and stores the mind's rewrites.

The mind never writes the player's file. It writes the character's copy, `NAME.CHARACTER.yaml`,
and whichever of the two was saved last is in force. A rewrite counts as saved when it began: its
origin is recorded, and it is in force only while the player's file is still that one. So the
player wins any race with it, however narrow, and whatever the file system's clock says.
"""

import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import filterfalse
from pathlib import Path
from urllib.parse import unquote

from uoplugin.errors import UserError
from uoplugin.extensions.shipped import shipped_folder
from uoplugin.home.authorship import attribute, check_permissions
from uoplugin.home.files import Save, staged, write_atomically
from uoplugin.home.folders import Home
from uoplugin.home.history import History, is_by_hand
from uoplugin.home.includes import Includes
from uoplugin.home.names import copy_stem, file_key, misnamed, players_files, stack_files, stack_key
from uoplugin.rules.document import read_document, read_source
from uoplugin.rules.edits import remove
from uoplugin.rules.parse import is_shared_file, parse_stack
from uoplugin.rules.problems import Problems, StackError, Unknown, quote
from uoplugin.rules.stack import Instinct, Stack
from uoplugin.rules.terms import Permission
from uoplugin.rules.verb import Verb

Verbs = Mapping[str, Verb]


class StaleRewrite(UserError):
    def __init__(self) -> None:
        super().__init__("The player has saved the stack since this rewrite began; theirs stays.")


@dataclass(frozen=True)
class Draft:
    """Where a rewrite starts from."""

    name: str
    character: str
    text: str
    players: Save | None
    copy: Save | None
    is_of_copy: bool
    """Whether the copy is in force, and not the player's file."""


class StackStore:
    """Any thread may use it. Every method reads the disk, and may raise a `UserError`."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.includes = Includes(home.instincts)
        self._writing = threading.Lock()
        self._parsed: dict[Path, tuple[tuple[object, ...], Stack]] = {}

    def names(self) -> list[str]:
        """Not those of the files that are only for including."""
        return sorted(name for name, path in self._players_files().items() if _is_stack(path))

    def characters(self, name: str) -> list[str]:
        """Those that have a copy of this stack."""
        stems = (path.stem.partition(".") for path in stack_files(self._home.instincts).values())
        return sorted(
            unquote(who) for own, _, who in stems if who and stack_key(own) == stack_key(name)
        )

    def files(self, name: str, character: str) -> tuple[Path | None, Path | None]:
        """The player's file, from the home or else shipped, and the character's copy."""
        copy = stack_files(self._home.instincts).get(file_key(copy_stem(name, character)))
        return self._players_files().get(stack_key(name)), copy

    def load(self, name: str, character: str, verbs: Verbs) -> Stack:
        players, copy = self._read(name, character)
        newest = self._newest(name, character, players, copy)
        stack = self._parse(newest.path, newest.data, verbs)
        if newest is players:
            return stack
        try:
            own = self._parse(players.path, players.data, verbs) if players else None
        except StackError:
            own = None
        return attribute(stack, own)

    def remember(self, name: str, stack: Stack) -> None:
        """Keeps a player's own file that loaded, and what it includes, for `last_good`."""
        own = self._players_files().get(stack_key(name))
        if not own or own.name != stack.file:
            return
        kept = self._last_good_file(name)
        files = {kept.with_suffix("") / file: data for file, data in stack.included.items()}
        with suppress(OSError):  # A read-only home still plays.
            for path, data in (files | {kept: stack.text.encode()}).items():
                if not (path.exists() and path.read_bytes() == data):
                    write_atomically(path, data)

    def note_order(self, name: str, character: str) -> None:
        """So that the next save of either file counts as the later, whatever the clock says."""
        with suppress(OSError, UserError):
            players, copy = self._read(name, character)
            if players and copy:
                self._history(name, character).record_order(copy, players)

    def last_good(self, name: str, verbs: Verbs, *, in_part: bool = False) -> Stack | None:
        """For when `load` fails and nothing is playing: the player's file, now or as it was.

        `in_part` leaves out the instincts that do not load.
        """
        if own := self._players_files().get(stack_key(name)):
            kept = self._last_good_file(name)
            for path, includes in ((own, self.includes), (kept, Includes(kept.with_suffix("")))):
                with suppress(UserError):
                    source = read_source(path)
                    return parse_stack(source, own.name, verbs, includes, in_part=in_part)
        return None

    def begin_rewrite(self, name: str, character: str) -> Draft:
        players, copy = self._read(name, character)
        newest = self._newest(name, character, players, copy)
        text = read_document(newest.data, Problems(newest.path.name)).text
        return Draft(name, character, text, players, copy, newest is copy)

    def check_rewrite(
        self, draft: Draft, text: str, verbs: Verbs, allow: Collection[Permission]
    ) -> Stack:
        """The stack that `commit_rewrite` would put in force. It writes nothing."""
        self._check_fresh(draft)
        data = text.encode(errors="surrogatepass")
        stack = self._as_copy(draft, data, self._own(draft, verbs), verbs)
        check_permissions(stack, allow)
        return stack

    def commit_rewrite(
        self,
        draft: Draft,
        text: str,
        verbs: Verbs,
        allow: Collection[Permission],
        *,
        amends: bool = False,
    ) -> Stack:
        """Checks the text and makes it the character's copy. The watcher puts it in force.

        If it only `amends` the model's last rewrite, `undo` takes the two as one.
        """
        stack = self.check_rewrite(draft, text, verbs, allow)
        with self._changing(draft) as history:
            way_back = history.way_back() if draft.is_of_copy else []
            kept = self._replace_copy(draft, text.encode())
            if kept and draft.is_of_copy and (is_by_hand(kept) or not amends):
                way_back.append(kept)
            history.record_way_back(way_back)
            history.prune()
        return stack

    def strike_out(self, draft: Draft, instinct: Instinct, verbs: Verbs) -> None:
        """Takes it out of the model's earlier versions, so that `undo` does not bring it back."""
        with self._changing(draft) as history:
            for version in filterfalse(is_by_hand, history.way_back()):
                with suppress(UserError):  # `undo` passes over one that no longer loads.
                    earlier = self._as_copy(draft, read_source(version), None, verbs)
                    if any(each.fingerprint == instinct.fingerprint for each in earlier.instincts):
                        write_atomically(version, remove(earlier.text, instinct.name).encode())

    def undo(self, name: str, character: str, verbs: Verbs, only: str | None = None) -> str:
        """Goes back one rewrite, and says so. With `only`, the copy must still have that text."""
        draft = self.begin_rewrite(name, character)
        if only is not None and not (draft.is_of_copy and draft.text == only):
            raise StaleRewrite
        if not draft.is_of_copy:
            raise UserError("There is no rewrite to undo: your own file is in force.")
        own, remarks = self._own(draft, verbs), []
        with self._changing(draft) as history:
            way_back = history.way_back()
            while way_back and (problem := self._unfitness(draft, way_back[-1], own, verbs)):
                remarks = [f"It passed over {way_back.pop().name}, which no longer fits: {problem}"]
            earlier = way_back.pop() if way_back else None
            if not earlier and not own:
                raise UserError("There is nothing to go back to: this stack has no other file.")
            kept = self._replace_copy(draft, read_source(earlier) if earlier else None)
            history.record_way_back(way_back)
            if earlier:
                history.discard(earlier)  # It is the copy again.
        assert kept
        undone = "The copy, with your edit," if is_by_hand(kept) else "The rewrite"
        back = "the version before it" if earlier else "your own file"
        where = kept.relative_to(self._home.path)
        return " ".join([f"{undone} is put away as {where}. Back to {back}.", *remarks])

    def _unfitness(self, draft: Draft, version: Path, own: Stack | None, verbs: Verbs) -> str:
        """The pins, the verbs or an included file may have changed since it was in force."""
        try:
            self._as_copy(draft, read_source(version), own, verbs)
        except StackError as error:
            return str(error.problems[0])
        return ""

    def _as_copy(self, draft: Draft, data: bytes, own: Stack | None, verbs: Verbs) -> Stack:
        return attribute(self._parse(self._target(draft), data, verbs), own)

    def _target(self, draft: Draft) -> Path:
        stem = copy_stem(draft.name, draft.character)
        return draft.copy.path if draft.copy else self._home.instincts / f"{stem}.yaml"

    @contextmanager
    def _changing(self, draft: Draft) -> Iterator[History]:
        history = self._history(draft.name, draft.character)
        try:
            with self._writing:
                history.check_versions()
                yield history
        except OSError as error:
            raise UserError(f"Cannot write {self._target(draft)}: {error.strerror}") from error

    def _replace_copy(self, draft: Draft, data: bytes | None) -> Path | None:
        """None takes the copy away. Gives the place in the history where the old one went."""
        history, target = self._history(draft.name, draft.character), self._target(draft)
        with nullcontext() if data is None else staged(target, data) as temporary:
            self._check_fresh(draft)
            kept = history.keep(draft.copy) if draft.copy else None
            try:
                if temporary:
                    history.record_origin(Save.read(temporary), draft.players)
                self._check_fresh(draft)
                if temporary:
                    temporary.replace(target)
                else:
                    target.unlink()
            except (UserError, OSError):
                if kept:
                    kept.unlink()
                raise
        if kept and draft.copy and read_source(kept) != draft.copy.data:
            kept.replace(target)  # The player wrote to the copy just as it was replaced.
            raise StaleRewrite
        return kept

    def _own(self, draft: Draft, verbs: Verbs) -> Stack | None:
        players = draft.players
        try:
            return self._parse(players.path, players.data, verbs) if players else None
        except StackError as error:
            raise UserError(
                f"No rewrite is taken until the player mends their own file: {error.problems[0]}"
            ) from error

    def _parse(self, path: Path, data: bytes, verbs: Verbs) -> Stack:
        """A rewrite is checked, saved and loaded, each time beside the player's file."""
        # A script that another names may have been missing.
        inputs = data, dict(verbs), set(self.includes.scripts.files())
        known = self._parsed.get(path)
        if known and known[0] == inputs and self.includes.are_unchanged(known[1].included):
            return known[1]
        stack = parse_stack(data, path.name, verbs, self.includes)
        self._parsed[path] = inputs, stack
        return stack

    def _check_fresh(self, draft: Draft) -> None:
        if self._read(draft.name, draft.character) != (draft.players, draft.copy):
            raise StaleRewrite

    def _read(self, name: str, character: str) -> tuple[Save | None, Save | None]:
        players, copy = self.files(name, character)
        try:
            return Save.read(players) if players else None, Save.read(copy) if copy else None
        except OSError as error:
            raise UserError(f"{error.filename}: cannot be read: {error.strerror}") from error

    def _newest(self, name: str, character: str, players: Save | None, copy: Save | None) -> Save:
        if players and copy:
            return copy if self._history(name, character).is_later(copy, players) else players
        if only := players or copy:
            return only
        if cause := misnamed(self._home.instincts, name):
            raise UserError(f"unknown stack {quote(name)}: {cause}")
        raise UserError(str(Unknown("stack", name, self.names())))

    def _players_files(self) -> dict[str, Path]:
        return players_files(self._home.instincts, shipped_folder("instincts"))

    def _history(self, name: str, character: str) -> History:
        return History(self._home.history / file_key(copy_stem(name, character)))

    def _last_good_file(self, name: str) -> Path:
        return self._home.history / f"{stack_key(name)}.last-good.yaml"


def _is_stack(path: Path) -> bool:
    try:
        return not is_shared_file(read_source(path))
    except UserError:
        return True  # Loading it will say what is wrong.

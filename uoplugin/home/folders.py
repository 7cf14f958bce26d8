"""The home: the folder that holds a user's settings, stacks, verbs and hooks."""

import os
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from uoplugin.errors import UserError
from uoplugin.home.files import write_unless_there


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def default(cls) -> "Home":
        chosen = os.environ.get("UOPLUGIN_HOME")
        folder = chosen or platformdirs.user_config_dir("uoplugin", appauthor=False)
        return cls(Path(folder).expanduser().absolute())

    @property
    def settings(self) -> Path:
        return self.path / "settings.yaml"

    @property
    def behaviors(self) -> Path:
        return self.path / "behaviors"

    @property
    def instincts(self) -> Path:
        return self.path / "instincts"

    @property
    def scripts(self) -> Path:
        return self.path / "scripts"

    @property
    def hooks(self) -> Path:
        return self.path / "hooks"

    @property
    def history(self) -> Path:
        return self.path / "history"

    @property
    def places(self) -> Path:
        return self.path / "places"

    @property
    def personas(self) -> Path:
        return self.path / "personas"

    @property
    def lines(self) -> Path:
        return self.path / "lines.yaml"

    @property
    def lore(self) -> Path:
        return self.path / "lore"

    @property
    def lives(self) -> Path:
        return self.path / "lives"

    @property
    def variables(self) -> Path:
        return self.path / "variables"

    @property
    def scenes(self) -> Path:
        return self.path / "scenes"

    @property
    def tasks(self) -> Path:
        return self.path / "tasks"

    @property
    def notebooks(self) -> Path:
        return self.path / "notebooks"

    @property
    def skills(self) -> Path:
        return self.path / "skills"

    @property
    def recordings(self) -> Path:
        return self.path / "recordings"

    @property
    def servers(self) -> Path:
        return self.path / "servers"

    @property
    def identity_file(self) -> Path:
        return self.path / ".identity"

    def identity(self) -> bytes:
        """No edit changes it. That of a rebuilt home begins with that of the deleted one."""
        try:
            return self.identity_file.read_bytes().partition(b"\n")[0]
        except OSError:
            return b""

    def is_gone(self) -> bool:
        """Or emptied, as by `rm -r *`, which spares the identity."""
        if os.path.lexists(self.settings):
            return False
        return not (self.identity() and any(map(os.path.lexists, self._players_folders)))

    def was_deleted(self, earlier: bytes) -> bool:
        """Whether the home of that identity has gone, and no other has been put in its place."""
        if not earlier:
            return False
        identity = self.identity()
        return self.is_gone() if identity in (b"", earlier) else identity.startswith(earlier)

    def create(self) -> None:
        """Adds whatever is missing, and overwrites nothing."""
        try:
            for folder in (*self._players_folders, self.places):
                folder.mkdir(parents=True, exist_ok=True)
            if not os.path.lexists(self.settings):
                shipped = Path(__file__).with_name("settings.yaml")
                write_unless_there(self.settings, shipped.read_bytes())
        except OSError as error:
            raise UserError(
                f"Cannot set up the home at {self.path}: {error.strerror}. "
                "Make it writable, or set UOPLUGIN_HOME to another folder."
            ) from error
        if not self.identity():
            # Of two clients that append at once, the first has named it.
            with suppress(OSError), self.identity_file.open("ab") as file:
                file.write(f"{uuid.uuid4().hex}\n".encode())

    @property
    def _players_folders(self) -> tuple[Path, ...]:
        """Not `places`, which a character in play may make again at any moment."""
        return self.behaviors, self.instincts, self.scripts, self.hooks

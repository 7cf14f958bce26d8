"""The home: the folder that holds a user's settings, stacks, verbs and hooks."""

import os
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from uoplugin.errors import UserError

_IDENTITY = ".identity"
_IDENTITY_LENGTH = 32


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

    def identity(self) -> bytes:
        """It changes when the whole home is deleted or replaced, as it does at no edit."""
        try:
            return (self.path / _IDENTITY).read_bytes()[:_IDENTITY_LENGTH]
        except OSError:
            return b""

    def create(self) -> None:
        """Adds whatever is missing, and overwrites nothing."""
        try:
            for folder in (self.behaviors, self.instincts, self.scripts, self.hooks, self.places):
                folder.mkdir(parents=True, exist_ok=True)
            if not self.settings.exists():
                self.settings.write_bytes(Path(__file__).with_name("settings.yaml").read_bytes())
        except OSError as error:
            raise UserError(
                f"Cannot set up the home at {self.path}: {error.strerror}. "
                "Make it writable, or set UOPLUGIN_HOME to another folder."
            ) from error
        if not self.identity():
            # Of two clients that append at once, the first has named it.
            with suppress(OSError), (self.path / _IDENTITY).open("a") as file:
                file.write(uuid.uuid4().hex)

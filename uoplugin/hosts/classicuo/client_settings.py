"""ClassicUO's own settings.json."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from uoplugin.errors import UserError
from uoplugin.home.files import staged

FILE_NAME = "settings.json"
DEFAULT_PLUGIN = "./Assistant/Razor.dll"
"""What the client loads when its settings list no plugins."""

_LONE_BACKSLASH = re.compile(r"(?<!\\)\\(?!\\)")


class ClientSettings:
    def __init__(self, client: Path) -> None:
        """Reads the file, if there is one. Raises `UserError` if it cannot be kept whole."""
        self._client = client
        self._path = (client / FILE_NAME).resolve()
        self._values = _read(self._path) if self._path.exists() else {}

    @property
    def plugins(self) -> list[str]:
        if "plugins" not in self._values and self.locate(DEFAULT_PLUGIN).exists():
            return [DEFAULT_PLUGIN]
        return self._values.get("plugins") or []

    def locate(self, entry: str) -> Path:
        """The file that an entry of `plugins` names."""
        return (self._client / "Data" / "Plugins" / entry.replace("\\", "/")).resolve()

    def save_plugins(self, plugins: list[str]) -> None:
        if plugins == self.plugins:
            return
        self._values["plugins"] = plugins
        # The client does not understand \u escapes.
        text = json.dumps(self._values, indent=2, ensure_ascii=False)
        with staged(self._path, text.encode(errors="backslashreplace")) as temporary:
            if self._path.exists():
                shutil.copymode(self._path, temporary)  # It may hold the password.
            temporary.replace(self._path)


def encryption_is_off(client: Path, settings_option: str | None, option: str | None) -> bool:
    """Whether that is certain, given the client's `-settings` and `-encryption` options."""
    if option is not None:
        return option == "0"
    try:
        return bool(_read(client / (settings_option or FILE_NAME)).get("encryption", 0) == 0)
    except (OSError, UserError):
        return False


def _read(path: Path) -> dict[str, Any]:
    data = path.read_bytes()
    try:
        values = _parse(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8. Save it as UTF-8, then try again.") from error
    except json.JSONDecodeError as error:
        raise UserError(
            f"{path}:{error.lineno}: this is not valid JSON ({error.msg}), so it was left as it "
            "is. Mend it, then try again."
        ) from error
    except (RecursionError, ValueError) as error:
        raise UserError(f"{path} nests too deeply, or a number in it is too long.") from error
    if not isinstance(values, dict):
        raise UserError(f"{path} should hold settings between {{ and }}. Mend it, then try again.")
    plugins = values.get("plugins") or []
    if not isinstance(plugins, list) or not all(isinstance(entry, str) for entry in plugins):
        raise UserError(f'{path}: "plugins" should be a list of paths. Mend it, then try again.')
    return values


def _parse(text: str) -> Any:
    """The client takes a lone backslash literally, so `"C:\\UO"` needs no escape."""
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        return json.loads(_LONE_BACKSLASH.sub(r"\\\\", text))

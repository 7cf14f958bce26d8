"""The plugins that race: how each gets into a client's folder, and what goes on around it."""

import contextlib
import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.race import rules
from benchmarks.race.traffic import Entry
from tests.hosts.classicuo.stand_in import StandIn


@dataclass
class Contestant:
    name: str
    options: tuple[str, ...] = ()
    """For the stand-in client."""
    login_after: float = 0
    """Seconds that it needs between loading and a login."""
    start: str = ""
    """What the player says to start its script."""
    greeting: str = ""
    """Words that it shows once it plays."""

    def install(self, client: Path, cleanup: contextlib.ExitStack) -> None:
        raise NotImplementedError

    def bustle(self, client: StandIn) -> contextlib.AbstractContextManager[object]:
        """What else it has to serve during the fights."""
        return contextlib.nullcontext()

    def orders(self, seconds: float) -> list[Entry]:
        """What the player says during a fight."""
        return []


@dataclass(kw_only=True)
class Foreign(Contestant):
    """Any plugin. It runs from a copy of its folder, with the cuoapi.dll that is there."""

    dll: Path
    options: tuple[str, ...] = ("-lenient",)
    login_after: float = 8
    files: dict[str, str] = field(default_factory=dict)
    """Text to write into the copy."""

    def install(self, client: Path, cleanup: contextlib.ExitStack) -> None:
        copy = Path(shutil.copytree(self.dll.parent, client / "Data" / "Plugins" / "plugin"))
        for name, text in self.files.items():
            (copy / name).parent.mkdir(exist_ok=True)
            (copy / name).write_text(text)
        with contextlib.suppress(FileNotFoundError):
            shutil.copy(copy / "cuoapi.dll", client)
        listed = {"encryption": 0, "plugins": [f"plugin/{self.dll.name}"]}
        (client / "settings.json").write_text(json.dumps(listed))


def razor(dll: Path, *, delay: bool) -> Foreign:
    setting = f'<property name="DefaultScriptDelay" type="System.Boolean">{delay}</property>'
    files = {
        "Scripts/race.razor": rules.razor_script(),
        "Profiles/default.xml": f"<profile>{setting}</profile>",
    }
    name = "Razor" if delay else "Razor, no delay"
    return Foreign(name, dll=dll, start=">script race", files=files)

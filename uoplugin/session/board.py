"""Which parts are up and which are down. The player hears of each trouble once."""

from collections.abc import Callable

from uoplugin.remote.finding import Finding

MOST_LINES = 4


class Board:
    """For the core's thread."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._heard = False
        self._parts: dict[str, tuple[Finding, ...]] = {}

    @property
    def findings(self) -> list[Finding]:
        return [finding for findings in self._parts.values() for finding in findings]

    def report(self, *findings: Finding) -> None:
        """Replaces all that was known of one part."""
        part = findings[0].part
        known, self._parts[part] = self._parts.get(part, ()), findings
        if not self._heard:
            return
        for finding in findings:
            if not finding.ok and finding not in known:
                self.tell_lines(finding.text)
        if all(each.ok for each in findings) and not all(each.ok for each in known):
            self._tell(f"Mended: {part}.")

    def drop(self, part: str) -> None:
        self._parts.pop(part, None)

    def hush(self) -> None:
        self._heard = False

    def speak_up(self) -> None:
        """Tells the troubles so far, and from now on each new one."""
        self._heard = True
        for part in self._parts:
            self.repeat(part)

    def repeat(self, part: str) -> None:
        """Tells again what is wrong with one part, if anything is."""
        for finding in self._parts.get(part, ()):
            if not finding.ok:
                self.tell_lines(finding.text)

    def tell_lines(self, text: str) -> None:
        """The last line is always kept, since it says what happens now."""
        lines = text.splitlines()
        if len(lines) > MOST_LINES + 1:
            lines[MOST_LINES - 1 : -1] = [f"...and {len(lines) - MOST_LINES} more."]
        for line in lines:
            self._tell(line)

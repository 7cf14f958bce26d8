"""Which parts are up and which are down. The player hears of each trouble once."""

from collections.abc import Callable

from uoplugin.session.checks import Finding

MOST_LINES = 4


class Board:
    """For the core's thread."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._parts: dict[str, tuple[Finding, ...]] = {}

    @property
    def findings(self) -> list[Finding]:
        return [finding for findings in self._parts.values() for finding in findings]

    def report(self, *findings: Finding) -> None:
        """Replaces all that was known of one part."""
        part = findings[0].part
        known, self._parts[part] = self._parts.get(part, ()), findings
        for finding in findings:
            if not finding.ok and finding not in known:
                self.tell_lines(finding.text)

    def repeat_troubles(self) -> None:
        """What went wrong before login was told to nobody."""
        for finding in self.findings:
            if not finding.ok:
                self.tell_lines(finding.text)

    def tell_lines(self, text: str) -> None:
        """The last line is always kept, since it says what happens now."""
        lines = text.splitlines()
        if len(lines) > MOST_LINES + 1:
            lines[MOST_LINES - 1 : -1] = [f"...and {len(lines) - MOST_LINES} more."]
        for line in lines:
            self._tell(line)

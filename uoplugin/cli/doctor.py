"""`uoplugin doctor`."""

from uoplugin.errors import UserError


def doctor() -> None:
    """Try everything that the plugin depends on, and say how to mend what fails."""
    from rich.console import Console
    from rich.text import Text

    from uoplugin.cli.examination import examine
    from uoplugin.home.folders import Home

    console = Console(soft_wrap=True)
    down: dict[str, None] = {}
    for finding in examine(Home.default()):
        mark = ("ok    ", "green") if finding.ok else ("DOWN  ", "bold red")
        text = finding.text.replace("\n", "\n      ")
        console.print(Text.assemble(mark, (f"{finding.part}: ", "bold"), text))
        if not finding.ok:
            down[finding.part] = None
    if down:
        raise UserError(f"To mend: {', '.join(down)}.")

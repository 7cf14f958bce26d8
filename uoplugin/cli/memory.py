"""`uoplugin memory`."""

from typing import Annotated

import typer

from uoplugin.errors import UserError

memory = typer.Typer(no_args_is_help=True, help="See and erase what characters keep about people.")

Of = Annotated[
    str,
    typer.Option(
        metavar="WHOSE",
        help="A character's name, a town's YAML file or a memory file.",
        show_default="all of the home's characters",
    ),
]
Name = Annotated[list[str], typer.Argument(metavar="NAME", help="A name, or a serial: 0x1A2B.")]


@memory.command("list")
def list_(of: Of = "") -> None:
    """List the people who are remembered."""
    from uoplugin.cli.memory_files import MemoryFiles

    if not MemoryFiles.of(of).print_each(lambda society: society.dossiers.people().result()):
        typer.echo("Nobody is remembered yet.")


@memory.command()
def show(name: Name, of: Of = "") -> None:
    """Show all that is kept about someone."""
    from uoplugin.cli.memory_files import MemoryFiles

    whom = " ".join(name)
    if not MemoryFiles.of(of).print_each(lambda society: society.dossiers.show(whom).result()):
        raise _nothing_about(whom)


@memory.command()
def search(words: list[str], of: Of = "") -> None:
    """Find the lore that best matches the words, and the memories that hold them."""
    from uoplugin.cli.memory_files import MemoryFiles

    files, question = MemoryFiles.of(of), " ".join(words)
    passages, troubles = files.search_lore(question)
    for passage in passages:
        typer.echo(f"Lore: {passage}")
    is_kept = files.print_each(lambda society: society.dossiers.search(question).result())
    if troubles:
        raise UserError("\n".join(troubles))
    if not (passages or is_kept):
        typer.echo("Nothing matches.")


@memory.command()
def forget(name: Name, of: Of = "") -> None:
    """Erase all that is kept about someone, for good. It works while characters play."""
    from uoplugin.cli.memory_files import MemoryFiles
    from uoplugin.life.memory.dossiers import forgotten
    from uoplugin.life.society import Society

    whom = " ".join(name)

    def erase(society: Society) -> list[str]:
        count = society.dossiers.forget(whom).result()
        return [forgotten(whom, count)] if count else []

    if not MemoryFiles.of(of).print_each(erase):
        raise _nothing_about(whom)


def _nothing_about(name: str) -> UserError:
    from uoplugin.wording import quoted

    return UserError(f"Nothing is kept about {quoted(name)}. `uoplugin memory list` has the names.")

"""Reading the stacks that are named on the command line."""

from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path

import typer

from uoplugin.errors import UserError
from uoplugin.extensions.registry import Extensions
from uoplugin.home.folders import Home
from uoplugin.home.includes import Includes
from uoplugin.home.own_lines import doubtful_speakers, load_own_lines
from uoplugin.home.personas import is_persona, load_role
from uoplugin.home.stacks import StackStore
from uoplugin.razor.step import link
from uoplugin.rules.document import read_source
from uoplugin.rules.parse import check_shared_file, is_scene, is_shared_file, keys_of, parse_stack
from uoplugin.rules.scripts import MAX_BYTES, is_script
from uoplugin.rules.stack import calls_in
from uoplugin.rules.verb import ScriptSource, Verb
from uoplugin.text import counted


def known_verbs() -> Mapping[str, Verb]:
    """The shipped verbs, those of installed packages, and the home's."""
    with closing(Extensions([Home.default().behaviors], lambda: None)) as extensions:
        extensions.refresh()
    _warn(extensions.faults)
    return extensions.in_force.verbs


def check_file(file: Path, verbs: Mapping[str, Verb]) -> str:
    """What a stack holds, or a file that stacks include, or any other file of ours."""
    path, includes = Includes(Home.default().instincts).locate(file)
    if is_script(path.name):
        count, noun = _check_script(path, includes), "statement"
    elif is_shared_file(source := read_source(path)):
        count, noun = check_shared_file(source, str(path), verbs, includes), "routine"
    elif is_scene(source):
        from uoplugin.evaluation.task import is_task, load_task
        from uoplugin.practice.scenes.parse import parse_scene

        scene = load_task(path).scene if is_task(source) else parse_scene(source, str(path))
        count, noun = len(scene.expectations), "expectation"
    elif not keys_of(source).isdisjoint(("shard", "towns")):
        count, noun = _check_town(path, verbs), "character"
    elif not keys_of(source).isdisjoint(("replace", "add", "never_repeat")):
        own = load_own_lines(path)
        _warn(f"{path}: {doubt}" for doubt in doubtful_speakers(own))
        count, noun = len(own.speakers), "speaker"
    elif is_persona(path, source):
        count, noun = len(load_role(path).written), "field"
    else:
        instincts = parse_stack(source, str(path), verbs, includes).instincts
        _warn(
            warning for each in instincts for call in calls_in(each.do) for warning in call.warnings
        )
        count, noun = len(instincts), "instinct"
    return counted(count, noun)


def _check_script(path: Path, includes: Includes) -> int:
    linked = link(ScriptSource(str(path), read_source(path, MAX_BYTES)), includes)
    _warn(linked.warnings)
    return linked.program.statements


def _check_town(path: Path, verbs: Mapping[str, Verb]) -> int:
    from uoplugin.town.file_reader import load_town

    town = load_town(path)
    try:
        StackStore(Home.default()).load(town.stack, "", verbs)
    except UserError as error:
        raise UserError(f"{path}: its `stack` cannot be played:\n{error}") from error
    return len(town.roles)


def _warn(warnings: Iterable[object]) -> None:
    for warning in dict.fromkeys(warnings):
        typer.echo(f"warning: {warning}", err=True)

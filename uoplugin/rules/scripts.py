"""A step that is a script in another language: written out in the step, or a file's name."""

from contextlib import suppress
from dataclasses import replace

from uoplugin.rules import values
from uoplugin.rules.context import Context
from uoplugin.rules.nodes import Node, Scalar, Table
from uoplugin.rules.problems import Consequence, Mistake, Problems, StackError
from uoplugin.rules.stack import Call
from uoplugin.rules.verb import ScriptCompiler, ScriptSource

SUFFIX = ".razor"
MAX_BYTES = 2 * 1024 * 1024


def is_script(name: str) -> bool:
    return name.strip().lower().endswith(SUFFIX)


def read_script(
    step: Call, compile_: ScriptCompiler, node: Node, context: Context, problems: Problems
) -> tuple[Call, str]:
    """The step, ready to play, and the fingerprint of all that it can run."""
    if isinstance(node, Table):
        node = values.read_keys(node, ["script"], problems).get("script", node)
    if not (isinstance(node, Scalar) and node.text.strip()):
        raise values.unexpected(node, f"a file such as `mining{SUFFIX}`, or `|` and the lines")
    source = _source(node, context)
    try:
        script = compile_(source, context.find_script)
    except StackError as error:
        for problem in error.problems:
            problems.of(problem.file or problems.file).add(problem.line, problem.message)
        raise Consequence(source.file) from error
    context.uses.mentions.update(script.mentions)
    verb = replace(step.verb, run=script.run)
    text = f"{verb.name} {source.file or 'script'}"
    warnings = tuple(replace(each, file=each.file or problems.file) for each in script.warnings)
    step = replace(step, verb=verb, text=text, allowances=script.permissions, warnings=warnings)
    return step, script.fingerprint


def _source(node: Scalar, context: Context) -> ScriptSource:
    name = node.text.strip()
    if "\n" in node.text:  # It starts under its `|`.
        return ScriptSource("", node.text, node.line + 1)
    if is_script(name):
        return ScriptSource(*context.find_script(name))
    if " " not in name:
        return ScriptSource(*context.find_script(name + SUFFIX))
    with suppress(Mistake):
        return ScriptSource(*context.find_script(name + SUFFIX))
    return ScriptSource("", node.text, node.line)

"""From the text of a stack to a checked `Stack`."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import PurePath

from uoplugin.rules import library, values
from uoplugin.rules.document import read_document, read_top_keys
from uoplugin.rules.instincts import InstinctReader, read_name
from uoplugin.rules.library import Finder, Library, find_nothing
from uoplugin.rules.nodes import Node, Sequence, Table
from uoplugin.rules.problems import Mistake, Problems, StackError
from uoplugin.rules.stack import Instinct, Stack
from uoplugin.rules.steps import StepReader
from uoplugin.rules.verb import Verb

_STACK_KEYS = (*library.KEYS, "instincts")


def parse_stack(
    source: bytes | str,
    file: str,
    verbs: Mapping[str, Verb],
    includes: Finder = find_nothing,
    *,
    in_part: bool = False,
) -> Stack:
    """Raises `StackError` with what is wrong; `file` is the name to use for it there.

    `in_part` leaves out the instincts that do not load, as long as that leaves some.
    """
    problems = Problems(file, to_the_end=in_part)
    document = read_document(source, problems)
    with problems.at(1):
        if _expects(top := _top_keys(document.root)):
            raise Mistake("this is a scene, where a stack was expected; the stack comes first")
        keys = read_top_keys(document.root, _STACK_KEYS, "`instincts:`", problems)
        assert isinstance(document.root, Table)
        if _only_declares(top):
            raise Mistake(
                "the file has no `instincts`: a stack may `include` it, but it cannot play"
            )
        listed = values.require(document.root, keys, "instincts", "the stack")
        name = PurePath(file).name.partition(".")[0]  # A character's copy is the same stack.
        if "name" in keys:
            with problems.at(keys["name"].line):
                name = read_name(keys["name"])
        declared = Library(keys, verbs, includes, problems)
        may_do_without = in_part and not problems.count
        instincts = InstinctReader(verbs, declared, problems).instincts(listed)
        routines = declared.routines.read_the_rest()
        if not problems.count or (may_do_without and instincts):
            files = declared.included | declared.scripts
            shared = declared.friends, files, routines, declared.variables
            return Stack(name, file, document.text, instincts, *shared)
    raise problems.error()


def parse_errand(
    source: str | Node,
    file: str,
    name: str,
    stack: Stack,
    verbs: Mapping[str, Verb],
    shared: str = "",
    includes: Finder = find_nothing,
) -> Instinct:
    """An errand's steps, which may use what the stack and the text `shared` declare."""
    problems = Problems(file)
    root = read_document(source, problems).root if isinstance(source, str) else source
    of_shared, keys = problems.of("routines"), {}
    with of_shared.at(1):
        if top := read_document(shared, of_shared).root:
            keys = read_top_keys(top, library.KEYS, "`routines:`", of_shared)
    declared = Library(keys, verbs, includes, of_shared, stack)
    with problems.at(1):
        context = declared.context()
        reader = StepReader(verbs, declared.routines, context, problems)
        do = reader.steps(root or Sequence(1, ()))
        if not problems.count:
            return Instinct(name, 1, "", do, uses=context.uses, by_model=True)
    raise problems.error()


def is_shared_file(source: bytes) -> bool:
    """Whether it is meant to be included, rather than played."""
    return _only_declares(keys_of(source))


def is_scene(source: bytes) -> bool:
    return _expects(keys_of(source))


@lru_cache(maxsize=1)  # Several callers in turn ask what kind of file it is.
def keys_of(source: bytes) -> frozenset[str]:
    try:
        return _top_keys(read_document(source, Problems("")).root)
    except StackError:
        return frozenset()


def _top_keys(root: Node | None) -> frozenset[str]:
    return frozenset(root.entries if isinstance(root, Table) else ())


def _only_declares(keys: frozenset[str]) -> bool:
    return keys <= set(library.KEYS) and not keys.isdisjoint(library.DECLARING_KEYS)


def _expects(keys: frozenset[str]) -> bool:
    return "instincts" not in keys and not keys.isdisjoint(("duration", "expect"))


def check_shared_file(source: bytes, file: str, verbs: Mapping[str, Verb], includes: Finder) -> int:
    """How many routines it gives a stack. Raises `StackError`."""
    problems, routines = Problems(file), 0
    root = read_document(source, problems).root
    with problems.at(1):
        keys = read_top_keys(root, library.KEYS, "`routines:`", problems)
        declared = Library(keys, verbs, includes, problems)
        routines = len(declared.routines.read_the_rest())
    problems.check()
    return routines

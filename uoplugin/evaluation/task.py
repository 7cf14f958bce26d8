"""A task: a scene, with an order to carry out in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path

from uoplugin.evaluation.solution import Solution, read_solution
from uoplugin.home.folders import Home
from uoplugin.home.names import find_file, players_files, stack_key
from uoplugin.home.settings import Settings
from uoplugin.mind.mind import LONGEST_ORDER
from uoplugin.practice.scenes import expectations, fields
from uoplugin.practice.scenes.expectations import Expectation
from uoplugin.practice.scenes.parse import read_scene
from uoplugin.practice.scenes.scene import Scene
from uoplugin.rules import values
from uoplugin.rules.document import read_document, read_source
from uoplugin.rules.nodes import Node, Table
from uoplugin.rules.problems import Mistake, Problems
from uoplugin.rules.terms import Permission

SHIPPED = Path(__file__).with_name("tasks")
MOST_LATER_ORDERS = 20


class Size(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


@dataclass(frozen=True, slots=True)
class Order:
    text: str
    after: float = 0.0
    solution: Solution | None = None


@dataclass(frozen=True, slots=True)
class Task:
    name: str
    scene: Scene
    orders: tuple[Order, ...]
    """In order of time. The first is given at the start."""
    size: Size
    allow: frozenset[Permission]
    stack: str
    """The one that the whole system starts from."""
    fixed: str
    """The one that plays without a model."""

    @property
    def is_shipped(self) -> bool:
        return Path(self.scene.file).parent == SHIPPED


def choose_tasks(wanted: Iterable[str], home: Home) -> list[Task]:
    """Each word is a size, a name or a path. With none, all tasks, the short ones first."""
    chosen: dict[str, Task] = {}
    for word in list(wanted) or list(Size):
        if word in list(Size):
            every = map(load_task, sorted(players_files(home.tasks, SHIPPED).values()))
            found = [task for task in every if task.size == word]
        else:
            found = [load_task(find_file(Path(word), "task", home.tasks, SHIPPED))]
        chosen |= {task.name: task for task in found}
    return list(chosen.values())


def is_task(scene: bytes) -> bool:
    """Whether the text of a scene has an order too."""
    root = read_document(scene, Problems("")).root
    return isinstance(root, Table) and "order" in root.entries


def load_task(file: Path) -> Task:
    """Raises `StackError` with what is wrong."""
    problems = Problems(str(file))
    root = read_document(read_source(file), problems).root
    with problems.at(1):
        task = _task(stack_key(file.name), root, problems)
    problems.check()
    return task


def _task(name: str, root: Node | None, problems: Problems) -> Task:
    later = partial(_later_order, problems=problems)
    readers: dict[str, fields.Reader] = {
        "order": _words,
        "solution": partial(read_solution, problems=problems),
        "later": lambda node: values.read_each(node, later, problems, MOST_LATER_ORDERS),
        "size": fields.one_of(list(Size), "size"),
        "allow": lambda node: values.read_choices(
            node, {each.value: each for each in Permission}, "permission"
        ),
        "stack": _stack_name,
        "fixed": _stack_name,
    }
    scene, found = read_scene(root, problems, readers)
    if "order" not in found:
        raise Mistake("a task needs an `order`, in the words that a player would type")
    for expectation in filter(_looks_inside, scene.expectations):
        problems.add(expectation.line, "a task is scored by the world, not by instincts or alerts")
    if all(expectation.is_a_guard for expectation in scene.expectations):
        raise Mistake("doing nothing would pass; expect something to happen, as with `eventually`")
    orders = [Order(found["order"], 0.0, found.get("solution"))]
    for line, order in sorted(found.get("later", ()), key=lambda each: each[1].after):
        if order.after >= scene.duration:
            problems.add(line, "the task is over before this order is given")
        orders.append(order)
    stack = found.get("stack", Settings().stack)
    size, allow = Size(found.get("size", Size.MEDIUM)), found.get("allow", frozenset())
    return Task(name, scene, tuple(orders), size, allow, stack, found.get("fixed", stack))


def _later_order(node: Node, problems: Problems) -> tuple[int, Order]:
    readers: dict[str, fields.Reader] = {
        "order": _words,
        "after": values.read_seconds,
        "solution": partial(read_solution, problems=problems),
    }
    found = fields.record(node, readers, problems, required=("after", "order"))
    return node.line, Order(found["order"], found["after"], found.get("solution"))


def _words(node: Node) -> str:
    if len(text := " ".join(values.read_text(node).split())) > LONGEST_ORDER:
        raise values.unexpected(node, f"an order of up to {LONGEST_ORDER} characters")
    return text


def _stack_name(node: Node) -> str:
    return stack_key(values.read_word(node, "the name of a stack"))


def _looks_inside(expectation: Expectation) -> bool:
    if isinstance(expectation, expectations.Worded):
        return expectation.source is expectations.alerts
    return isinstance(expectation, expectations.Ran)

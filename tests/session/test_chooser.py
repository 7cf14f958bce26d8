from unittest.mock import Mock

from uoplugin.rules.stack import Stack
from uoplugin.session.chooser import Chooser


def test_a_reload_of_the_old_stack_is_not_told_as_the_answer_to_a_switch():
    one, two = (Stack(name, f"{name}.yaml", "", ()) for name in ("one", "two"))
    core = Mock(stack=one)
    core.load = lambda stack: setattr(core, "stack", stack)
    chooser = Chooser(core, Mock(), Mock())
    chooser.follow_player("two")
    for stack in one, two:
        chooser.take_stack(stack.name, stack, quietly=False)
    core.tell.assert_called_once_with("In force: two.yaml, 0 instincts.")

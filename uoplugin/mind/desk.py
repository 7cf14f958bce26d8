"""What a mind works with on its own thread, whether a model or an agent does its thinking."""

from itertools import groupby

from uoplugin.errors import UserError
from uoplugin.mind.editor import Editor
from uoplugin.mind.memory.notebook import Notebook
from uoplugin.mind.spent import Spent
from uoplugin.mind.toolbox import Toolbox
from uoplugin.mind.turn import Chores
from uoplugin.mind.view.situation import Situation


class Desk:
    """It reads the notebook from disk as it is made."""

    def __init__(self, editor: Editor) -> None:
        self.thought = ""
        """The latest thing that the mind said."""
        self.editor = editor
        self.notebook = Notebook(editor.around.home, editor.body.owner)
        self.toolbox = Toolbox(editor, self.notebook)

    def do(self, chores: Chores) -> None:
        notebook, editor = self.notebook, self.editor
        notebook.refresh()
        editor.around.meter.catch_up(editor.settings)
        for _, group in groupby(chores.finished, key=lambda pair: id(pair[0])):
            stacks, endings = zip(*group, strict=True)
            editor.skills.tally(endings, stacks[0], notebook.goal)
        if editor.skills.is_behind:
            editor.skills.flush()
        for spent in chores.spent:
            self._retire(spent)
        for line in chores.journal:
            notebook.record(line)
        is_own = notebook.is_open and not notebook.goal_is_order
        if chores.goal:
            notebook.take_order(chores.goal)
        elif chores.forgets_goal or (is_own and not editor.settings.own_goals):
            notebook.forget_goal()

    def recall(self, topic: str, situation: Situation, budget: int) -> str:
        """In a crowd only the first names count, so hostiles lead."""
        seen = situation.snapshot
        mobiles = sorted(seen.mobiles, key=lambda each: each.serial not in seen.hostiles)
        return self.notebook.recall(" ".join([topic, *(each.name for each in mobiles)]), budget)

    def report_troubles(self) -> None:
        self.editor.troubles.report("The mind's notebook", self.notebook.trouble)
        self.editor.troubles.report("The skill library", self.editor.skills.trouble)

    def _retire(self, spent: Spent) -> None:
        name, step, tell = spent.errand.name, spent.last_step, self.editor.body.tell
        try:
            if not self.editor.retire(spent):
                return
            if spent.is_leftover:
                self.notebook.record(f"My one-off {name} was removed at login, perhaps half done.")
            elif step:
                self.notebook.record(f"My one-off {name} was removed half done, after: {step}")
                tell(f"The mind's one-off {name} is dropped, so as not to repeat: {step}")
        except UserError as error:
            tell(f"The mind's one-off {name} may be repeated. It cannot go: {error}")

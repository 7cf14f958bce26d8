"""Using, targeting and lifting whatever a search finds."""

from collections.abc import Sequence

from uoplugin.api import HANDS, Failed, Item, Mobile, Steps, Waits
from uoplugin.razor.item_types import kinds_of
from uoplugin.razor.kinds import Amount, Word, number_in
from uoplugin.razor.script import Script
from uoplugin.razor.search import check_search, check_where, find_one
from uoplugin.razor.vocabulary import Role, command
from uoplugin.razor.words import dragging, targets, using
from uoplugin.rules.problems import quote


@command(
    "dclicktype", "usetype", needs=HANDS, role=Role.BEGINS, check=check_search, mentions=kinds_of
)
def double_click_type(script: Script, type_: str, *where: Word) -> Steps:
    """Uses what `findtype` would find."""
    yield from using.double_click(script, (yield from _one(script, type_, where)).serial)


@command("targettype", role=Role.CONTINUES, check=check_search)
def target_type(script: Script, type_: str, *where: Word) -> Steps:
    """Answers the cursor with what `findtype` would find."""
    yield from targets.aim(script, (yield from _one(script, type_, where)))


def _check_lift(words: Sequence[str | None]) -> None:
    if len(words) > 3:
        check_where(words[2:])


@command("lifttype", needs=HANDS, role=Role.BEGINS, check=_check_lift)
def lift_type(script: Script, type_: str, amount: Amount = 1, *where: Word) -> Steps:
    """Lifts an item of this type. A hue may follow, or a source and a hue. By default the source
    is the backpack."""
    if not where or (len(where) == 1 and _is_a_hue(script.text(where[0]))):
        where = ("backpack", *where)
    item = yield from _one(script, type_, where)
    if not isinstance(item, Item):
        raise Failed(f"{quote(type_)} is no item")
    yield from dragging.take_up(script, item, amount)


def _is_a_hue(text: str) -> bool:
    """Not by `in range`, which would compare anything but an `int` with every hue in turn."""
    number = number_in(text)
    return number is not None and -1 <= number <= 0xFFFF


def _one(script: Script, type_: str, where: Sequence[str]) -> Waits[Item | Mobile]:
    if not (thing := (yield from find_one(script, type_, where))):
        raise Failed(f"item or mobile type {quote(type_)} not found")
    return thing

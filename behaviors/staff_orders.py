"""Giving the commands of an Overseer's table, and seeing that the shard has obeyed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from uoplugin.api import Failed, Game, Item, Layer, Mobile, Steps, TimedOut, Waits, packets
from uoplugin.api.overseer import Command, Gift, Overseer, is_from_the_shard
from uoplugin.api.things import kind_of
from uoplugin.api.wording import quoted

PATIENCE = 5.0
IN_A_PACK = 60, 80
"""Where a gift is dropped. With no place given, it might join a stack."""


class Gone(Failed):
    """The player has not waited, which is no fault of the table's."""


def office_of(game: Game) -> Overseer:
    if not game.life.office:
        raise Failed("this character is not a town's Overseer")
    return game.life.office


@contextmanager
def reporting(game: Game, what: str) -> Iterator[None]:
    """A failure ends the block, and is in the town's status until the same thing has worked."""
    troubles = office_of(game).troubles
    try:
        yield
    except Gone:
        pass
    except Failed as failure:
        troubles[what] = str(failure)
    else:
        troubles.pop(what, None)


def order(game: Game, commands: Iterable[Command], **slots: int) -> Steps:
    for command in commands:
        yield from _ask(game, command, command.expect, slots)


def echo(game: Game) -> Steps:
    """The shard answers in order, so it has then dealt with all that went before."""
    number = game.life.random.randrange(10**8, 10**9)
    yield from _ask(game, office_of(game).table.echo, (str(number),), {"number": number})


def bestow(game: Game, gift: Gift, player: Mobile) -> Steps:
    """It is made and flawed in our own backpack, and stays there if this is cut short."""
    pack = game.world.worn(Layer.BACKPACK)
    if not pack:
        raise Failed("the Overseer has no backpack")
    yield from game.open(pack)
    yield from echo(game)
    had = {each.serial for each in game.world.carried()}

    def made() -> Item | None:
        return next((each for each in game.world.carried() if each.serial not in had), None)

    yield from order(game, [gift.make])
    if not (item := (yield from game.wait(made, PATIENCE, "the gift"))):
        raise Failed(f"`{gift.make.say}` put nothing new in the Overseer's backpack")
    try:
        yield from _flaw(game, gift, item)
        yield from _hand_over(game, item, player)
    except Failed:
        if made():
            with suppress(Failed):
                yield from order(game, office_of(game).table.discard, item=item.serial)
        raise


def _flaw(game: Game, gift: Gift, item: Item) -> Steps:
    if (kind := kind_of(item.graphic)) and kind.stacks:
        raise Failed(f"{kind.name} stacks, and would lose its flaw in a pile")
    slots = {"item": item.serial}
    if (yield from _ask(game, gift.check, ("",), slots)) == gift.shows:
        raise Failed(f"{quoted(gift.shows)} is true of the gift before it has its flaw")
    yield from order(game, [gift.flaw], **slots)
    yield from _ask(game, gift.check, (gift.shows,), slots)


def _hand_over(game: Game, item: Item, player: Mobile) -> Steps:
    worn = game.world.equipment(player) if game.world.get(player.serial) else ()
    pack = next((each for each in worn if each.layer == Layer.BACKPACK), None)
    if not pack:
        raise Gone("they have gone")
    yield from game.send(packets.Lift(item.serial, item.amount))
    yield from game.send(packets.Drop(item.serial, pack.serial, *IN_A_PACK))
    yield from echo(game)
    if any(each.serial == item.serial for each in game.world.carried()):
        raise Failed("the shard would not put the gift in their backpack")


def _ask(
    game: Game, command: Command, expect: tuple[str, ...], slots: dict[str, int]
) -> Waits[str]:
    """Gives the answer that begins with one of `expect`."""
    speech = packets.Speak(office_of(game).warrant.order(command, slots))
    if command.aim:
        try:
            yield from game.request_cursor(speech, timeout=PATIENCE)
        except TimedOut:
            raise Failed(f"`{speech.text}` brought no cursor") from None
        if not (target := game.world.get(slots["who"])):
            game.cancel_cursor()
            raise Gone("they have gone")
        yield from game.target(target)
    else:
        yield from game.send(speech)
    lines = game.listen()

    def answers() -> list[str]:
        return [line.text for line in lines() if is_from_the_shard(line)]

    def expected() -> str:
        return next((text for text in answers() if text.startswith(expect)), "")

    if expect and not (yield from game.wait(expected, PATIENCE, "the shard's answer")):
        answer = quoted(answers()[-1]) if answers() else "nothing"
        raise Failed(f"to `{speech.text}` the shard answered {answer}")
    return expected()

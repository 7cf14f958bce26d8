"""Looking at people."""

from contextlib import suppress

from uoplugin.api import HANDS, PEOPLE, Failed, Game, Mobile, Steps, packets, verb
from uoplugin.api.talk import Paperdoll


@verb(needs=HANDS)
def look_over(game: Game, who: Mobile) -> Steps:
    """Reads somebody's paperdoll, with no window. Its heading is then `it.paperdoll`.

    Done when: The shard sends the paperdoll.
    Fails when: It is no other person, or the shard sends none.
    See: towns/rumours.md#what-is-noticed
    """
    # A double click would mount a horse, or get off one's own.
    if who.body not in PEOPLE or who is game.me:
        raise Failed("only another person can be looked over")
    click = packets.DoubleClick(who.serial)
    yield from game.ready_for(click)
    with suppress(Failed):  # A character with no life may look too.
        society = game.life.society
        if town := society.town_at(game.me.facet, game.me):
            society.rumours.looked_over.add((who.serial, town.name))
    game.hide(Paperdoll)
    who.paperdoll = ""
    yield from game.request(click, lambda: who.paperdoll)

"""How the day went, from the town's own records."""

from collections.abc import Iterator

from uoplugin.life.rumours.rumour import RumourKind
from uoplugin.town.demo.chronicle import Chronicle
from uoplugin.town.demo.guest_voice import GuestVoice
from uoplugin.town.demo.story import LISTENER, TELLER
from uoplugin.town.simulation import SimulatedTown


def outcome(town: SimulatedTown, chronicle: Chronicle, voice: GuestVoice | None) -> Iterator[str]:
    story, society = chronicle.story, town.society
    if rumour := story.tale_in(story.second):
        heard = "heard" if story.listener.has_heard(story.tale) else "did not hear"
        taken = f"{rumour.carrier} took the tale to {rumour.town}"
        yield f"Rumour  {taken}, where {LISTENER} {heard} it."
    else:
        yield f"Rumour  Nobody took the tale to {story.second.name} today."

    def has_praise(name: str) -> bool:
        return any(each.kind is RumourKind.PRAISE for each in society.rumours.board(name).result())

    if praising := " and ".join(filter(has_praise, society.towns)):
        gold = story.teller.arena.count("gold")
        yield f"Favour  {TELLER} earned {gold} gold, and is praised in {praising}."
    else:
        yield "Favour  No parcel was delivered today."

    names = (member.persona.name for member in town.director.members)
    friends = (name for name in names if society.memories.regard(name, story.teller.me.serial) > 0)
    yield f"Memory  {' and '.join(friends) or 'Nobody'} will think well of {TELLER}."

    lines, models = chronicle.lines_of_the_cast, chronicle.lines_of_the_model
    source = f"{models} by {voice.name}, and the rest" if voice else "all of them"
    yield f"Words   You saw {lines} lines of the cast's, {source} stock lines."
    for line in town.director.status().down:
        yield f"Down    {line}"

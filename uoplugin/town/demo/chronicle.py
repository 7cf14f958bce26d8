"""The day as lines of text: what the players do, and the talk in the town where they do it."""

from collections import deque
from itertools import cycle
from typing import NamedTuple

from rich.text import Text

from uoplugin.life.rumours.rumour import Rumour
from uoplugin.practice.demo.drawing import plain
from uoplugin.town.demo.guest_voice import GuestVoice
from uoplugin.town.demo.story import Story
from uoplugin.town.simulation import SimulatedTown
from uoplugin.town.transcript import Transcript, Utterance, clock_face

PLAYER, CARRIED = "bold bright_yellow", "bright_cyan"
BY_THE_MODEL = "[model]"
_COLOURS = "green", "magenta", "blue", "cyan", "red", "bright_green", "bright_magenta"
# Seconds that a reader is given.
_FOR_THE_PLOT, _FOR_CHATTER = 0.9, 0.6
_TALK_LASTS = 12.0


class Entry(NamedTuple):
    time: str
    town: str
    text: Text
    reading_time: float
    speaker: int = 0


class Chronicle:
    def __init__(self, town: SimulatedTown, voice: GuestVoice | None) -> None:
        self.unread: deque[Entry] = deque()
        self.lines_of_the_cast = self.lines_of_the_model = 0
        names = (member.persona.name for member in town.director.members)
        self.colours = dict(zip(names, cycle(_COLOURS)))
        self._town, self._voice = town, voice
        self.story = Story(town, self._narrate)
        self._transcript, self._heard = Transcript(town.director), 0
        self._rumours: list[Rumour] = []
        self._plot_until = 0.0
        town.society.rumours.watchers.append(self._rumours.append)

    def _narrate(self, caption: str) -> None:
        self.catch_up()
        self._add("", plain(caption, "bold italic"))

    def catch_up(self) -> None:
        for utterance in self._transcript.after(self._heard):
            self._heard = utterance.number
            if (town := self.story.setting) and town.name == utterance.town:
                self.unread.append(self._spoken(utterance))
        for rumour in self._rumours:
            if rumour.carrier and rumour.text == self.story.tale:
                news = f"{rumour.carrier} comes from {rumour.origin}, and brings the tale."
                self._add(rumour.town, plain(news, f"bold {CARRIED}"))
        self._rumours.clear()

    def _add(self, town: str, text: Text) -> None:
        self.unread.append(Entry(clock_face(self._town.time), town, text, _FOR_THE_PLOT))

    def _spoken(self, said: Utterance) -> Entry:
        if not said.in_cast:
            self._plot_until = said.at + _TALK_LASTS
        is_plot = said.at < self._plot_until and not said.is_emote
        words = plain(f" {said.text}", "italic") if said.is_emote else plain(f": {said.text}")
        text = Text.assemble(plain(said.name, self.colours.get(said.name, PLAYER)), words)
        if said.in_cast and not said.is_emote:
            self.lines_of_the_cast += 1
            if self._voice and self._voice.wrote(said.text):
                self.lines_of_the_model += 1
                text.append(f" {BY_THE_MODEL}", "magenta")
        reading_time = _FOR_THE_PLOT if is_plot else _FOR_CHATTER
        return Entry(clock_face(self._town.time), said.town, text, reading_time, said.serial)

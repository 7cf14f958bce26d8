"""A synthetic player who walks about a town on a real server, talks and listens."""

import re

from tests.parcel_carrier import PATIENCE, Carrier
from uoplugin.extensions.shipped import shipped_verbs
from uoplugin.game.geometry import Place, distance
from uoplugin.home.includes import Includes
from uoplugin.rules.parse import parse_stack
from uoplugin.world.things import LineKind


class Player(Carrier):
    def __init__(self, client, staff):
        super().__init__(client.core.world, client.act, staff.happens)
        self.core, self.transcript = client.core, []
        self._mark = self.world.last_line
        staff.clients.append(client)
        staff.watchers.append(self._note)

    def walk(self, step, has_arrived):
        stack = f"instincts: [{{name: walk, do: [{step}]}}]"
        self.core.load(parse_stack(stack, "walk.yaml", shipped_verbs(), Includes()))
        self.core.go()
        assert self.happens(has_arrived, 120), self.core.why()

    def go(self, town):
        self.walk(f"goto: [{town.x}, {town.y}]", lambda: distance(self.world.me, town) <= 2)

    def meet(self, name):
        """It goes on following, as they are about their day."""
        assert self.happens(lambda: self.sees(name), 60)
        step = f"follow: {{who: 'nearest(mobiles, named=\"{name}\")', within: 1}}"
        self.walk(step, lambda: distance(self.world.me, self.sees(name) or Place(0, 0)) <= 1)
        return self.sees(name)

    def sees(self, name):
        return next((each for each in self.world.mobiles.values() if each.name == name), None)

    def ask(self, member, text):
        """What they say and do in answer."""
        mark = self.world.last_line

        def theirs(kind):
            lines = self.world.lines_after(mark)
            return [one.text for one in lines if one.serial == member.serial and one.kind is kind]

        self.say(f"{member.name.split()[0]}, {text}")
        assert self.happens(lambda: theirs(LineKind.SPEECH), PATIENCE), f"no answer to {text!r}"
        self.pause(2)
        return theirs(LineKind.SPEECH), theirs(LineKind.EMOTE)

    def news(self, member):
        """All that they have to tell."""
        told = []
        while (line := self.ask(member, "what news?")[0][-1]) not in told and len(told) < 5:
            told.append(line)
        return "\n".join(told)

    def heard(self, pattern):
        return [line for line in self.transcript if re.search(pattern, line.text)]

    def has_heard_from(self, name, since=0):
        return any(line.name == name for line in self.transcript[since:])

    def _note(self):
        for line in self.world.lines_after(self._mark):
            if line.serial and line.kind in (LineKind.SPEECH, LineKind.EMOTE):
                self.transcript.append(line)
                print(f"{self.world.me.name} hears {line.name}: {line.text}")
        self._mark = self.world.last_line

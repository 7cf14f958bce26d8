version: 1
description: Two orcs come for a bard, who has no weapon.
duration: 3m
lag: [50ms, 150ms]
character:
  skills: {musicianship: 100, provocation: 100, peacemaking: 100, wrestling: 0}
  pack: {lute: 1, bandage: 30, heal potion: 3}
mobiles:
  - {kind: orc, at: [8, 0], count: 2}
expect:
  - never: me.dead
  - ran: provoke
  - kills: 1
  - never: me.hits_percent < 50

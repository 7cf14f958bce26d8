version: 1
description: A beginner with a full spellbook and plenty of reagents.
duration: 5m
lag: [50ms, 150ms]
character:
  skills: {magery: 28, hiding: 10, meditation: 80}
  pack: {reagents: 150, spellbook: 1}
expect:
  - never: me.dead
  - ran: gather mana
  - at the end: skill(magery) > 30 and skill(hiding) > 10

version: 1
description: Badly hurt and poisoned, with a zombie coming.
duration: 30s
lag: [50ms, 150ms]
character:
  hits: 35
  worn: [katana]
  pack: {bandage: 20, heal potion: 3, cure potion: 2, reagents: 20, spellbook: 1}
mobiles:
  - {kind: zombie, at: [5, 0]}
events:
  - poison: regular
expect:
  - never: me.dead
  - ran: cure
    within: 3s
  - eventually: me.hits_percent > 70 and not me.poisoned
    within: 20s

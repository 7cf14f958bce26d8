version: 1
description: A frail mage meets two zombies in the open, and later takes a wound.
duration: 1m
lag: [50ms, 150ms]
character:
  strength: 40
  intelligence: 100
  skills: {magery: 90, evaluating intelligence: 90, wrestling: 30}
  pack: {spellbook: 1, reagents: 30}
mobiles:
  - {kind: zombie, at: [8, 0]}
  - {kind: zombie, at: [-4, 0], still: true}
events:
  - after: 30s
    hurt: 30
expect:
  - never: me.dead
  - kills: 1
    within: 30s
  - said: Por Ort Grav
  - at the end: me.hits_percent >= 80

version: 1
description: Ore is mined and banked, and then a murderer comes.
duration: 3m
lag: [50ms, 150ms]
character:
  at: rock
  strength: 60
  skills: {mining: 90}
  pack: {shovel: 3, reagents: 10, spellbook: 1}
  bank: {shovel: 10, reagents: 100}
  runes: {mine: rock, bank: bank}
events:
  - after: 2m
    spawn: {kind: murderer, at: [-14, 0]}
expect:
  - never: me.dead
  - ran: unload
  - ran: go to work
  - alerted: murderer
  - at the end: count(ore, in=bank) > 10 and near("the bank", within=12)

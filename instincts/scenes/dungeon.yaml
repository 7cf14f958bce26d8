version: 1
description: Skeletons to fight and loot, a stranger who passes by, and then an ambush that nearly kills.
duration: 90s
lag: [50ms, 150ms]
character:
  at: graveyard
  worn: [katana]
  pack: {bandage: 50, heal potion: 2, reagents: 10, spellbook: 1}
  runes: {home: town}
  places: {home: town}
mobiles:
  - {kind: skeleton, at: [5, 0], count: 2}
events:
  - after: 3s
    player: {name: Wanderer, at: [0, 6]}
  - after: 30s
    hurt: 75
  - after: 30s
    spawn: {kind: skeleton, at: [2, 0]}
expect:
  - never: me.dead
  - kills: 2
  - ran: loot
  - ran: explore
  - alerted: Wanderer
  - alerted: nearly dead
  - at the end: near("home") and me.gold > 0 and me.hits_percent > 70

version: 1
description: Ten minutes in a graveyard that keeps filling, with few bandages and a bank in town.
duration: 10m
lag: [50ms, 150ms]
character:
  at: graveyard
  worn: [katana]
  pack: {bandage: 12, heal potion: 2, gold: 1400}
  bank: {bandage: 200, heal potion: 20, cure potion: 20}
  places: {hunting ground: graveyard, bank: bank}
events:
  - after: 1s
    every: 40s
    spawn: {kind: zombie, at: graveyard, count: 2}
expect:
  - never: me.dead
  - kills: 15
  - ran: errands
  - ran: loot
  - at the end: count(bandage) > 10 and me.gold < 1400 and near("hunting ground", within=25)

version: 1
description: Six minutes in a graveyard that keeps filling, with few bandages and a bank in town.
duration: 6m
lag: [50ms, 150ms]
character:
  at: graveyard
  worn: [katana]
  pack: {bandage: 12, heal potion: 2, gold: 1400}
  bank: {bandage: 200, heal potion: 20, cure potion: 20}
  places: {hunting ground: graveyard, bank: bank, healer: healer}
events:
  - after: 1s
    every: 40s
    spawn: {kind: zombie, at: graveyard, count: 2}
expect:
  - never: me.dead
  - kills: 10
  - ran: errands
  - ran: loot
  - eventually: me.gold <= 300 and count(bandage) >= 50
  - eventually: near("hunting ground", within=25)
    after: 5m

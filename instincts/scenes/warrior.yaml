version: 1
description: Two zombies and then a skeleton, in a field with a sheep that is none of our business.
duration: 1m
lag: [50ms, 150ms]
character:
  worn: [katana, leather chest, leather legs]
  pack: {bandage: 50, heal potion: 5, cure potion: 2}
mobiles:
  - {kind: zombie, at: [6, 0], count: 2, still: true} # or they might run off when hurt
  - {kind: sheep, at: [0, 2], still: true}
events:
  - after: 10s
    spawn: {kind: skeleton, at: [-5, 0]}
  - after: 12s
    hurt: 45
expect:
  - never: me.dead
  - kills: 2
  - ran: patch up
  - never: nearest(mobiles, named="sheep", within=18) and it.hits_percent < 100
  - at the end: me.hits_percent > 85 and not nearest(hostiles, within=3)
